"""Bit sets of a padded sub-chunk's cells, so that one instruction handles many cells.

A word covers three padded rows. Its bit n is the cell n places after its first. Reading one goes past its end, so
the arrays that words are made from have PADDED_CAPACITY items.
"""

from typing import Any

import numpy as np

from ecsworld.jit import routine
from ecsworld.maths import Array
from ecsworld.voxel.layout import PADDED, PADDED_PLANE, PADDED_VOLUME, SIZE, VOLUME
from ecsworld.voxel.simd import WIDE, load_wide, nonzero_mask, popcount, trailing_zeros

WORD_CELLS = 3 * PADDED
PLANE_WORDS = PADDED_PLANE // WORD_CELLS
WORDS = SIZE * PLANE_WORDS
"""They cover the planes of the sub-chunk itself: word n starts at the cell PADDED_PLANE + n * WORD_CELLS."""
PADDED_CAPACITY = PADDED_VOLUME + WIDE
_AT_ONCE = 8
LIST_CAPACITY = VOLUME + _AT_ONCE


def plane_words(cells: Any) -> Array:
    """The words of one plane, in which the cells at this index of [z, x] are set."""
    plane = np.zeros((PADDED, PADDED), np.int64)
    plane[cells] = 1
    words: Array = plane.reshape(PLANE_WORDS, WORD_CELLS) @ (1 << np.arange(WORD_CELLS))
    return words


INSIDE = plane_words(np.s_[1:-1, 1:-1])


@routine
def cells_with_flags(mesh_flags: Array, start: int, mask: int) -> int:
    """The cells from start on that have any bit of mask."""
    return nonzero_mask(load_wide(mesh_flags, start) & mask)


@routine
def cells_matching(cells: Array, start: int, step: int) -> int:
    """The cells from start on that equal the cell a step away."""
    return nonzero_mask(load_wide(cells, start) == load_wide(cells, start + step))


@routine
def list_cells(words: Array, filled: Array, cells: Array) -> int:
    """Writes the cells of a set in order, and returns their count. filled is scratch, an item for each word.

    Both loops write more than they keep: a branch would mostly be mispredicted.
    """
    kept = count = 0
    for word in range(WORDS):
        filled[np.uint64(kept)] = word
        kept += words[word] != 0
    for n in range(kept):
        bits, first = words[filled[n]], PADDED_PLANE + filled[n] * WORD_CELLS
        out = count
        count += popcount(bits)
        while bits:
            for offset in range(_AT_ONCE):
                cells[np.uint64(out + offset)] = first + trailing_zeros(bits)
                bits &= bits - 1
            out += _AT_ONCE
    return count
