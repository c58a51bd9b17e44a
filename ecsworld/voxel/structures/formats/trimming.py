"""Cuts a structure down to its filled cells and the blocks that they use."""

import dataclasses

import numpy as np

from ecsworld.voxel.structures.formats.limits import no_blocks
from ecsworld.voxel.structures.formats.slices import boxes, part
from ecsworld.voxel.structures.structure import EMPTY, Progress, Structure


def trimmed(structure: Structure, progress: Progress) -> Structure:
    # In the order in which the cells lie in memory.
    order = np.argsort(structure.cells.strides)[::-1]
    stored = structure.cells.transpose(order)
    used = np.zeros(len(structure.palette), bool)
    occupied = [np.zeros(side, bool) for side in stored.shape]
    for box in boxes(stored, part(progress, 0, 0.4)):
        rows = np.asarray(stored[box].any(axis=2))
        occupied[0][box[0]] |= rows.any(axis=1)
        occupied[1][box[1]] |= rows.any(axis=0)
        occupied[2] |= stored[box].any(axis=(0, 1))
        if not used[1:].all():
            used[stored[box]] = True
    if not occupied[0].any():
        raise no_blocks()
    spans = map(np.flatnonzero, occupied)
    stored = stored[tuple(slice(span[0], span[-1] + 1) for span in spans)]

    used[EMPTY] = True
    numbers = (used.cumsum() - 1).astype(np.uint16)
    cells = np.empty(stored.transpose(np.argsort(order)).shape, np.uint16)
    target = cells.transpose(order)
    for box in boxes(stored, part(progress, 0.4, 1)):
        target[box] = stored[box] if used.all() else numbers.take(stored[box])
    palette = [block for block, kept in zip(structure.palette, used, strict=True) if kept]
    return dataclasses.replace(structure, cells=cells, palette=palette)
