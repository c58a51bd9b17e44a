"""Bodies that are near each other."""

import math

from ecsworld.collision.kernels.blocks import swept_box
from ecsworld.collision.kernels.crowd import CROWD, Crowd
from ecsworld.jit import routine
from ecsworld.physics.spatial_hash import find_boxes, update_entry
from ecsworld.physics.vectors import ZERO, Triple, flat_length, read, subtract, write

_PER_CELL = 20
"""The most neighbours that are looked at in a cell, so that a heap of bodies costs no more each than a crowd."""
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@routine
def place(crowd: Crowd, row: int, start: Triple, end: Triple) -> None:
    """Records that a body has gone from start to end."""
    low, high = swept_box(start, subtract(end, start), crowd.width[row], crowd.height[row])
    boxes = crowd.grid.boxes
    for i in range(3):
        boxes[row, i], boxes[row, i + 3] = low[i], high[i]
    write(crowd.feet, row, end)
    update_entry(crowd.grid, row)


@routine
def find_neighbours(crowd: Crowd, row: int, margin: float) -> int:
    """Lists in crowd.found the other members of the crowd that are beside a body, and returns how many."""
    feet, found, count = read(crowd.feet, row), crowd.found, 0
    low, high = swept_box(feet, ZERO, crowd.width[row] + 2 * margin, crowd.height[row])
    for n in range(find_boxes(crowd.grid, low, high, 1 << CROWD, _PER_CELL, found)):
        other = found[n]
        # One that stands on the other is not beside it.
        shared = min(high[1], crowd.feet[other, 1] + crowd.height[other]) - max(low[1], crowd.feet[other, 1])
        if other != row and shared > 0.25 * min(crowd.height[row], crowd.height[other]):
            found[count] = other
            count += 1
    return count


@routine
def way_apart(crowd: Crowd, row: int, other: int) -> tuple[Triple, float]:
    """The level direction from another body to this one, and their distance."""
    offset = subtract(read(crowd.feet, row), read(crowd.feet, other))
    distance = flat_length(offset)
    if distance > 1e-6:
        return (offset[0] / distance, 0.0, offset[2] / distance), distance
    # On the very same spot, each has a way of its own.
    return (math.cos(row * _GOLDEN_ANGLE), 0.0, math.sin(row * _GOLDEN_ANGLE)), 0.0
