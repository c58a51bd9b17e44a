"""What this frame draws, pass by pass."""

import numpy as np

from ecsworld.render.chunk_tables import ChunkTables
from ecsworld.resources.view import View
from ecsworld.voxel.culling import INDICES_PER_QUAD, find_visible, list_draws, sight_buffers
from ecsworld.voxel.layout import GROUP_MASKED, SIZE, Array

_MOST_DRAWS_A_MESH = GROUP_MASKED + 2


class VoxelQueue:
    """The arguments of one multi-draw for each of culling's OPAQUE, MASKED and BLENDED."""

    def __init__(self) -> None:
        self.visible: Array = np.zeros(0, np.int32)
        """Rows of the ChunkTables, nearest first."""
        self.totals = np.zeros(3, np.int64)
        self._rows = self.visible
        self._radius = -1
        self._make_room(0, 1)

    @property
    def quads(self) -> int:
        drawn = (counts[:total].sum() for counts, total in zip(self.counts, self.totals, strict=True))
        return int(sum(drawn)) // INDICES_PER_QUAD

    def fill(self, tables: ChunkTables, view: View, reach: float) -> None:
        self._make_room(int(reach // SIZE) + 1, len(tables.live))
        eye = np.array(view.eye)
        count = find_visible(tables.grid, eye, view.planes, float(reach), self._entered, self._queue, self._rows)
        self.visible = self._rows[:count]
        list_draws(self.visible, tables.corners, tables.starts, eye, self.counts, self.bases, self.totals)

    def _make_room(self, radius: int, rows: int) -> None:
        if radius != self._radius:
            self._radius = radius
            self._entered, self._queue = sight_buffers(radius)
        if rows > len(self._rows):
            self._rows = np.zeros(rows, np.int32)
            self.counts, self.bases = np.zeros((2, 3, rows * _MOST_DRAWS_A_MESH), np.int32)
            self.no_offsets = np.zeros(rows * _MOST_DRAWS_A_MESH, np.uintp)
            """Every draw reads the shared indices from their start."""
