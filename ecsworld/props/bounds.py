"""The kernel that updates the world matrices and bounds in the PrimitiveTable."""

from ecsworld.jit import kernel, routine, unsigned
from ecsworld.maths import Array
from ecsworld.physics.matrices import SHIFTED, TURNED
from ecsworld.physics.spatial_hash import is_small, same_cell


@kernel
def update_bounds(
    transform_bases: Array,
    transform_origins: Array,
    transform_states: Array,
    transform_rows: Array,
    dirty: Array,
    offsets: Array,
    local_boxes: Array,
    bases: Array,
    relative: Array,
    origins: Array,
    boxes: Array,
    moved: Array,
    stamps: Array,
    stamp: int,
    first: int,
    end: int,
    rehash: Array,
) -> tuple[bool, int]:
    """Updates the rows that are dirty or whose Transform moved, and lists those that may have changed their cell.

    Returns whether it updated any, and how many it listed.
    """
    updated, count = False, 0
    for row in range(unsigned(first), unsigned(end)):
        if transform_rows[row] < 0:
            continue
        transform = unsigned(transform_rows[row])
        state = transform_states[transform] | TURNED * dirty[row]
        if not state:
            continue
        was_small = is_small(boxes[row, 3] - boxes[row, 0], boxes[row, 5] - boxes[row, 2])
        if state & TURNED:
            _turn(transform_bases[transform], offsets[row], local_boxes[row], bases[row], relative[row])
            dirty[row] = False
        x, y, z = transform_origins[transform, 0], transform_origins[transform, 1], transform_origins[transform, 2]
        old_x, old_z, at = boxes[row, 0], boxes[row, 2], relative[row]
        left, back = x + at[3], z + at[5]
        origin, box = (x + at[0], y + at[1], z + at[2]), (left, y + at[4], back, x + at[6], y + at[7], z + at[8])
        origins[row, 0], origins[row, 1], origins[row, 2] = origin
        boxes[row, 0], boxes[row, 1], boxes[row, 2], boxes[row, 3], boxes[row, 4], boxes[row, 5] = box
        moved[row] |= state
        stamps[row], updated = stamp, True
        rehash[count] = row
        same_size = state == SHIFTED or (was_small & is_small(at[6] - at[3], at[8] - at[5]))
        count += not (same_size & same_cell(old_x, left) & same_cell(old_z, back))
    return updated, count


@routine
def _turn(turn: Array, offset: Array, box: Array, basis: Array, relative: Array) -> None:
    middle = (box[0] + box[3]) / 2, (box[1] + box[4]) / 2, (box[2] + box[5]) / 2
    half = (box[3] - box[0]) / 2, (box[4] - box[1]) / 2, (box[5] - box[2]) / 2
    for i in range(3):
        x, y, z = turn[i, 0], turn[i, 1], turn[i, 2]
        a = x * offset[0, 0] + y * offset[1, 0] + z * offset[2, 0]
        b = x * offset[0, 1] + y * offset[1, 1] + z * offset[2, 1]
        c = x * offset[0, 2] + y * offset[1, 2] + z * offset[2, 2]
        origin = x * offset[0, 3] + y * offset[1, 3] + z * offset[2, 3]
        centre = origin + a * middle[0] + b * middle[1] + c * middle[2]
        reach = abs(a) * half[0] + abs(b) * half[1] + abs(c) * half[2]
        basis[i, 0], basis[i, 1], basis[i, 2] = a, b, c
        relative[i], relative[i + 3], relative[i + 6] = origin, centre - reach, centre + reach
