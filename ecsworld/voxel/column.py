"""The compact store for one chunk's blocks, edits or light."""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from ecsworld.maths import Array, Cell
from ecsworld.voxel.layout import HEIGHT, SECTIONS, SIZE, VOLUME

UNEDITED = 0xFFFF
"""In a column of edits, marks a cell that was never written. Mask and value thus share one array."""


class _RunLengths(NamedTuple):
    values: Array
    lasts: Array
    """Where each run of equal cells ends, counting through all the pages."""

    @staticmethod
    def of(pages: Array) -> "_RunLengths | None":
        """None if run-length encoding would save nothing."""
        cells = pages.ravel()
        ends = np.ones(len(cells), bool)
        np.not_equal(cells[:-1], cells[1:], out=ends[:-1])
        lasts = ends.nonzero()[0]
        return _RunLengths(cells.take(lasts), lasts.astype(np.uint16)) if 3 * len(lasts) < len(cells) else None

    def pages(self) -> Array:
        return self.values.repeat(np.diff(self.lasts, prepend=-1)).reshape(-1, VOLUME)


class ChunkColumn:
    """Immutable, so a worker that holds one has a snapshot. A uniform sub-chunk is stored as one value."""

    __slots__ = ("_cells", "table")

    def __init__(self, table: Array, pages: "Array | _RunLengths") -> None:
        self.table = table
        """For each sub-chunk, its index in pages, or ~value if it is uniform."""
        self._cells = pages

    @property
    def pages(self) -> Array:
        """(n, VOLUME), each ordered y, z, x."""
        cells = self._cells
        if isinstance(cells, _RunLengths):
            cells = self._cells = cells.pages()
        return cells

    def compress(self) -> None:
        """Run-length encodes it, to about a ninth, until pages is next read. Most chunks are never read again."""
        cells = self._cells
        if not isinstance(cells, _RunLengths) and len(cells):
            self._cells = _RunLengths.of(cells) or cells

    def values(self) -> Array:
        """Every value that it holds, with repeats."""
        cells = self._cells
        return np.append(cells.values if isinstance(cells, _RunLengths) else cells, ~self.table[self.table < 0])

    @staticmethod
    def uniform(value: int, dtype: DTypeLike = np.uint16) -> "ChunkColumn":
        return ChunkColumn(np.full(SECTIONS, ~value, np.int32), np.empty((0, VOLUME), dtype))

    @staticmethod
    def from_dense(cells: Array) -> "ChunkColumn":
        sections = cells.reshape(SECTIONS, VOLUME)
        mixed = sections.min(axis=1) != sections.max(axis=1)
        table = np.where(mixed, np.cumsum(mixed) - 1, ~sections[:, 0].astype(np.int32))
        return ChunkColumn(table.astype(np.int32), sections[mixed])

    def dense(self) -> Array:
        """A new array of every cell, indexed [y, z, x]."""
        cells = self._cells
        pages = cells.pages() if isinstance(cells, _RunLengths) else cells
        sections = np.empty((SECTIONS, VOLUME), pages.dtype)
        for section, page in enumerate(self.table.tolist()):
            sections[section] = ~page if page < 0 else pages[page]
        return sections.reshape(HEIGHT, SIZE, SIZE)

    def equals(self, other: "ChunkColumn") -> bool:
        return self is other or np.array_equal(self.dense(), other.dense())

    def at(self, x: int, y: int, z: int) -> int:
        """x and z may be world coordinates; y must be in range."""
        page: int = self.table.item(y >> 4)
        return ~page if page < 0 else self.pages.item(page, (y & 15) << 8 | (z & 15) << 4 | x & 15)

    def with_cell(self, x: int, y: int, z: int, value: int) -> "ChunkColumn":
        """With one cell set. x and z may be world coordinates."""
        page, place = self.table.item(y >> 4), (y & 15) << 8 | (z & 15) << 4 | x & 15
        if value == (~page if page < 0 else self.pages.item(page, place)):
            return self
        if page >= 0:
            table, pages = self.table, self.pages.copy()
        else:
            table, pages = self.table.copy(), np.vstack([self.pages, np.full(VOLUME, ~page, self.pages.dtype)])
            table[y >> 4] = page = len(self.pages)
        pages[page, place] = value
        return ChunkColumn(table, pages)

    def with_box(self, low: Cell, high: Cell, value: int | Array) -> "ChunkColumn":
        """With the cells from low to high set, inclusive and local to the chunk.

        An array is indexed [y, z, x], and leaves a cell as it is where it holds UNEDITED.
        """
        cells = self.dense()
        box = cells[low[1] : high[1] + 1, low[2] : high[2] + 1, low[0] : high[0] + 1]
        if isinstance(value, np.ndarray):
            np.copyto(box, value, where=value != UNEDITED)
        else:
            box[...] = value
        return ChunkColumn.from_dense(cells)

    def with_edits(self, edits: "ChunkColumn") -> "ChunkColumn":
        """A copy with the edited cells replaced."""
        written = edits.dense()
        return ChunkColumn.from_dense(np.where(written == UNEDITED, self.dense(), written))
