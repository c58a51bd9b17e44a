"""Covers the built blocks of a chunk with few boxes."""

from ecsworld.jit import routine
from ecsworld.maths import Array, Cell
from ecsworld.voxel.horizon.builds.box_merging import BLOCK, GROUNDED
from ecsworld.voxel.layout import AIR, SIZE

_DONE, _OPEN, _HIDDEN = range(3)
"""A cell is empty or in a box already; shows, and needs one; or has blocks all round, so any box may take it in."""


@routine
def list_boxes(built: Array, bottom: int, top: int, floors: Array, marks: Array, boxes: Array) -> int:
    """built is indexed [y, z, x], with a border of air. floors has the height of the ground, indexed [z, x]."""
    for y in range(bottom, top):
        for z in range(SIZE):
            for x in range(SIZE):
                marks[y, z, x] = _DONE if built[y + 1, z + 1, x + 1] == AIR else _mark_of(built, x + 1, y + 1, z + 1)
    count = 0
    for y in range(bottom, top):
        for z in range(SIZE):
            for x in range(SIZE):
                if marks[y, z, x] == _OPEN:
                    _grow(built, marks, (x, y, z), top, boxes[count])
                    _take(boxes[count], marks, floors)
                    count += 1
    return count


@routine
def _mark_of(built: Array, x: int, y: int, z: int) -> int:
    beside = built[y, z, x - 1] and built[y, z, x + 1] and built[y, z - 1, x] and built[y, z + 1, x]
    return _HIDDEN if beside and built[y - 1, z, x] and built[y + 1, z, x] else _OPEN


@routine
def _grow(built: Array, marks: Array, start: Cell, top: int, box: Array) -> None:
    x0, y0, z0 = start
    x1, y1, z1, block = x0 + 1, y0 + 1, z0 + 1, built[y0 + 1, z0 + 1, x0 + 1]
    while x1 < SIZE and _fits(built, marks, (x1, y0, z0), (x1 + 1, y1, z1), block):
        x1 += 1
    while z1 < SIZE and _fits(built, marks, (x0, y0, z1), (x1, y1, z1 + 1), block):
        z1 += 1
    while y1 < top and _fits(built, marks, (x0, y1, z0), (x1, y1 + 1, z1), block):
        y1 += 1
    box[0], box[1], box[2], box[3], box[4], box[5], box[BLOCK] = x0, y0, z0, x1, y1, z1, block


@routine
def _fits(built: Array, marks: Array, low: Cell, high: Cell, block: int) -> bool:
    for y in range(low[1], high[1]):
        for z in range(low[2], high[2]):
            for x in range(low[0], high[0]):
                if marks[y, z, x] == _DONE or (marks[y, z, x] == _OPEN and built[y + 1, z + 1, x + 1] != block):
                    return False
    return True


@routine
def _take(box: Array, marks: Array, floors: Array) -> None:
    resting = 0
    for z in range(box[2], box[5]):
        for x in range(box[0], box[3]):
            resting += 0 < floors[z, x] == box[1]
            for y in range(box[1], box[4]):
                marks[y, z, x] = _DONE
    # A bridge touches the ground only at its ends.
    box[GROUNDED] = 2 * resting > (box[3] - box[0]) * (box[5] - box[2])
