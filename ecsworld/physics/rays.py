"""Rays through a grid of unit cells, and against boxes."""

import math
from collections.abc import Iterator, Sequence

from ecsworld.maths import Cell
from ecsworld.physics.sweep import Box


def intersect_box(origin: Sequence[float], direction: Sequence[float], box: Box) -> tuple[float, float, int] | None:
    """The distances at which a ray enters and leaves a box, and the axis that it enters by.

    The first is negative if the ray starts inside.
    """
    enter, leave, entry_axis = -math.inf, math.inf, 0
    for axis in range(3):
        low, high = box[axis] - origin[axis], box[axis + 3] - origin[axis]
        if direction[axis]:
            first, last = sorted((low / direction[axis], high / direction[axis]))
            if first > enter:
                enter, entry_axis = first, axis
            leave = min(leave, last)
        elif not low <= 0 < high:
            return None
    return (enter, leave, entry_axis) if enter <= leave and leave > 0 else None


def cells_along(origin: Sequence[float], direction: Sequence[float], start: float, end: float) -> Iterator[Cell]:
    """The cells that a ray passes between two distances, in order (Amanatides and Woo, 1987)."""
    cell = [math.floor(origin[axis] + direction[axis] * start) for axis in range(3)]

    def leaving(axis: int) -> float:
        if not direction[axis]:
            return math.inf
        return (cell[axis] + (direction[axis] > 0) - origin[axis]) / direction[axis]

    leaves = [leaving(axis) for axis in range(3)]
    while True:
        yield cell[0], cell[1], cell[2]
        nearest = min(leaves)
        if nearest > end:
            return
        axis = leaves.index(nearest)
        cell[axis] += 1 if direction[axis] > 0 else -1
        leaves[axis] = leaving(axis)
