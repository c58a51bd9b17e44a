"""Finds the visible faces of a padded sub-chunk.

Opaque cubes and leaves are most of any world, so their faces are found as bit sets, a word of cells at a time. Every
other block has a custom shape, and is checked by itself.
"""

import numpy as np

from ecsworld.jit import Scratch, routine, signed
from ecsworld.maths import Array
from ecsworld.voxel import layout
from ecsworld.voxel.block_types.table import CUBE, CULLS_SAME, CUSTOM_SHAPE, FLUID, FOLIAGE, BlockTable
from ecsworld.voxel.layout import ALL_FACES, GROUP_MASKED, GROUP_OPAQUE, GROUPS, MAX_QUADS, PADDED_PLANE, STEPS, UP
from ecsworld.voxel.meshing.bitsets import INSIDE, PLANE_WORDS, WORD_CELLS, WORDS, cells_matching, cells_with_flags
from ecsworld.voxel.meshing.liquid_faces import corner_drops

# The sets of cells. The first twelve are those with a face in the group of the same number.
INNER = 12  # three sets, by axis: leaves with leaves on their high side. One two-sided quad serves both blocks.
SHAPES = 15
SETS = 16
FACES_SCRATCH = {"sets": (np.int64, (SETS, WORDS)), "shape_faces": (np.uint32, (MAX_QUADS + 1, 2))}


@routine
def find_sets(work: Scratch) -> None:
    cells, flags, sets = work.cells, work.mesh_flags, work.sets
    for which in range(SETS):
        for word in range(WORDS):
            sets[which, word] = 0
    for word in range(WORDS):
        start, inside = PADDED_PLANE + word * WORD_CELLS, INSIDE[word % PLANE_WORDS]
        cubes = cells_with_flags(flags, start, CUBE) & inside
        if cubes:
            for side in range(6):
                covered = cells_with_flags(flags, start + STEPS[side], 1 << (side ^ 1))
                sets[GROUP_OPAQUE + side, word] = cubes & ~covered
        if cells_with_flags(flags, start, FOLIAGE | CUSTOM_SHAPE) & inside == 0:
            continue
        leaves = cells_with_flags(flags, start, FOLIAGE) & inside
        if leaves:
            for side in range(6):
                covered = cells_with_flags(flags, start + STEPS[side], 1 << (side ^ 1) | FOLIAGE)
                sets[GROUP_MASKED + side, word] = leaves & ~covered
            for axis in range(3):
                sets[INNER + axis, word] = leaves & cells_with_flags(flags, start + STEPS[2 * axis + 1], FOLIAGE)
        # Blocks enclosed by their own kind, as in the depths of a sea, have no faces.
        enclosed = cells_with_flags(flags, start, CULLS_SAME) & inside
        if enclosed:
            for side in range(6):
                covered = cells_with_flags(flags, start + STEPS[side], (side != UP) << (side ^ 1))
                enclosed &= covered | cells_matching(cells, start, STEPS[side])
        sets[SHAPES, word] = cells_with_flags(flags, start, CUSTOM_SHAPE) & inside & ~enclosed


@routine
def find_shape_faces(blocks: BlockTable, work: Scratch, listed: int, counts: Array) -> int:
    """For the listed custom-shaped blocks, records each visible face and its cell, and counts them by group."""
    cells, flags, found = work.cells, work.mesh_flags, work.shape_faces
    for group in range(GROUPS):
        counts[group] = 0
    total = 0
    for n in range(listed):
        cell = signed(work.listed[n])
        block, hidden, alike = cells[cell], 0, 0
        for side in range(6):
            beside = np.uint64(cell + STEPS[side])
            hidden |= (flags[beside] >> (side ^ 1) & 1) << side
            alike |= (blocks.type_ids[cells[beside]] == blocks.type_ids[block]) << side
        if hidden == ALL_FACES:
            continue
        # A liquid's surface may lie below whatever covers its block.
        if flags[cell] & FLUID and hidden >> UP & 1 and corner_drops(cells, blocks.type_ids, blocks.heights, cell, UP):
            hidden ^= 1 << UP
        if flags[cell] & CULLS_SAME:
            hidden |= alike
        # Every face is written, and only some are kept: a branch here would mostly be mispredicted.
        for face in range(blocks.first_face[block], blocks.first_face[block + 1]):
            on_boundary = blocks.face_words[face, 1] >> layout.INSET_SHIFT & 15 == 0
            side = signed(on_boundary) << (blocks.face_words[face, 0] >> layout.FACE_SHIFT & 7)
            found[np.uint64(total), 0], found[np.uint64(total), 1] = cell, face
            counts[blocks.face_groups[face]] += hidden & side == 0
            total += hidden & side == 0
    return total
