"""Gets a body out of meshes that have moved into it, or have appeared where it is."""

import math
from collections.abc import Callable

from ecsworld.maths import Vec3
from ecsworld.physics.shapes import Contact
from ecsworld.physics.space import UP, WALKABLE, Space

_PUSHES = 6
_LEVEL = [Vec3(math.cos(n * math.tau / 8), 0, math.sin(n * math.tau / 8)) for n in (0, 2, 4, 6, 1, 3, 5, 7)]
_DISTANCES = (0.1, 0.2, 0.35, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.5, 7.0, 11.0, 18.0, 32.0)
FURTHEST = _DISTANCES[-1]


def push_out(space: Space, feet: Vec3, overlap: Contact) -> Vec3 | None:
    """By the shortest way out of one triangle after another. None if that does not free it."""
    for _ in range(_PUSHES):
        normal, depth = overlap.normal, -overlap.part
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


def nearest_room(others: Space, feet: Vec3, is_free: Callable[[Vec3], bool]) -> Vec3 | None:
    """A free place in a straight line, upwards or level. others is all that it may not pass through on the way."""
    reached = [(way, feet) for way in (UP, *_LEVEL)]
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
