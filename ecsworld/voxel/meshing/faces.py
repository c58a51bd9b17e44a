"""Finds the faces of a padded sub-chunk that show.

Opaque cubes and leaves are most of any world, and are dealt with a word of cells at a time. Every other block is a
shape, which is looked at by itself.
"""

import numpy as np

from ecsworld.jit import Scratch, routine, signed
from ecsworld.maths import Array
from ecsworld.voxel import layout
from ecsworld.voxel.block_types.table import CUBE, FLOWS, FOLIAGE, JOINS, SHAPE, BlockTable
from ecsworld.voxel.layout import ALL_FACES, GROUP_MASKED, GROUP_OPAQUE, GROUPS, MAX_QUADS, PADDED_PLANE, STEPS, UP
from ecsworld.voxel.meshing.bits import INSIDE, PLANE_WORDS, WORD_CELLS, WORDS, having, matching
from ecsworld.voxel.meshing.surfaces import corner_drops

# The sets of cells. The first twelve are those with a face in the group of the same number.
INNER = 12  # three sets, by axis: leaves with leaves on their high side. One two-sided quad serves both blocks.
SHAPES = 15
SETS = 16
FACES_SCRATCH = {"sets": (np.int64, (SETS, WORDS)), "shape_faces": (np.uint32, (MAX_QUADS + 1, 2))}


@routine
def find_sets(work: Scratch) -> None:
    cells, looks, sets = work.cells, work.looks, work.sets
    for which in range(SETS):
        for word in range(WORDS):
            sets[which, word] = 0
    for word in range(WORDS):
        start, inside = PADDED_PLANE + word * WORD_CELLS, INSIDE[word % PLANE_WORDS]
        cubes = having(looks, start, CUBE) & inside
        if cubes:
            for side in range(6):
                covered = having(looks, start + STEPS[side], 1 << (side ^ 1))
                sets[GROUP_OPAQUE + side, word] = cubes & ~covered
        if having(looks, start, FOLIAGE | SHAPE) & inside == 0:
            continue
        leaves = having(looks, start, FOLIAGE) & inside
        if leaves:
            for side in range(6):
                covered = having(looks, start + STEPS[side], 1 << (side ^ 1) | FOLIAGE)
                sets[GROUP_MASKED + side, word] = leaves & ~covered
            for axis in range(3):
                sets[INNER + axis, word] = leaves & having(looks, start + STEPS[2 * axis + 1], FOLIAGE)
        # Those in the depths of a sea are left out.
        sunk = having(looks, start, JOINS) & inside
        if sunk:
            for side in range(6):
                covered = having(looks, start + STEPS[side], (side != UP) << (side ^ 1))
                sunk &= covered | matching(cells, start, STEPS[side])
        sets[SHAPES, word] = having(looks, start, SHAPE) & inside & ~sunk


@routine
def find_shape_faces(blocks: BlockTable, work: Scratch, listed: int, counts: Array) -> int:
    """For the listed shapes, notes the cell and face of each face that shows, and counts them by group."""
    cells, looks, found = work.cells, work.looks, work.shape_faces
    for group in range(GROUPS):
        counts[group] = 0
    total = 0
    for n in range(listed):
        cell = signed(work.listed[n])
        block, hidden, alike = cells[cell], 0, 0
        for side in range(6):
            beside = np.uint64(cell + STEPS[side])
            hidden |= (looks[beside] >> (side ^ 1) & 1) << side
            alike |= (blocks.kinds[cells[beside]] == blocks.kinds[block]) << side
        if hidden == ALL_FACES:
            continue
        # A liquid's surface may lie below whatever covers its block.
        if looks[cell] & FLOWS and hidden >> UP & 1 and corner_drops(cells, blocks.kinds, blocks.heights, cell, UP):
            hidden ^= 1 << UP
        if looks[cell] & JOINS:
            hidden |= alike
        # Every face is written, and only some are kept: a branch here would mostly be mispredicted.
        for face in range(blocks.first_face[block], blocks.first_face[block + 1]):
            on_boundary = blocks.face_words[face, 1] >> layout.INSET_SHIFT & 15 == 0
            side = signed(on_boundary) << (blocks.face_words[face, 0] >> layout.FACE_SHIFT & 7)
            found[np.uint64(total), 0], found[np.uint64(total), 1] = cell, face
            counts[blocks.face_groups[face]] += hidden & side == 0
            total += hidden & side == 0
    return total
