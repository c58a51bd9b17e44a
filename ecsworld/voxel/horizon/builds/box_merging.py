"""Merges built boxes into fewer that look the same from further off.

A box is a row of int32: a tile's BOX_FIELDS, and whether it stands on the ground.
"""

import numpy as np

from ecsworld.jit import kernel, routine, signed
from ecsworld.maths import Array
from ecsworld.voxel.horizon.tile import BOX_FIELDS

BLOCK, GROUNDED = BOX_FIELDS - 1, BOX_FIELDS
FIELDS = BOX_FIELDS + 1
NO_BOXES = np.zeros((0, FIELDS), np.int32)
_THINNEST_LAYER, _THICKEST_LAYER = 2, 16
"""A grid's cells are flatter than they are wide, which keeps stripes, roofs, and the air under a bridge."""
_AREAS = FIELDS
"""In a cell, after its box: the area that its parts show along x, y and z."""
_SIDE_LEAD, _TOP_BLOCK, _TOP_LEAD = range(_AREAS + 3, _AREAS + 6)
"""The votes for the block that shows most from the side, and from above."""
_CELL_FIELDS = _TOP_LEAD + 1


def merged(boxes: Array, grain: int, most: int) -> Array:
    """At most so many boxes. What lies in one cell of a grid becomes one box, and the cells are as fine as will do."""
    low, high = boxes[:, :3].min(axis=0).tolist(), boxes[:, 3:6].max(axis=0).tolist()
    layer = min(max(grain // 4, _THINNEST_LAYER), _THICKEST_LAYER)
    while True:
        sizes = grain, layer, grain
        x, y, z = (start // size for start, size in zip(low, sizes, strict=True))
        width, height, depth = ((end - 1) // size + 1 for end, size in zip(high, sizes, strict=True))
        slots = np.zeros((depth - z, width - x, height - y), np.int32)
        cells = np.empty((slots.size + 1, _CELL_FIELDS), np.int32)
        count = _merge(boxes, sizes, (x, y, z), slots, cells)
        if count <= most:
            return cells[:count, :FIELDS].copy()
        if layer < grain:
            layer *= 2
        else:
            grain *= 2


@kernel
def _merge(boxes: Array, sizes: tuple[int, int, int], first: tuple[int, int, int], slots: Array, cells: Array) -> int:
    """slots is indexed [z, x, y], and gets each cell's row in cells, or 0. The boxes end up at the start of cells."""
    used = 1
    for box in boxes:
        for z in range(box[2] // sizes[2], (box[5] - 1) // sizes[2] + 1):
            for x in range(box[0] // sizes[0], (box[3] - 1) // sizes[0] + 1):
                column = slots[z - first[2], x - first[0]]
                for y in range(box[1] // sizes[1], (box[4] - 1) // sizes[1] + 1):
                    if not column[y - first[1]]:
                        column[y - first[1]] = used
                        _clear(cells[used])
                        used += 1
                    _add_part(cells[column[y - first[1]]], box, (x * sizes[0], y * sizes[1], z * sizes[2]), sizes)
    for z in range(slots.shape[0]):
        for x in range(slots.shape[1]):
            _finish_column(slots[z, x], cells)
    _join_along(1, slots, cells)
    _join_along(0, slots, cells)
    _join_along(2, slots, cells)
    count = 0
    for row in range(1, used):
        if cells[row, BLOCK]:
            for field in range(FIELDS):
                cells[count, field] = cells[row, field]
            count += 1
    return count


@routine
def _clear(cell: Array) -> None:
    for field in range(_CELL_FIELDS):
        cell[field] = 1 << 30 if field < 3 else 0


@routine
def _add_part(cell: Array, box: Array, corner: tuple[int, int, int], sizes: tuple[int, int, int]) -> None:
    x0, y0, z0 = max(box[0], corner[0]), max(box[1], corner[1]), max(box[2], corner[2])
    x1, y1, z1 = min(box[3], corner[0] + sizes[0]), min(box[4], corner[1] + sizes[1]), min(box[5], corner[2] + sizes[2])
    cell[0], cell[1], cell[2] = min(cell[0], x0), min(cell[1], y0), min(cell[2], z0)
    cell[3], cell[4], cell[5] = max(cell[3], x1), max(cell[4], y1), max(cell[5], z1)
    cell[GROUNDED] |= box[GROUNDED] and y0 == box[1]
    dx, dy, dz = x1 - x0, y1 - y0, z1 - z0
    cell[_AREAS] += dy * dz
    cell[_AREAS + 1] += dx * dz
    cell[_AREAS + 2] += dx * dy
    _vote(cell, BLOCK, _SIDE_LEAD, box[BLOCK], dy * (dx + dz))
    # The higher part hides the lower, so a roof beats a floor.
    _vote(cell, _TOP_BLOCK, _TOP_LEAD, box[BLOCK], dx * dz * (y1 - corner[1]))


@routine
def _vote(cell: Array, winner: int, lead: int, block: int, weight: int) -> None:
    """Boyer and Moore's majority vote, with weights."""
    if cell[winner] == block:
        cell[lead] += weight
    elif weight > cell[lead]:
        cell[winner], cell[lead] = block, weight - cell[lead]
    else:
        cell[lead] -= weight


@routine
def _finish_column(column: Array, cells: Array) -> None:
    for y in range(len(column)):
        if column[y]:
            cell = cells[column[y]]
            if y + 1 == len(column) or not column[y + 1]:
                cell[BLOCK] = cell[_TOP_BLOCK]
            # Two poles at opposite corners must not become a solid block.
            _narrow(cell, 0)
            _narrow(cell, 2)


@routine
def _narrow(cell: Array, axis: int) -> None:
    """To the width at which it shows no more, from the side or from above, than its parts did."""
    other = 2 - axis
    width, height, depth = cell[axis + 3] - cell[axis], cell[4] - cell[1], cell[other + 3] - cell[other]
    spare = width - max(-(-signed(cell[_AREAS + other]) // height), -(-signed(cell[_AREAS + 1]) // depth))
    if spare > 0:
        cell[axis] += spare // 2
        cell[axis + 3] -= spare - spare // 2


@routine
def _join_along(axis: int, slots: Array, cells: Array) -> None:
    """Each cell's box takes in that of the cell before it, if together they make a box."""
    dx, dy, dz = int(axis == 0), int(axis == 1), int(axis == 2)
    for z in range(dz, slots.shape[0]):
        for x in range(dx, slots.shape[1]):
            for y in range(dy, slots.shape[2]):
                if slots[z, x, y] and slots[z - dz, x - dx, y - dy]:
                    _join(cells[slots[z - dz, x - dx, y - dy]], cells[slots[z, x, y]], axis)


@routine
def _join(before: Array, cell: Array, axis: int) -> None:
    if before[BLOCK] != cell[BLOCK] or before[axis + 3] != cell[axis]:
        return
    for other in range(3):
        if other != axis and (before[other] != cell[other] or before[other + 3] != cell[other + 3]):
            return
    if axis == 1 or before[GROUNDED] == cell[GROUNDED]:
        cell[axis], cell[GROUNDED], before[BLOCK] = before[axis], before[GROUNDED], 0
