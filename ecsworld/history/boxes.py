"""A box of cells."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ecsworld.maths import Cell
from ecsworld.voxel.cells import plus
from ecsworld.voxel.layout import SIZE
from ecsworld.voxel.storage.chunks import slices

_CELLS_IN_A_SLICE = 33_000


class BlockBox(NamedTuple):
    """Both corners are included."""

    low: Cell
    high: Cell

    @staticmethod
    def between(corner: Cell, opposite: Cell) -> "BlockBox":
        x, y, z = (sorted(pair) for pair in zip(corner, opposite, strict=True))
        return BlockBox((x[0], y[0], z[0]), (x[1], y[1], z[1]))

    @staticmethod
    def sized(low: Cell, size: Iterable[int]) -> "BlockBox":
        return BlockBox(low, plus(low, (side - 1 for side in size)))

    @property
    def size(self) -> Cell:
        (x0, y0, z0), (x1, y1, z1) = self
        return x1 - x0 + 1, y1 - y0 + 1, z1 - z0 + 1

    @property
    def volume(self) -> int:
        return math.prod(self.size)

    def holds(self, cell: Cell) -> bool:
        (x0, y0, z0), (x1, y1, z1) = self
        return x0 <= cell[0] <= x1 and y0 <= cell[1] <= y1 and z0 <= cell[2] <= z1

    def moved(self, offset: Cell, times: int = 1) -> "BlockBox":
        return BlockBox(plus(self.low, offset, times), plus(self.high, offset, times))

    def grown(self, by: Cell) -> "BlockBox":
        """On both sides of each axis."""
        return BlockBox(plus(self.low, by, -1), plus(self.high, by))

    def around(self, other: "BlockBox") -> "BlockBox":
        """The smallest box that holds both."""
        (x0, y0, z0), (x1, y1, z1) = map(min, self.low, other.low), map(max, self.high, other.high)
        return BlockBox((x0, y0, z0), (x1, y1, z1))

    def overlap(self, other: "BlockBox") -> "BlockBox | None":
        (x0, y0, z0), (x1, y1, z1) = map(max, self.low, other.low), map(min, self.high, other.high)
        return BlockBox((x0, y0, z0), (x1, y1, z1)) if x0 <= x1 and y0 <= y1 and z0 <= z1 else None

    def within(self, outer: "BlockBox") -> tuple[slice, ...]:
        """Its index in an array of the outer box's cells."""
        return slices(self.low, self.high, outer.low)

    def slices(self, towards: Cell = (0, 0, 0)) -> list["BlockBox"]:
        """Cut at the borders of chunks into parts that each fit a frame, from the end that `towards` points to.

        Rows run across the shorter side, so that the row before is still in the cache of unloaded chunks.
        """
        (_, bottom, _), (_, top, _), (x, y, z) = *self, self.size
        ys = [(bottom, top)]
        if min(x, SIZE) * y * min(z, SIZE) > _CELLS_IN_A_SLICE:
            middle = bottom + y // 4 * 2  # An even height, so that a fill of doors is not cut through one.
            ys = [(bottom, middle - 1), (middle, top)][:: -1 if towards[1] > 0 else 1]
        # A write reads the chunks around it too, so a flat one is cheaper in a few wide parts.
        side = next((n for n in (3 * SIZE, 2 * SIZE) if min(x, n) * y * min(z, n) <= _CELLS_IN_A_SLICE), SIZE)
        xs, zs = (_spans(self.low[axis], self.high[axis], side)[:: -1 if towards[axis] > 0 else 1] for axis in (0, 2))
        pairs = [(x, z) for x in xs for z in zs] if len(xs) >= len(zs) else [(x, z) for z in zs for x in xs]
        return [BlockBox((x0, y0, z0), (x1, y1, z1)) for (x0, x1), (z0, z1) in pairs for y0, y1 in ys]


def _spans(first: int, last: int, side: int) -> list[tuple[int, int]]:
    return [(max(start, first), min(start + side - 1, last)) for start in range(first - first % SIZE, last + 1, side)]
