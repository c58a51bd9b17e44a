"""Cuts a structure down to its filled cells and the blocks that they use."""

import dataclasses

import numpy as np

from ecsworld.voxel.structures.formats.limits import no_blocks
from ecsworld.voxel.structures.formats.slices import part, slabs
from ecsworld.voxel.structures.structure import EMPTY, Progress, Structure


def trimmed(structure: Structure, progress: Progress) -> Structure:
    # In the order in which the cells lie in memory.
    order = np.argsort(structure.cells.strides)[::-1]
    stored = structure.cells.transpose(order)
    used = np.zeros(len(structure.palette), bool)
    first, others = np.zeros(len(stored), bool), np.zeros(stored.shape[1:], bool)
    for slab in slabs(stored, part(progress, 0, 0.4)):
        filled = stored[slab] != EMPTY
        first[slab] = filled.any(axis=(1, 2))
        others |= filled.any(axis=0)
        if not used[1:].all():
            used[stored[slab]] = True
    if not first.any():
        raise no_blocks()
    spans = (np.flatnonzero(axis) for axis in (first, others.any(axis=1), others.any(axis=0)))
    stored = stored[tuple(slice(span[0], span[-1] + 1) for span in spans)]

    used[EMPTY] = True
    numbers = (used.cumsum() - 1).astype(np.uint16)
    cells = np.empty(stored.transpose(np.argsort(order)).shape, np.uint16)
    target = cells.transpose(order)
    for slab in slabs(stored, part(progress, 0.4, 1)):
        target[slab] = stored[slab] if used.all() else numbers.take(stored[slab])
    palette = [block for block, kept in zip(structure.palette, used, strict=True) if kept]
    return dataclasses.replace(structure, cells=cells, palette=palette)
