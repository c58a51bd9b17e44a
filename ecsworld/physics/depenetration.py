"""Moves a body out of blocks, and out of meshes that have moved or appeared inside it."""

import math
from collections.abc import Callable

import numpy as np

from ecsworld.maths import Array, Vec3
from ecsworld.physics.shapes import Contact
from ecsworld.physics.space import UP, WALKABLE, CollisionSpace
from ecsworld.physics.sweep import SKIN, Obstacles, Y, overlaps, standing_box

_MAX_PUSHES = 6
_HORIZONTAL = [Vec3(math.cos(n * math.tau / 8), 0, math.sin(n * math.tau / 8)) for n in (0, 2, 4, 6, 1, 3, 5, 7)]
_DISTANCES = (0.1, 0.2, 0.35, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.5, 7.0, 11.0, 18.0, 32.0)
MAX_ESCAPE_DISTANCE = _DISTANCES[-1]
_SEARCH = 4.0
"""How far a body in blocks looks for room, before it goes straight up."""
_SEARCH_DOWN = 1.0
"""How far down it looks: less than would take a player through a floor."""
_SAFE_DROP, _UNSAFE_COST = 1.5, 3.0
"""A place with no ground this near below it has its distance multiplied by the cost."""


def push_out(space: CollisionSpace, feet: Vec3, overlap: Contact) -> Vec3 | None:
    """Pushes the body out of one triangle after another, by the shortest way. None if that does not free it."""
    for _ in range(_MAX_PUSHES):
        normal, depth = overlap.normal, -overlap.fraction
        flat = math.hypot(normal.x, normal.z)
        # Straight up from a floor and straight out from a wall, so that it neither creeps nor is pressed down.
        if normal.y >= WALKABLE:
            push = UP * (depth / normal.y)
        elif flat > 0.3:
            push = Vec3(normal.x, 0, normal.z) * (depth / flat**2)
        else:
            push = normal * depth
        feet, _ = space.cast(feet, push)
        if (deepest := space.overlap(feet)) is None:
            return feet
        overlap = deepest
    return None


def nearest_free_position(others: CollisionSpace, feet: Vec3, is_free: Callable[[Vec3], bool]) -> Vec3 | None:
    """A free place in a straight line, upwards or level. The line may not pass through `others`."""
    reached = [(way, feet) for way in (UP, *_HORIZONTAL)]
    for distance in _DISTANCES:
        open_ways = []
        for way, last in reached:
            end, contact = others.cast(last, feet + way * distance - last)
            if is_free(end):
                return end
            if contact is None:
                open_ways.append((way, end))
        reached = open_ways
    return None


def push_out_of_boxes(obstacles: Obstacles, feet: Vec3, width: float, height: float) -> Vec3:
    """The nearest place where a body overlaps no box, or failing that the first one straight above."""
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
    costs[~_covered(axes, barred + np.array((0, 0, 0, 0, _SAFE_DROP, 0)))] *= _UNSAFE_COST
    costs[_covered(axes, barred)] = math.inf
    if costs.min() < math.inf:
        best = np.unravel_index(costs.argmin(), costs.shape)
        return Vec3(*(places.item(n) for places, n in zip(axes, best, strict=True)))
    while tops := [other[Y + 3] for other in obstacles(box) if overlaps(box, other)]:
        box = standing_box((feet.x, max(tops), feet.z), width, height)
    return Vec3(feet.x, box[Y], feet.z)


def _covered(axes: list[Array], boxes: Array) -> Array:
    """Which points of a grid are inside any box. axes gives the grid's rising coordinates."""
    starts = np.transpose([places.searchsorted(boxes[:, axis] + SKIN, "right") for axis, places in enumerate(axes)])
    ends = np.transpose([places.searchsorted(boxes[:, axis + 3] - SKIN) for axis, places in enumerate(axes)])
    covered = np.zeros([len(places) for places in axes], bool)
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        covered[tuple(map(slice, start, end))] = True
    return covered
