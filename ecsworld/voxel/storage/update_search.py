"""Finds the blocks of a sub-chunk that need a block update after a box is written."""

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.layout import PADDED, SIZE
from ecsworld.voxel.storage.store import VoxelStore


def section_has_any(store: VoxelStore, corner: Cell, wanted: Array) -> bool:
    """Whether the loaded sub-chunk whose lowest cell is `corner` has a block that `wanted` flags, by id."""
    column = store.loaded[corner[0] >> 4, corner[2] >> 4]
    page = column.table.item(corner[1] >> 4)
    return bool(wanted[~page] if page < 0 else wanted.take(column.pages[page]).any())


def cells_to_update(store: VoxelStore, corner: Cell, low: Cell, high: Cell, wanted: Array) -> list[Cell]:
    """The wanted blocks in the box or next to it, highest first, except those enclosed by identical blocks."""
    x, y, z = (part - 1 for part in corner)
    ids = store.read((x, y, z), (x + PADDED - 1, y + PADDED - 1, z + PADDED - 1))
    own, buried = ids[1:-1, 1:-1, 1:-1], np.ones((SIZE,) * 3, bool)
    for beside in (ids[:-2, 1:-1, 1:-1], ids[2:, 1:-1, 1:-1], ids[1:-1, :-2, 1:-1], ids[1:-1, 2:, 1:-1]):
        buried &= beside == own
    buried &= (ids[1:-1, 1:-1, :-2] == own) & (ids[1:-1, 1:-1, 2:] == own)
    places = np.ix_(*(np.arange(start, start + SIZE) for start in corner))
    steps_outside = sum(np.abs(at - np.clip(at, a, b)) for at, a, b in zip(places, low, high, strict=True))
    cells = np.argwhere(wanted[own] & ~buried & (steps_outside <= 1)) + corner
    return list(map(tuple, cells[np.argsort(-cells[:, 1], kind="stable")].tolist()))
