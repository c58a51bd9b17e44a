"""Finds which sides of a sub-chunk are joined by open space. visibility/culling.py skips what lies behind rock."""

import numpy as np

from ecsworld.jit import Scratch, routine, signed
from ecsworld.maths import Array
from ecsworld.voxel.block_types.table import SEALED
from ecsworld.voxel.layout import ALL_FACES, DOWN, EAST, NORTH, PADDED, SIZE, SOUTH, UP, VOLUME, WEST
from ecsworld.voxel.meshing.bitsets import INSIDE, PLANE_WORDS, WORD_CELLS, WORDS, cells_with_flags, plane_words

WEST_EDGE, EAST_EDGE = int(plane_words(np.s_[:, 1])[0]), int(plane_words(np.s_[:, SIZE])[0])
NORTH_EDGE, SOUTH_EDGE = int(plane_words(1)[0]), int(plane_words(SIZE)[-1])
LAST_ROW = WORD_CELLS - PADDED
"""The shift from a word's first row to its last."""
SIGHT_SCRATCH = {
    "unvisited": (np.int64, WORDS + 2 * PLANE_WORDS),  # the open cells, with an empty plane before and after
    "sight_queue": (np.int64, 2 * VOLUME + 2),  # pairs of a word and cells in it
}


@routine
def find_blocked_sides(work: Scratch, blocked: Array) -> None:
    """From work.mesh_flags, sets blocked[side] to the sides that no open space joins it to."""
    for word in range(PLANE_WORDS, PLANE_WORDS + WORDS):
        sealed = cells_with_flags(work.mesh_flags, word * WORD_CELLS, SEALED)
        work.unvisited[word] = ~sealed & INSIDE[word % PLANE_WORDS]
    for side in range(6):
        blocked[side] = ALL_FACES
    for word in range(PLANE_WORDS, PLANE_WORDS + WORDS):
        while work.unvisited[word]:
            touched = _flood_space(work.unvisited, work.sight_queue, word)
            for side in range(6):
                blocked[side] &= ~(touched * (touched >> side & 1))


@routine
def _flood_space(unvisited: Array, queue: Array, first: int) -> int:
    """Floods the space around a word's first open cell. Returns the sides that it touches."""
    queue[0], queue[1] = first, unvisited[first] & -unvisited[first]
    head, tail = 0, 2
    touched = anywhere = 0
    while head < tail:
        word, cells = signed(np.uint32(queue[np.uint64(head)])), queue[np.uint64(head + 1)]
        head += 2
        space, previous = unvisited[word] | cells, 0
        while cells != previous:
            previous = cells
            cells = (cells | cells << 1 | cells >> 1 | cells << PADDED | cells >> PADDED) & space
        unvisited[word] = space & ~cells
        anywhere |= cells
        plane, part = word // PLANE_WORDS, word % PLANE_WORDS
        touched |= (plane == 1) << DOWN | (plane == SIZE) << UP
        touched |= ((part == 0) & (cells & NORTH_EDGE != 0)) << NORTH
        touched |= ((part == PLANE_WORDS - 1) & (cells & SOUTH_EDGE != 0)) << SOUTH
        tail = _enqueue(unvisited, queue, tail, word + 1, cells >> LAST_ROW)
        tail = _enqueue(unvisited, queue, tail, word - 1, cells << LAST_ROW)
        tail = _enqueue(unvisited, queue, tail, word + PLANE_WORDS, cells)
        tail = _enqueue(unvisited, queue, tail, word - PLANE_WORDS, cells)
    return touched | (anywhere & WEST_EDGE != 0) << WEST | (anywhere & EAST_EDGE != 0) << EAST


@routine
def _enqueue(unvisited: Array, queue: Array, tail: int, word: int, cells: int) -> int:
    """Queues those of the cells that are unvisited, if there are any. Returns the new tail."""
    cells &= signed(unvisited[np.uint64(word)])
    unvisited[np.uint64(word)] ^= cells
    queue[np.uint64(tail)], queue[np.uint64(tail + 1)] = word, cells
    return tail + 2 * (cells != 0)
