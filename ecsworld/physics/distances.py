"""The distance from a point to the nearest triangle of a transformed BVH."""

import math

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.physics.tracing import entry_fraction, world_point
from ecsworld.physics.triangles import MISS
from ecsworld.physics.vectors import ZERO, Triple, add_scaled, cross, dot, length, subtract


@kernel
def nearest_distance(
    boxes: Array, links: Array, points: Array, triangles: Array, root: int, matrix: Array, stack: Array, point: Triple,
    reach: float,
) -> float:  # fmt: skip
    """MISS if there is none within reach."""
    stack[0], waiting, best = root, 1, MISS
    while waiting:
        waiting -= 1
        node, half = stack[waiting], min(best, reach)
        if entry_fraction(boxes, node, matrix, point, ZERO, (half, half, half)) == MISS:
            continue
        first, size = links[node, 0], links[node, 1]
        if size == 0:
            stack[waiting], stack[waiting + 1] = first, first + 1
            waiting += 2
        for t in range(first, first + size):
            a = world_point(points, triangles[t, 0], matrix, point)
            b = world_point(points, triangles[t, 1], matrix, point)
            best = min(best, _to_triangle(a, b, world_point(points, triangles[t, 2], matrix, point)))
    return best if best <= reach else MISS


@routine
def _to_triangle(a: Triple, b: Triple, c: Triple) -> float:
    """From the origin. A triangle with no area is not solid."""
    face = cross(subtract(b, a), subtract(c, a))
    if not 1e-28 < dot(face, face) < MISS:
        return MISS
    if min(dot(cross(a, b), face), min(dot(cross(b, c), face), dot(cross(c, a), face))) >= 0:
        return abs(dot(a, face)) / math.sqrt(dot(face, face))
    return min(_to_segment(a, b), min(_to_segment(b, c), _to_segment(c, a)))


@routine
def _to_segment(a: Triple, b: Triple) -> float:
    side = subtract(b, a)
    return length(add_scaled(a, side, min(max(-dot(a, side) / dot(side, side), 0.0), 1.0)))
