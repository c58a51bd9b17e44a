"""A hierarchical spatial hash: finds the boxes in a region, at a cost that does not depend on those far from it.

A box is entered once, by its low x and z, at the first level whose cells are as large as it is. Cells share a
fixed number of buckets, each a linked list, so moving a box allocates nothing. Each box is in one of a few layers,
and a query pays nothing for the layers that it leaves out.
"""

import math
from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.jit_pointers import by_reference
from ecsworld.maths import Array
from ecsworld.physics.vectors import Triple

LEVEL, CELL_X, CELL_Z, NEXT, PREVIOUS, LAYER, ENTRY_FIELDS = range(7)
"""The columns of a box's entry, and their number. The caller sets LAYER.

LEVEL counts on through the layers, and is 0 for a box that is not in the hash.
"""
LAYERS = 3
ALL_LAYERS = (1 << LAYERS) - 1
NO_LIMIT = 1 << 62
_LEVELS = 18
_BUCKETS = 1 << 15
_FAR = 1e9


class SpatialHash(NamedTuple):
    heads: Array
    counts: Array
    entries: Array
    boxes: Array
    scale: float = 1.0
    """The smallest cells are 4 / scale wide."""


def empty_grid() -> tuple[Array, Array]:
    """The first box of each bucket, and the number of boxes at each level."""
    return np.full(_BUCKETS, -1, np.int64), np.zeros(LAYERS * _LEVELS, np.int64)


def update_entries(heads: Array, counts: Array, entries: Array, boxes: Array, rows: Array, scale: float = 1.0) -> None:
    _update_rows(SpatialHash(heads, counts, entries, boxes, scale), rows)


def query_region(
    heads: Array, counts: Array, entries: Array, boxes: Array, region: Array, found: Array, scale: float = 1.0
) -> int:
    """Lists the boxes that touch a region, and returns how many."""
    return _query(SpatialHash(heads, counts, entries, boxes, scale), region, found)


@kernel
def _update_rows(grid: SpatialHash, rows: Array) -> None:
    reference = by_reference(grid)
    for row in rows:
        update_entry(reference, row)


@kernel
def _query(grid: SpatialHash, region: Array, found: Array) -> int:
    low, high = (region[0], region[1], region[2]), (region[3], region[4], region[5])
    return find_boxes(by_reference(grid), low, high, ALL_LAYERS, NO_LIMIT, found)


@routine
def update_entry(grid: SpatialHash, row: int) -> None:
    """Call it when a box has changed. One that is empty or not finite is removed."""
    boxes, entries, heads = grid.boxes, grid.entries, grid.heads
    size = max(boxes[row, 3] - boxes[row, 0], boxes[row, 5] - boxes[row, 2])
    level, x, z, old = 0, 0, 0, entries[row]
    if 0 <= size < _FAR and abs(boxes[row, 0]) < _FAR and abs(boxes[row, 2]) < _FAR:
        level = 1
        while _cell_size(level) < size * grid.scale:
            level += 1
        x, z = _cell(boxes[row, 0], grid.scale, level), _cell(boxes[row, 2], grid.scale, level)
        level += old[LAYER] * _LEVELS
    if old[LEVEL] == level and old[CELL_X] == x and old[CELL_Z] == z:
        return
    if old[LEVEL]:
        grid.counts[old[LEVEL]] -= 1
        if old[NEXT] >= 0:
            entries[old[NEXT], PREVIOUS] = old[PREVIOUS]
        if old[PREVIOUS] >= 0:
            entries[old[PREVIOUS], NEXT] = old[NEXT]
        else:
            heads[_bucket(old[LEVEL], old[CELL_X], old[CELL_Z])] = old[NEXT]
    old[LEVEL], old[CELL_X], old[CELL_Z] = level, x, z
    if level:
        grid.counts[level] += 1
        bucket = _bucket(level, x, z)
        old[NEXT], old[PREVIOUS] = heads[bucket], -1
        if heads[bucket] >= 0:
            entries[heads[bucket], PREVIOUS] = row
        heads[bucket] = row


@routine
def find_boxes(grid: SpatialHash, low: Triple, high: Triple, layers: int, per_cell: int, found: Array) -> int:
    """query_region, for the layers in a bit mask. It looks at no more than per_cell boxes of a cell."""
    boxes, entries, heads, counts, count = grid.boxes, grid.entries, grid.heads, grid.counts, 0
    for layer in range(LAYERS):
        for size in range(1, _LEVELS * (layers >> layer & 1)):
            level = layer * _LEVELS + size
            if not counts[level]:
                continue
            left, right = _cell(low[0], grid.scale, size) - 1, _cell(high[0], grid.scale, size) + 1
            back, front = _cell(low[2], grid.scale, size) - 1, _cell(high[2], grid.scale, size) + 1
            if (right - left) * (front - back) > len(entries) + 64:
                # A region this large has more cells than there are boxes.
                for row in range(len(entries)):
                    if entries[row, LEVEL] == level and touches(boxes, row, low, high):
                        found[count] = row
                        count += 1
                continue
            for x in range(left, right):
                for z in range(back, front):
                    row, seen = heads[_bucket(level, x, z)], 0
                    while row >= 0 and seen < per_cell:
                        if entries[row, LEVEL] == level and entries[row, CELL_X] == x and entries[row, CELL_Z] == z:
                            seen += 1
                            if touches(boxes, row, low, high):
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
def _cell(at: float, scale: float, level: int) -> int:
    return math.floor(min(max(at * scale, -_FAR), _FAR)) >> 2 * level


@routine
def _bucket(level: int, x: int, z: int) -> int:
    return (x * 7919 + z * 104729 + level * 1299709) & (_BUCKETS - 1)


@routine
def touches(boxes: Array, row: int, low: Triple, high: Triple) -> bool:
    inside = True
    for i in range(3):
        inside &= (boxes[row, i] <= high[i]) & (low[i] <= boxes[row, i + 3])
    return inside
