"""Traces a ray or a body through transformed BVHs.

Boxes and triangles are taken to the world, not the ray to the model. So no matrix is inverted, and one that
mirrors, shears or flattens is as good as any other.
"""

import math

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.physics.matrices import determinant
from ecsworld.physics.triangles import MISS, SLOP, intersect_ray, sweep_prism
from ecsworld.physics.vectors import Triple, cross, dot, scaled, subtract

RAY, FRONT_RAY, SWEEP, OVERLAP, ANY_OVERLAP = range(5)
"""FRONT_RAY passes through the backs of triangles. SWEEP ignores those that it starts in.

OVERLAP finds the deepest, and ANY_OVERLAP stops at the first.
"""
_MAX_OVERLAPS = 64
"""A body that is buried in a dense mesh need not measure all of it."""


@kernel
def trace(
    boxes: Array,
    links: Array,
    points: Array,
    triangles: Array,
    roots: Array,
    matrices: Array,
    stack: Array,
    mode: int,
    start: Triple,
    motion: Triple,
    radius: float,
    half_height: float,
    best: float,
) -> tuple[int, int, float, Triple, bool]:
    """The first contact that comes sooner than best, a fraction of the motion; for OVERLAP, minus the greatest depth.

    Returns its index in roots (or -1), its triangle, that number, the normal, and whether a ray hit a back face.
    """
    found, triangle, normal, back_face = -1, -1, motion, False
    for which in range(len(roots)):
        hit = trace_tree(
            boxes, links, points, triangles, roots[which], matrices[which], stack, mode, start, motion, radius,
            half_height, best,
        )  # fmt: skip
        if hit[0] >= 0:
            found, (triangle, best, normal, back_face) = which, hit
    return found, triangle, best, normal, back_face


@routine
def trace_tree(
    boxes: Array,
    links: Array,
    points: Array,
    triangles: Array,
    root: int,
    matrix: Array,
    stack: Array,
    mode: int,
    start: Triple,
    motion: Triple,
    radius: float,
    half_height: float,
    best: float,
) -> tuple[int, float, Triple, bool]:
    """trace, for one tree. The triangle is -1 if none is hit."""
    triangle, normal, back_face, overlaps = -1, motion, False, 0
    # A triangle is hit only if it gets this far into the prism, so a floor is skipped while walking along it.
    inset = SLOP / 4 if mode >= SWEEP else -1e-7
    half = radius - inset, half_height - inset, radius - inset
    handedness = determinant(matrix)
    stack[0], waiting = root, 1
    while waiting and overlaps < (1 if mode == ANY_OVERLAP else _MAX_OVERLAPS):
        waiting -= 1
        node = stack[waiting]
        if entry_fraction(boxes, node, matrix, start, motion, half) > max(best, 0.0):
            continue
        first, size = links[node, 0], links[node, 1]
        if size == 0:
            to_first = entry_fraction(boxes, first, matrix, start, motion, half)
            swap = to_first < entry_fraction(boxes, first + 1, matrix, start, motion, half)
            stack[waiting], stack[waiting + 1] = first + swap, first + 1 - swap
            waiting += 2
        for t in range(first, first + size):
            a = world_point(points, triangles[t, 0], matrix, start)
            b = world_point(points, triangles[t, 1], matrix, start)
            c = world_point(points, triangles[t, 2], matrix, start)
            face = cross(subtract(b, a), subtract(c, a))
            if not 1e-28 < dot(face, face) < MISS:
                continue
            back = dot(face, motion) * handedness > 0
            if mode >= SWEEP:
                fraction, way = sweep_prism(a, b, c, face, motion, radius, half_height)
                if (fraction < 0) != (mode >= OVERLAP):
                    continue
                overlaps += fraction < 0
            elif back and mode == FRONT_RAY:
                continue
            else:
                fraction = intersect_ray(a, b, c, face, motion)
                way = scaled(face, -math.copysign(1.0, dot(face, motion)) / math.sqrt(dot(face, face)))
            if fraction < best:
                triangle, best, normal, back_face = t, fraction, way, back
    return triangle, best, normal, back_face


@routine
def world_point(points: Array, index: int, m: Array, start: Triple) -> Triple:
    """Relative to start."""
    x, y, z = points[index, 0], points[index, 1], points[index, 2]
    return (
        m[0, 0] * x + m[0, 1] * y + m[0, 2] * z + (m[0, 3] - start[0]),
        m[1, 0] * x + m[1, 1] * y + m[1, 2] * z + (m[1, 3] - start[1]),
        m[2, 0] * x + m[2, 1] * y + m[2, 2] * z + (m[2, 3] - start[2]),
    )


@routine
def entry_fraction(boxes: Array, node: int, matrix: Array, start: Triple, motion: Triple, half: Triple) -> float:
    """The fraction of the motion after which a box of this half size reaches a node."""
    enter, leave = 0.0, 1.0
    for i in range(3):
        low = high = matrix[i, 3] - start[i]
        for j in range(3):
            one, other = matrix[i, j] * boxes[node, j], matrix[i, j] * boxes[node, j + 3]
            low, high = low + min(one, other), high + max(one, other)
        low, high = low - half[i], high + half[i]
        if motion[i] != 0:
            one, other = low / motion[i], high / motion[i]
            enter, leave = max(enter, min(one, other)), min(leave, max(one, other))
        elif low > 0 or high < 0:
            return MISS
    return enter if enter <= leave else MISS
