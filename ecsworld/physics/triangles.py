"""A ray or a body against one triangle. Either face counts, so winding does not matter.

A body collides with triangles as an upright eight-sided prism that fits its box. The box itself would be two fifths
wider across a doorway that is turned by 45 degrees. Corners are relative to the ray's origin or the prism's middle.
"""

import math

from ecsworld.jit import routine
from ecsworld.physics.vectors import Triple, cross, dot, scaled, subtract

SLOP = 1e-4
"""Shapes that overlap by less than this only touch. It hides the seams that 32-bit vertices leave in a floor."""
MISS = math.inf
_SEAM = 1e-9
_DIAGONAL = math.sqrt(0.5)
_HALF_SIDE = math.sqrt(2) - 1
_SIDES = ((1.0, 0.0, 0.0), (0.0, 0.0, 1.0), (_DIAGONAL, 0.0, _DIAGONAL), (_DIAGONAL, 0.0, -_DIAGONAL))
_DIRECTIONS = ((0.0, 1.0, 0.0), *_SIDES)
"""Of the prism's edges, and also of its faces' normals."""


@routine
def intersect_ray(a: Triple, b: Triple, c: Triple, face: Triple, motion: Triple) -> float:
    """The fraction of the motion at which a ray from the origin hits the triangle. face is its unnormalised normal."""
    closing = dot(face, motion)
    if closing == 0:
        return MISS
    fraction = dot(face, a) / closing
    point = scaled(motion, fraction)
    a, b, c = subtract(a, point), subtract(b, point), subtract(c, point)
    least = min(dot(cross(a, b), face), min(dot(cross(b, c), face), dot(cross(c, a), face)))
    return fraction if fraction >= 0 and least >= -_SEAM * dot(face, face) else MISS


@routine
def sweep_prism(
    a: Triple, b: Triple, c: Triple, face: Triple, motion: Triple, radius: float, half_height: float
) -> tuple[float, Triple]:
    """The fraction of the motion at which the prism hits the triangle, and the normal there, by separating axes.

    If they overlap from the start, it returns minus the penetration depth, and the direction out.
    """
    enter, leave, normal = -math.inf, 1.0, face
    depth, way_out = math.inf, face
    edges = subtract(b, a), subtract(c, b), subtract(a, c)
    for number in range(21):
        if number == 0:
            axis = face
        elif number < 6:
            axis = _DIRECTIONS[number - 1]
        else:
            axis = cross(edges[number % 3], _DIRECTIONS[number // 3 - 2])
        length = math.sqrt(dot(axis, axis))
        if number and length < _SEAM:
            continue
        axis = scaled(axis, 1 / length)
        x, z = abs(axis[0]), abs(axis[2])
        reach = radius * (max(x, z) + _HALF_SIDE * min(x, z)) + half_height * abs(axis[1])
        along_a, along_b, along_c = dot(axis, a), dot(axis, b), dot(axis, c)
        for side in (1.0, -1.0):
            gap = -max(side * along_a, max(side * along_b, side * along_c)) - reach
            closing = -side * dot(axis, motion)
            last_gap = gap - closing
            if gap > -SLOP:
                if last_gap > -SLOP / 2 or (closing < 1e-12 and last_gap > -SLOP):
                    return MISS, face
                if gap / closing > enter + _SEAM:
                    enter, normal = gap / closing, scaled(axis, side)
                continue
            if last_gap > -SLOP:
                leave = min(leave, (gap + SLOP) / closing)
            if -gap < depth:
                depth, way_out = -gap, scaled(axis, side)
    if enter == -math.inf:
        return -depth, way_out
    return max(enter, 0.0) if enter < leave else MISS, normal
