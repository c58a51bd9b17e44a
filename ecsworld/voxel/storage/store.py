"""The blocks of a world, and the writes that keep fences joined and doors whole."""

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.placement import WAYS
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.joining.rules import follow_up, single_writes, tiles_around, with_other_halves, without_lone_halves
from ecsworld.voxel.layout import HEIGHT, VOLUME, chunks_touching
from ecsworld.voxel.storage.chunks import ChunkStore, check_height, check_width, slices

_FEW, _FEW_OVER_SCENE = 8, 512
_AFFECTED = ((0, 0, 0), (0, -1, 0), *WAYS.values())
"""Where the blocks are that decide whether a single write needs a follow-up."""
_AFFECTED_STEPS = [(dy << 8) + (dz << 4) + dx for dx, dy, dz in _AFFECTED]


class VoxelStore(ChunkStore):
    def set(self, cell: Cell, block: int, *, exact: bool = False) -> None:
        """It is an edit even if the block was already there. For exact, see write."""
        x, y, z = cell
        check_height(y)
        tables = self.landscape.joins()
        if tables.is_half.item(block):
            self._write_joined(cell, np.full((1, 1, 1), block, np.uint16), exact=exact, is_pasted=False)
        elif any(map(tables.matters.item, (block, *self._affected(x, y, z)))):
            around = self.read((x - 2, y - 2, z - 2), (x + 2, y + 2, z + 2))
            for (dx, dy, dz), new in single_writes(around, block, tables, exact).items():
                self._set((x + dx, y + dy, z + dz), new)
        else:
            self._set(cell, block)

    def fill(self, low: Cell, high: Cell, block: int) -> None:
        """Sets a box, inclusive."""
        if low == high:
            self.set(low, block)
            return
        check_height(low[1])
        check_height(high[1])
        check_width(low, high)
        ids, tables = np.broadcast_to(np.uint16(block), np.subtract(high, low) + 1), self.landscape.joins()
        if tables.is_half[block]:
            self._write_joined(low, ids, exact=False, is_pasted=False)
            return
        patches = self._follow_ups(low, ids, tables.matters[block], exact=False, is_pasted=False)
        self._fill(low, high, block)
        for patch in patches:
            self._write_few(*patch)

    def write(self, corner: Cell, ids: Array, *, exact: bool = False, is_pasted: bool = True) -> None:
        """Sets a box from ids, indexed [x, y, z], but for those that are UNEDITED, or air outside the world.

        Blocks join their neighbours, and a door or a bed stays whole: see voxel/joining. exact is for undo: it
        writes the ids as they are, and only takes away arms that they leave loose. Unless is_pasted, the arms
        that the ids have are kept.
        """
        check_width(corner, _far_corner(corner, ids))
        self._write_joined(corner, ids, exact=exact, is_pasted=is_pasted)

    def drop_lone_halves(self, low: Cell, high: Cell) -> None:
        """Removes each half of a door or a bed, in or beside a box, whose other half is missing."""
        for start, end in tiles_around(low, high):
            if self._any_in(self.landscape.joins().is_half, start, end):
                self._write_few(start, without_lone_halves(self.read(start, end), self.landscape.joins()))

    def _write_joined(self, corner: Cell, ids: Array, *, exact: bool, is_pasted: bool) -> None:
        tables = self.landscape.joins()
        matters = bool(tables.matters[ids].any())
        if matters and not exact and tables.is_half[ids].any():
            corner, ids = (corner[0] - 1, corner[1] - 1, corner[2] - 1), with_other_halves(ids, tables)
        patches = self._follow_ups(corner, ids, matters, exact=exact, is_pasted=is_pasted)
        (self._write if is_pasted else self._write_few)(corner, ids)
        for patch in patches:
            self._write_few(*patch)

    def _follow_ups(self, corner: Cell, ids: Array, matters: bool, **how: bool) -> list[tuple[Cell, Array]]:
        """The corner and the ids of each write that must follow this one. matters is whether any of its ids does."""
        tables, high, patches = self.landscape.joins(), _far_corner(corner, ids), []
        for start, end in tiles_around(corner, high):
            if not matters and not self._any_in(tables.matters, start, end):
                continue
            old = self.read(start, end)
            if matters or tables.matters.take(old).any():
                write = np.full_like(old, UNEDITED)
                first, last = tuple(map(max, start, corner)), tuple(map(min, end, high))
                write[slices(first, last, start)] = ids[slices(first, last, corner)]
                patches.append((start, follow_up(old, write, tables, **how)))
        return patches

    def _any_in(self, wanted: Array, low: Cell, high: Cell) -> bool:
        """Whether a chunk that the box touches has an id that `wanted` flags. It generates none."""
        columns = (self.loaded.get(key) or self.edits.get(key) for key in chunks_touching(low, high))
        return any(wanted.take(column.values()).any() for column in columns if column is not None)

    def _affected(self, x: int, y: int, z: int) -> list[int]:
        column = self.loaded.get((x >> 4, z >> 4))
        if column is None or not (0 < x & 15 < 15 and 0 < z & 15 < 15 and y & 15):
            return [self._known_block(x + dx, y + dy, z + dz) for dx, dy, dz in _AFFECTED]
        # Every single write comes here, and most find all of them in one sub-chunk.
        if (page := column.table.item(y >> 4)) < 0:
            return [~page]
        at, place = column.pages.item, page * VOLUME + ((y & 15) << 8 | (z & 15) << 4 | x & 15)
        return [at(place + step) for step in _AFFECTED_STEPS]

    def _known_block(self, x: int, y: int, z: int) -> int:
        """UNEDITED where the chunk would have to be generated."""
        column = self.loaded.get(key := (x >> 4, z >> 4)) or self.edits.get(key)
        return column.at(x, y, z) if column is not None and 0 <= y < HEIGHT else UNEDITED

    def _write_few(self, corner: Cell, ids: Array) -> None:
        """Single writes are lighter on those who watch, and on the mesher."""
        written = ids != UNEDITED
        # Only a single write can be a state edit.
        over_scene = any(key in self.landscape.overlay for key in chunks_touching(corner, _far_corner(corner, ids)))
        if np.count_nonzero(written) > (_FEW_OVER_SCENE if over_scene else _FEW):
            self._write(corner, ids)
            return
        cells = [(x, y, z) for x, y, z in (np.argwhere(written) + corner).tolist()]
        for cell in cells:
            check_height(cell[1])
        for cell, block in zip(cells, ids[written].tolist(), strict=True):
            self._set(cell, block)


def _far_corner(corner: Cell, ids: Array) -> Cell:
    return corner[0] + ids.shape[0] - 1, corner[1] + ids.shape[1] - 1, corner[2] + ids.shape[2] - 1
