"""A hierarchical spatial hash: finds the boxes in a region, at a cost that does not depend on those far from it.

A box is entered once, by its low x and z, at the first level whose cells are as large as it is. Cells share a
fixed number of buckets, each a linked list, so moving a box allocates nothing.
"""

import math

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array

LEVEL, CELL_X, CELL_Z, NEXT, PREVIOUS, ENTRY_FIELDS = range(6)
"""The columns of a box's entry, and their number. Level 0 is for a box that is not in the hash."""
_LEVELS = 17
_BUCKETS = 1 << 15
_FAR = 1e9


def empty_grid() -> tuple[Array, Array]:
    """The first box of each bucket, and the number of boxes at each level."""
    return np.full(_BUCKETS, -1, np.int64), np.zeros(_LEVELS, np.int64)


@kernel
def update_entries(heads: Array, counts: Array, entries: Array, boxes: Array, rows: Array) -> None:
    """Updates the entries of the boxes in `rows`. One that is empty or not finite is removed."""
    for row in rows:
        size = max(boxes[row, 3] - boxes[row, 0], boxes[row, 5] - boxes[row, 2])
        level, x, z = 0, 0, 0
        if 0 <= size < _FAR and abs(boxes[row, 0]) < _FAR and abs(boxes[row, 2]) < _FAR:
            level = 1
            while _cell_size(level) < size:
                level += 1
            x, z = _cell(boxes[row, 0], level), _cell(boxes[row, 2], level)
        old = entries[row]
        if old[LEVEL] == level and old[CELL_X] == x and old[CELL_Z] == z:
            continue
        if old[LEVEL]:
            counts[old[LEVEL]] -= 1
            if old[NEXT] >= 0:
                entries[old[NEXT], PREVIOUS] = old[PREVIOUS]
            if old[PREVIOUS] >= 0:
                entries[old[PREVIOUS], NEXT] = old[NEXT]
            else:
                heads[_bucket(old[LEVEL], old[CELL_X], old[CELL_Z])] = old[NEXT]
        old[LEVEL], old[CELL_X], old[CELL_Z] = level, x, z
        if level:
            counts[level] += 1
            bucket = _bucket(level, x, z)
            old[NEXT], old[PREVIOUS] = heads[bucket], -1
            if heads[bucket] >= 0:
                entries[heads[bucket], PREVIOUS] = row
            heads[bucket] = row


@kernel
def query_region(heads: Array, counts: Array, entries: Array, boxes: Array, region: Array, found: Array) -> int:
    """Lists the boxes that touch a region, and returns how many."""
    count = 0
    for level in range(1, _LEVELS):
        if not counts[level]:
            continue
        left, right = _cell(region[0], level) - 1, _cell(region[3], level) + 1
        back, front = _cell(region[2], level) - 1, _cell(region[5], level) + 1
        if (right - left) * (front - back) > len(entries) + 64:
            # A region this large has more cells than there are boxes.
            for row in range(len(entries)):
                if entries[row, LEVEL] == level and _touches(boxes, row, region):
                    found[count] = row
                    count += 1
            continue
        for x in range(left, right):
            for z in range(back, front):
                row = heads[_bucket(level, x, z)]
                while row >= 0:
                    here = entries[row, LEVEL] == level and entries[row, CELL_X] == x and entries[row, CELL_Z] == z
                    if here and _touches(boxes, row, region):
                        found[count] = row
                        count += 1
                    row = entries[row, NEXT]
    return count


@routine
def is_small(width: float, depth: float) -> bool:
    """Whether a box of that size is entered at the first level."""
    return (width < _cell_size(1)) & (depth < _cell_size(1))


@routine
def same_cell(old: float, new: float) -> bool:
    """Whether two coordinates share a cell at every level. A box that moves between them keeps its entry."""
    return bool(np.floor(old / _cell_size(1)) == np.floor(new / _cell_size(1)))


@routine
def _cell_size(level: int) -> int:
    return 1 << 2 * level


@routine
def _cell(at: float, level: int) -> int:
    return math.floor(min(max(at, -_FAR), _FAR) / _cell_size(level))


@routine
def _bucket(level: int, x: int, z: int) -> int:
    return (x * 7919 + z * 104729 + level * 1299709) & (_BUCKETS - 1)


@routine
def _touches(boxes: Array, row: int, region: Array) -> bool:
    touches = True
    for i in range(3):
        touches &= boxes[row, i] <= region[i + 3] and region[i] <= boxes[row, i + 3]
    return touches
