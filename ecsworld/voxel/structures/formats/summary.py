"""What `ecsworld inspect` says of a structure."""

from typing import Any

import numpy as np

from ecsworld.voxel.structures.formats.slices import boxes
from ecsworld.voxel.structures.structure import EMPTY, Structure


def summarize(structure: Structure) -> dict[str, Any]:
    """Its format and size, how many cells are filled and by how many kinds of block, and the mean of their middles."""
    cells, blocks = structure.cells, structure.palette[1:]
    counts = [np.zeros(side, np.int64) for side in cells.shape]
    for box in boxes(cells):
        filled = cells[box] != EMPTY
        rows = filled.sum(axis=2)
        counts[0][box[0]] += rows.sum(axis=1)
        counts[1][box[1]] += rows.sum(axis=0)
        counts[2] += filled.sum(axis=(0, 1))
    count = int(counts[0].sum())
    return {
        "format": structure.format,
        "size": list(cells.shape),
        "cells": count,
        # Two entries of a .vox palette may have one colour.
        "kinds": len(blocks) if structure.format == "vox" else len({block.name for block in blocks}),
        "centre": [round(float(axis @ (np.arange(len(axis)) + 0.5)) / max(count, 1), 3) for axis in counts],
    }
