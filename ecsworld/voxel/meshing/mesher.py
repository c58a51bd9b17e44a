"""Turns one padded sub-chunk into packed quads, with smooth light and ambient occlusion.

Faces are not merged. Once light and occlusion must match, merging saves about a quarter of them, and it
opens cracks at T-junctions. Quads are passed flat, four words each.
"""

import numpy as np

from ecsworld.jit import Scratch, routine, signed
from ecsworld.maths import Array
from ecsworld.voxel import layout
from ecsworld.voxel.block_types.table import CUBE_WORDS, FLAGS, FLUID, RECTANGLE, SIDE_WORDS, TINTS, BlockTable
from ecsworld.voxel.layout import GROUPS, MAX_QUADS, PADDED, PADDED_PLANE, PADDED_VOLUME, SIZE, STEPS, UP
from ecsworld.voxel.meshing.bitsets import LIST_CAPACITY, PADDED_CAPACITY, WORD_CELLS, WORDS, cells_matching, list_cells
from ecsworld.voxel.meshing.faces import FACES_SCRATCH, INNER, SHAPES, find_sets, find_shape_faces
from ecsworld.voxel.meshing.liquid_faces import fit_liquid, is_submerged
from ecsworld.voxel.meshing.smooth_light import SHADING_SCRATCH, flat_light, shade, take_samples
from ecsworld.voxel.simd import WIDE, store

PLANT_AO = 0b11_11_10_10
INNER_AO = 0b01_01_01_01
NO_AO = 0b11_11_11_11

_y, _z, _x = np.indices((PADDED,) * 3, np.uint32).reshape(3, -1) - 1 & 15
CELL_POSITIONS = _x | _z << layout.Z_SHIFT | _y << layout.Y_SHIFT
"""For each padded cell, its part of word 0."""

MESH_SCRATCH = {
    "cells": (np.uint16, PADDED_CAPACITY),
    "mesh_flags": (np.uint16, PADDED_CAPACITY),
    "filled": (np.uint8, WORDS),
    "listed": (np.uint16, LIST_CAPACITY),  # the cells of one set
    **SHADING_SCRATCH,
    **FACES_SCRATCH,
    "fronts": (np.uint16, MAX_QUADS),  # for each quad, the cell that lights it
}


@routine
def mesh_section(light: Array, blocks: BlockTable, origin: int, work: Scratch, quads: Array, counts: Array) -> int:
    """Writes the quads of work.cells by group, and the size of each group. origin is word 0 of the corner block.

    Leaves each cell's mesh flags in work. Returns the number of quads.
    """
    _look_up_flags(blocks.mesh_flags, work)
    find_sets(work)
    shape_faces = find_shape_faces(blocks, work, _list_set(work, SHAPES), counts)
    take_samples(light, origin >> layout.Y_SHIFT, work)
    end = 0
    for group in range(GROUPS):
        start = end
        if counts[group]:
            end = _write_shapes(light, blocks, origin, work, shape_faces, group, quads, end)
        if group < layout.GROUP_PLANTS:
            end = _write_cubes(blocks, origin, work, _list_set(work, group), group % 6, quads, end)
            shade(work, start, end, group % 6, quads)
        elif group == layout.GROUP_INNER:
            for axis in range(3):
                listed = _list_set(work, INNER + axis)
                end = _write_inner(light, blocks.cube_words, origin, work, listed, 2 * axis + 1, quads, end)
        elif group == layout.GROUP_BLENDED:
            _shade_runs(work, start, end, quads)
        counts[group] = end - start
    return end


@routine
def _look_up_flags(mesh_flags: Array, work: Scratch) -> None:
    for start in range(0, PADDED_VOLUME, WORD_CELLS):
        if cells_matching(work.cells, start, 1) == -1:
            for offset in range(0, WIDE, SIZE):
                store(work.mesh_flags, start + offset, mesh_flags[work.cells[start]])
        else:
            for offset in range(WORD_CELLS):
                work.mesh_flags[start + offset] = mesh_flags[work.cells[start + offset]]


@routine
def _list_set(work: Scratch, which: int) -> int:
    return list_cells(work.sets[which], work.filled, work.listed)


