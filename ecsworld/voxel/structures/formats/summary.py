"""What `ecsworld inspect` says of a structure."""

from typing import Any

import numpy as np

from ecsworld.voxel.structures.formats.slices import slabs
from ecsworld.voxel.structures.structure import EMPTY, Structure


def summarize(structure: Structure) -> dict[str, Any]:
    """Its format and size, how many cells are filled and by how many kinds of block, and the mean of their middles."""
    cells, blocks = structure.cells, structure.palette[1:]
    along_x, across = np.zeros(len(cells), np.int64), np.zeros(cells.shape[1:], np.uint32)
    for slab in slabs(cells):
        filled = cells[slab] != EMPTY
        along_x[slab] = filled.sum(axis=(1, 2))
        across += filled.sum(axis=0, dtype=np.uint32)
    count = int(along_x.sum())
    counts = (along_x, across.sum(axis=1), across.sum(axis=0))
    return {
        "format": structure.format,
        "size": list(cells.shape),
        "cells": count,
        # Two entries of a .vox palette may have one colour.
        "kinds": len(blocks) if structure.format == "vox" else len({block.name for block in blocks}),
        "centre": [round(float(axis @ (np.arange(len(axis)) + 0.5)) / max(count, 1), 3) for axis in counts],
    }
