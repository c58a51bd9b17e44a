"""The kernel that updates the world matrices and bounds in the PrimitiveTable."""

import numpy as np

from ecsworld.jit import kernel
from ecsworld.maths import Array
from ecsworld.physics.matrices import MOVED, grow_box, premultiply


@kernel
def update_bounds(
    transform_matrices: Array,
    transform_states: Array,
    transform_rows: Array,
    dirty: Array,
    offsets: Array,
    local_boxes: Array,
    matrices: Array,
    boxes: Array,
    first: int,
    end: int,
    updated: Array,
) -> int:
    """Updates the rows that are dirty or whose Transform moved. Lists them in updated, and returns how many."""
    count = 0
    for row in range(first, end):
        transform = transform_rows[row]
        if transform < 0 or not (dirty[row] or transform_states[transform] == MOVED):
            continue
        matrix, box = matrices[row], boxes[row]
        for i in range(16):
            matrix[i >> 2, i & 3] = offsets[row, i >> 2, i & 3]
        premultiply(transform_matrices[transform], matrix)
        box[:3], box[3:] = np.inf, -np.inf
        grow_box(box, matrix, local_boxes[row], 0.0)
        dirty[row], updated[count] = False, row
        count += 1
    return count
