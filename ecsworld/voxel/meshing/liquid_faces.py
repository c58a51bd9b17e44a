"""Shapes the faces of liquids, by the rule in block_types/liquids.py. Cells are those of a padded sub-chunk."""

import numpy as np

from ecsworld.jit import routine, signed
from ecsworld.maths import Array
from ecsworld.voxel import layout
from ecsworld.voxel.block_types.liquids import LIQUID_HEIGHT
from ecsworld.voxel.block_types.table import SOURCE
from ecsworld.voxel.layout import DOWN, PADDED, PADDED_PLANE, SIZE, STEPS, UP

_STRIDES = (1, PADDED_PLANE, PADDED)
RIGHT_STEPS = np.array(layout.RIGHTS[:6]) @ _STRIDES
UP_STEPS = np.array(layout.UPS[:6]) @ _STRIDES
EVERY_CORNER = 0x1111


@routine
def fit_liquid(
    cells: Array, type_ids: Array, heights: Array, mesh_flags: int, cell: int, direction: int, rectangle: int
) -> int:
    """Lowers a liquid's surface, and trims its sides to it."""
    if direction == DOWN:
        return rectangle
    drops = corner_drops(cells, type_ids, heights, cell, direction)
    drop = drops >> 12
    # The shader shows a sloped face as moving, so only a source has plain ones.
    if drops != drop * EVERY_CORNER or not mesh_flags & SOURCE:
        return rectangle & ~0xFFFF | drops | 1 << layout.SLOPED_SHIFT
    if direction == UP:
        return rectangle | drop << layout.INSET_SHIFT
    return rectangle - (drop << layout.V1_SHIFT)


@routine
def corner_drops(cells: Array, type_ids: Array, heights: Array, cell: int, direction: int) -> int:
    """Four bits for each corner of a face: how far below the block's top the surface is, there or above it."""
    own = height_at(cells, type_ids, heights, cell, cell)
    drops = 0
    for corner in range(4):
        across = RIGHT_STEPS[direction] * (1 if corner == 1 or corner == 2 else -1)
        along = UP_STEPS[UP] * (1 if corner >= 2 else -1) if direction == UP else STEPS[direction]
        height = max(
            height_at(cells, type_ids, heights, cell + across, cell),
            height_at(cells, type_ids, heights, cell + along, cell),
        )
        if height:
            height = max(height, height_at(cells, type_ids, heights, cell + across + along, cell))
        drops |= SIZE - max(height, own) << corner * 4
    return drops


@routine
def height_at(cells: Array, type_ids: Array, heights: Array, cell: int, like: int) -> int:
    """Sixteenths of `cell` that are filled with the same liquid as the cell `like`."""
    kind = type_ids[cells[like]]
    if type_ids[cells[cell]] != kind:
        return 0
    return SIZE if type_ids[cells[cell + PADDED_PLANE]] == kind else signed(heights[cells[cell]])


@routine
def is_submerged(cells: Array, type_ids: Array, heights: Array, front: int, direction: int) -> bool:
    """Whether a face that looks into a liquid is mostly under it. A wall beside a shallow stream is not."""
    return direction == UP or height_at(cells, type_ids, heights, front, front) >= LIQUID_HEIGHT
