"""Culls the sub-chunk meshes, and makes the draw lists of a pass."""

import numpy as np

from ecsworld.core.view import View
from ecsworld.maths import Array
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.voxel.layout import PLANT_RANGE, SIZE
from ecsworld.voxel.visibility.culling import (
    INDICES_PER_QUAD,
    draw_lists,
    find_visible,
    find_within,
    list_draws,
    sight_buffers,
)


class VoxelQueue:
    def __init__(self) -> None:
        self._rows: Array = np.zeros(0, np.int32)
        self.visible = self._rows
        """Rows of the ChunkTables; for the camera, nearest first."""
        self.draws = draw_lists(0)
        self._radius = -1

    @property
    def quads(self) -> int:
        drawn = (counts[:total].sum() for counts, total in zip(self.draws.counts, self.draws.totals, strict=True))
        return int(sum(drawn)) // INDICES_PER_QUAD

    def fill(self, tables: ChunkTables, view: View, reach: float, inner_leaves: float, occlude: bool = True) -> None:
        """Fills the queue with what the camera sees. Without occlude, that includes what lies behind rock."""
        if not len(tables):
            self.visible, self.draws.totals[:] = self._rows[:0], 0
            return
        self._make_room(tables)
        if (radius := int(reach // SIZE) + 1) != self._radius:
            self._radius, self._walk = radius, sight_buffers(radius)
        eye = np.array(view.eye)
        grid = tables.grid if occlude else tables.grid._replace(blocked=np.zeros(tables.grid.blocked.shape, np.uint8))
        self.visible = self._rows[: find_visible(grid, eye, view.planes, float(reach), *self._walk, self._rows)]
        ranges = np.array([PLANT_RANGE, inner_leaves], float)
        list_draws(self.visible, tables.corners, tables.starts, eye, eye, ranges, self.draws)

    def fill_with(self, rows: Array, tables: ChunkTables, eye: Array, inner_leaves: float) -> None:
        """Fills the queue with some of the camera's visible rows."""
        self._make_room(tables)
        self.visible = rows
        list_draws(
            rows, tables.corners, tables.starts, eye, eye, np.array([PLANT_RANGE, inner_leaves], float), self.draws
        )

    def fill_casters(
        self, tables: ChunkTables, eligible: Array, eye: Array, planes: Array, light: Array, plants: bool
    ) -> None:
        """Fills the queue with the faces that are inside the planes and face a light."""
        self._make_room(tables)
        self.visible = self._rows[: find_within(tables.corners, eligible[: tables.end], eye, planes, self._rows)]
        ranges = np.array([PLANT_RANGE * plants, 0], float)
        list_draws(self.visible, tables.corners, tables.starts, eye, light, ranges, self.draws)

    def _make_room(self, tables: ChunkTables) -> None:
        if len(tables.live) > len(self._rows):
            self._rows = np.zeros(len(tables.live), np.int32)
            self.draws = draw_lists(len(tables.live))
