"""Finds room for a body that is inside blocks."""

import math

import numpy as np

from ecsworld.maths import Array, Vec3
from ecsworld.physics.sweep import SKIN, Obstacles, Y, overlaps, standing_box

_SEARCH = 4.0
"""How far a body in blocks looks for room, before it goes straight up."""
_SEARCH_DOWN = 1.0
"""How far down it looks: less than would take a player through a floor."""
_SAFE_DROP, _UNSAFE_COST = 1.5, 3.0
"""A place with no ground this near below it has its distance multiplied by the cost."""
_TRIES = 48
"""How many of the nearest places are tested for a way there."""


def push_out_of_boxes(obstacles: Obstacles, feet: Vec3, width: float, height: float) -> Vec3:
    """The nearest place where a body overlaps no box, or failing that the first one straight above.

    A place that it can slide to, through only the boxes that it is in, comes before one beyond a wall.
    """
    box = standing_box(tuple(feet), width, height)
    region = [side + (_SEARCH if i >= 3 else -_SEARCH) for i, side in enumerate(box)]
    # Each obstacle, grown by the body, is where the feet cannot be. The nearest free place lies on their faces.
    barred = np.array(obstacles(region), float).reshape(-1, 6)
    barred += -width / 2, -height, -width / 2, width / 2, 0, width / 2
    axes = []
    for axis in range(3):
        places = np.unique(np.append(barred[:, axis::3], feet[axis]))
        moves = places - feet[axis]
        axes.append(places[(moves >= -(_SEARCH_DOWN if axis == Y else _SEARCH)) & (moves <= _SEARCH)])
    x, y, z = np.meshgrid(*axes, indexing="ij", sparse=True)
    costs = np.sqrt((x - feet.x) ** 2 + (y - feet.y) ** 2 + (z - feet.z) ** 2)
    holding = ((barred[:, :3] + SKIN < tuple(feet)) & (tuple(feet) < barred[:, 3:] - SKIN)).all(axis=1)
    unsafe = ~_covered(axes, barred + np.array((0, 0, 0, 0, _SAFE_DROP, 0)))
    if (barred[holding, Y] + height > feet.y + SKIN).all():
        # Its feet are free, as under a hatch that has closed on its head, so it is over that drop already.
        unsafe &= (x != feet.x) | (z != feet.z) | (y > feet.y)
    costs[unsafe] *= _UNSAFE_COST
    costs[_covered(axes, barred)] = math.inf
    if len(free := np.flatnonzero(costs < math.inf)):
        best = np.unravel_index(free[costs.ravel()[free].argsort(kind="stable")[:_TRIES]], costs.shape)
        ends = np.column_stack([places[n] for places, n in zip(axes, best, strict=True)])
        return Vec3(*ends[_crosses(np.array(feet), ends, barred[~holding]).argmin()].tolist())
    while tops := [other[Y + 3] for other in obstacles(box) if overlaps(box, other)]:
        box = standing_box((feet.x, max(tops), feet.z), width, height)
    return Vec3(feet.x, box[Y], feet.z)


def _crosses(start: Array, ends: Array, boxes: Array) -> Array:
    """Which of the straight ways from start go through any box."""
    lows, highs = boxes[:, :3] + SKIN - start, boxes[:, 3:] - SKIN - start
    ways = ends - start
    near = ((lows < ways.max(axis=0, initial=0)) & (highs > ways.min(axis=0, initial=0))).all(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        one, other = lows[near] / ways[:, None], highs[near] / ways[:, None]
    enter, leave = np.minimum(one, other).max(axis=2, initial=0), np.maximum(one, other).min(axis=2, initial=1)
    crosses: Array = np.any(enter < leave, axis=1)
    return crosses


def _covered(axes: list[Array], boxes: Array) -> Array:
    """Which points of a grid are inside any box. axes gives the grid's rising coordinates."""
    starts = np.transpose([places.searchsorted(boxes[:, axis] + SKIN, "right") for axis, places in enumerate(axes)])
    ends = np.transpose([places.searchsorted(boxes[:, axis + 3] - SKIN) for axis, places in enumerate(axes)])
    covered = np.zeros([len(places) for places in axes], bool)
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        covered[tuple(map(slice, start, end))] = True
    return covered
