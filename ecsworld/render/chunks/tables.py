"""Every uploaded sub-chunk mesh: its quads on the GPU, and its row in the arrays that culling reads."""

from itertools import accumulate

import numpy as np

from ecsworld.core.settings import Settings
from ecsworld.ecs.rows import Rows, column
from ecsworld.gpu.arena import Arena
from ecsworld.maths import Array, Cell
from ecsworld.voxel.layout import GROUP_BLENDED, GROUPS, SIZE
from ecsworld.voxel.visibility.culling import GRID, mesh_grid
from ecsworld.voxel.visibility.sorting import can_overlap, has_sky_light

_QUADS_PER_CHUNK = 1500
"""A guess at the default terrain, so that the buffer seldom has to grow."""
UNSORTED = -128


class ChunkTables(Rows):
    corners = column(np.int64, 3)
    starts = column(np.int32, GROUPS + 1)
    """Where each group's quads begin in the arena, and where the last ends."""
    sunlit = column(np.bool_)
    """Whether any of it has sky light. If not, it lies behind other ground and casts no shadow of its own."""
    layered = column(np.bool_)
    """Whether its blended quads can lie over each other, and so need sorting."""
    sorted_from = column(np.int8, 3)
    """The eye's cell, relative to the sub-chunk, when its blended quads were last sorted."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.arena = Arena((2 * settings.radius + 1) ** 2 * _QUADS_PER_CHUNK)
        self.grid = mesh_grid()
        self.blended_quads: dict[int, Array] = {}
        """A CPU copy of each row's blended quads. A row that is not layered is one level sheet, and keeps only one
        quad.
        """

    def add(self, place: Cell, quads: Array, counts: Array) -> int:
        start = self.arena.add(quads)
        row = self.claim()
        x, y, z = place
        self.corners[row] = x * SIZE, y * SIZE, z * SIZE
        self.starts[row] = starts = [*accumulate(counts.tolist(), initial=start)]
        self.grid.rows[x % GRID, z % GRID, y] = row + 1
        self.sunlit[row] = has_sky_light(quads)
        blended = quads[starts[GROUP_BLENDED] - start :]
        self.layered[row] = False
        if len(blended):
            self.layered[row], self.sorted_from[row] = can_overlap(blended), UNSORTED
            self.blended_quads[row] = (blended if self.layered[row] else blended[:1]).copy()
        return row

    def remove(self, row: int) -> None:
        start = self.starts.item(row, 0)
        self.arena.space.free(start, self.starts.item(row, GROUPS) - start)
        x, y, z = self.corners[row].tolist()
        self.grid.rows[x // SIZE % GRID, z // SIZE % GRID, y // SIZE] = 0
        self.blended_quads.pop(row, None)
        self.sunlit[row] = False
        self.release(row)

    def box(self, row: int) -> tuple[float, ...]:
        x, y, z = self.corners[row].tolist()
        return x, y, z, x + SIZE, y + SIZE, z + SIZE

    def set_visibility(self, x: int, z: int, sides: Array | int) -> None:
        self.grid.blocked[x % GRID, z % GRID] = sides
