"""Masks over a box of cells, indexed [x, y, z]."""

from collections.abc import Iterable

import numpy as np

from ecsworld.history.boxes import BlockBox
from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import HEIGHT, SIZE
from ecsworld.voxel.overlay.stamps import Carving
from ecsworld.voxel.storage.chunks import chunk_parts, slices
from ecsworld.voxel.storage.store import VoxelStore


def box_around(cells: Iterable[Cell], margin: int) -> BlockBox:
    x, y, z = zip(*cells, strict=True)
    return BlockBox((min(x), min(y), min(z)), (max(x), max(y), max(z))).grown((margin, margin, margin))


def index_in(box: BlockBox, cell: Cell) -> Cell:
    return cell[0] - box.low[0], cell[1] - box.low[1], cell[2] - box.low[2]


def cells_in(low: Cell, mask: Array) -> list[Cell]:
    return [(x, y, z) for x, y, z in (np.argwhere(mask) + low).tolist()]


def dilated(mask: Array, diagonally: bool = True) -> Array:
    """With the cells that are one step away."""
    wider = mask.copy()
    for axis in range(3):
        source, target = (wider.copy() if diagonally else mask).swapaxes(0, axis), wider.swapaxes(0, axis)
        target[1:] |= source[:-1]
        target[:-1] |= source[1:]
    return wider


def edited(store: VoxelStore, box: BlockBox) -> Array:
    """The cells that have been written, in any run."""
    mask, (low, high) = np.zeros(box.size, bool), box
    for key, start, end in chunk_parts((low[0], max(low[1], 0), low[2]), (high[0], min(high[1], HEIGHT - 1), high[2])):
        if (edits := store.edits.get(key)) is not None:
            part = edits.dense().transpose(2, 0, 1)[slices(start, end, (key[0] * SIZE, 0, key[1] * SIZE))]
            mask[slices(start, end, low)] = part != UNEDITED
    return mask


def stamped(store: VoxelStore, box: BlockBox) -> Array:
    """The cells of the scene's boxes and structures."""
    mask = np.zeros(box.size, bool)
    for key, start, end in chunk_parts(*box):
        for stamp in store.landscape.overlay.at(key):
            if not isinstance(stamp, Carving) and (
                part := BlockBox(start, end).overlap(BlockBox(stamp.low, stamp.high))
            ):
                mask[part.within(box)] |= stamp.part(*part) != UNEDITED
    return mask