@routine
def _write_cubes(blocks: BlockTable, origin: int, work: Scratch, listed: int, side: int, quads: Array, end: int) -> int:
    """Like the other writers, this adds to the quads at end, and returns the new end."""
    step = STEPS[side]
    downhill = 0 if side == UP or side == layout.DOWN else step - PADDED_PLANE
    for n in range(listed):
        cell = work.listed[n]
        block, front = work.cells[cell], np.uint16(cell + step)
        words = CUBE_WORDS * block + SIDE_WORDS * side
        flags = signed(blocks.cube_words[np.uint64(words + FLAGS)])
        if work.mesh_flags[front] & TINTS and not flags & layout.GLOWS:
            flags |= layout.LIQUID * is_submerged(work.cells, blocks.type_ids, blocks.heights, signed(front), side)
        on_slope = work.cells[np.uint64(cell + downhill)] == block
        rectangle = signed(blocks.cube_words[np.uint64(words + RECTANGLE + on_slope)])
        work.fronts[np.uint64(end + n)] = front
        _put(quads, end + n, origin + CELL_POSITIONS[cell], 0, flags, rectangle)
    return end + listed


@routine
def _write_inner(
    light: Array, cube_words: Array, origin: int, work: Scratch, listed: int, side: int, quads: Array, end: int
) -> int:
    for n in range(listed):
        cell = work.listed[n]
        sky, block_light = flat_light(light[cell], INNER_AO)
        words = CUBE_WORDS * work.cells[cell] + SIDE_WORDS * side
        flags, rectangle = cube_words[np.uint64(words + FLAGS)], signed(cube_words[np.uint64(words + RECTANGLE)])
        _put(quads, end + n, origin + CELL_POSITIONS[cell], sky, block_light | flags | layout.TWO_SIDED, rectangle)
    return end + listed


@routine
def _write_shapes(
    light: Array, blocks: BlockTable, origin: int, work: Scratch, faces: int, group: int, quads: Array, end: int
) -> int:
    """Writes those faces of custom-shaped blocks that are in one group."""
    for n in range(faces):
        cell, face = signed(work.shape_faces[n, 0]), work.shape_faces[n, 1]
        if blocks.face_groups[face] != group:
            continue
        flags, rectangle = signed(blocks.face_words[face, 0]), signed(blocks.face_words[face, 1])
        direction = flags >> layout.FACE_SHIFT & 7
        sky = block_light = 0
        if direction >= layout.DIAGONAL_A:
            sky, block_light = flat_light(light[cell], PLANT_AO)
        else:
            if work.mesh_flags[cell] & FLUID:
                kind = work.mesh_flags[cell]
                rectangle = fit_liquid(work.cells, blocks.type_ids, blocks.heights, kind, cell, direction, rectangle)
                sky = NO_AO << layout.AO_SHIFT
            # A face on the block's boundary is lit by the layer of cells before it; any other by its own.
            sunken = rectangle >> layout.INSET_SHIFT & 15 or (direction == UP and rectangle >> layout.SLOPED_SHIFT & 1)
            front = cell if sunken else cell + STEPS[direction]
            if group != layout.GROUP_BLENDED and work.mesh_flags[front] & TINTS and not flags & layout.GLOWS:
                flags |= layout.LIQUID * is_submerged(work.cells, blocks.type_ids, blocks.heights, front, direction)
            work.fronts[end] = front
        _put(quads, end, origin + CELL_POSITIONS[cell], sky, block_light | flags, rectangle)
        end += 1
    return end


@routine
def _put(quads: Array, n: int, place: int, sky: int, block_light: int, rectangle: int) -> None:
    quads[np.uint64(4 * n)], quads[np.uint64(4 * n + 1)] = place, sky
    quads[np.uint64(4 * n + 2)], quads[np.uint64(4 * n + 3)] = block_light, rectangle


@routine
def _shade_runs(work: Scratch, start: int, end: int, quads: Array) -> None:
    """Lights quads of mixed directions, one run of equal directions at a time."""
    for n in range(start, end):
        direction = quads[4 * n + 2] >> layout.FACE_SHIFT & 7
        if n + 1 == end or quads[4 * (n + 1) + 2] >> layout.FACE_SHIFT & 7 != direction:
            if direction < layout.DIAGONAL_A:
                shade(work, start, n + 1, direction, quads)
            start = n + 1
