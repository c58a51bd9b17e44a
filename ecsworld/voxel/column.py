"""The compact store for one chunk's blocks, edits or light."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from ecsworld.maths import Cell
from ecsworld.voxel.layout import HEIGHT, SECTIONS, SIZE, VOLUME, Array

UNEDITED = 0xFFFF
"""In a column of edits, marks a cell that was never written. Mask and value thus share one array."""


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    """Never changed once made, so a worker holding one has a snapshot."""

    table: Array
    """For each sub-chunk, its index in pages, or ~value if it is uniform."""
    pages: Array
    """(n, VOLUME), each ordered y, z, x."""

    @staticmethod
    def uniform(value: int, dtype: DTypeLike = np.uint16) -> "Column":
        return Column(np.full(SECTIONS, ~value, np.int32), np.empty((0, VOLUME), dtype))

    @staticmethod
    def from_dense(cells: Array) -> "Column":
        sections = cells.reshape(SECTIONS, VOLUME)
        mixed = sections.min(axis=1) != sections.max(axis=1)
        table = np.where(mixed, np.cumsum(mixed) - 1, ~sections[:, 0].astype(np.int32))
        return Column(table.astype(np.int32), sections[mixed])

    def dense(self) -> Array:
        """A new array of every cell, indexed [y, z, x]."""
        sections = np.empty((SECTIONS, VOLUME), self.pages.dtype)
        for section, page in enumerate(self.table.tolist()):
            sections[section] = ~page if page < 0 else self.pages[page]
        return sections.reshape(HEIGHT, SIZE, SIZE)

    def equals(self, other: "Column") -> bool:
        return np.array_equal(self.dense(), other.dense())

    def at(self, x: int, y: int, z: int) -> int:
        """x and z may be world coordinates; y must be in range."""
        page: int = self.table.item(y >> 4)
        return ~page if page < 0 else self.pages.item(page, (y & 15) << 8 | (z & 15) << 4 | x & 15)

    def with_box(self, low: Cell, high: Cell, value: int) -> "Column":
        """A copy with the cells from low to high, inclusive and local to the chunk, set to value."""
        page = self.table.item(low[1] >> 4)
        if low == high and page >= 0:
            pages = self.pages.copy()
            pages[page, (low[1] & 15) << 8 | low[2] << 4 | low[0]] = value
            return Column(self.table, pages)
        cells = self.dense()
        cells[low[1] : high[1] + 1, low[2] : high[2] + 1, low[0] : high[0] + 1] = value
        return Column.from_dense(cells)

    def under(self, edits: "Column") -> "Column":
        """A copy with the edited cells replaced."""
        written = edits.dense()
        return Column.from_dense(np.where(written == UNEDITED, self.dense(), written))
