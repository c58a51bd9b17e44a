"""Closes the links between a chunk's points that triangles cross.

Positions are in points: point n is at n. links is indexed [y, z, x, axis, layer], by cell. A bit is set if the way from
that point to the next along the axis is closed.
"""

import math
from typing import TypeAlias

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.voxel.walls.layout import POINTS

GROWTH = 0.49
"""Each triangle is grown in its plane by this many points, which seals the gaps between the pieces of a kit."""
_EDGE_ON = 1e-6

_Triple: TypeAlias = tuple[float, float, float]


@kernel
def trace_triangles(vertices: Array, triangles: Array, links: Array) -> None:
    for n in range(len(triangles)):
        for axis in range(3):
            u, v = (axis + 1) % 3, (axis + 2) % 3
            i, j, k = triangles[n, 0], triangles[n, 1], triangles[n, 2]
            us = vertices[i, u], vertices[j, u], vertices[k, u]
            vs = vertices[i, v], vertices[j, v], vertices[k, v]
            _trace(us, vs, (vertices[i, axis], vertices[j, axis], vertices[k, axis]), axis, links)


@routine
def _trace(us: _Triple, vs: _Triple, ws: _Triple, axis: int, links: Array) -> None:
    """Closes the links along one axis, w. u and v are the two axes after it."""
    sizes = links.shape[2] * POINTS, links.shape[0] * POINTS, links.shape[1] * POINTS
    first_u, end_u = _points_over(us, sizes[(axis + 1) % 3])
    first_v, end_v = _points_over(vs, sizes[(axis + 2) % 3])
    if first_u >= end_u or first_v >= end_v:
        return
    u1, v1, w1, u2, v2, w2 = us[1] - us[0], vs[1] - vs[0], ws[1] - ws[0], us[2] - us[0], vs[2] - vs[0], ws[2] - ws[0]
    facing = u1 * v2 - u2 * v1
    area = _length(v1 * w2 - v2 * w1, w1 * u2 - w2 * u1, facing)
    if not abs(facing) > _EDGE_ON * area:
        return
    # The barycentric coordinate of a place that is GROWTH beyond each edge.
    scale = -GROWTH / area
    least_0, least_1 = scale * _length(u2 - u1, v2 - v1, w2 - w1), scale * _length(u2, v2, w2)
    least_2 = scale * _length(u1, v1, w1)
    low, high = _extent(ws)
    low, high = max(low, 0.0), min(high, sizes[axis] - 1.0)
    for u in range(first_u, end_u):
        for v in range(first_v, end_v):
            share_1 = ((u - us[0]) * v2 - (v - vs[0]) * u2) / facing
            share_2 = ((v - vs[0]) * u1 - (u - us[0]) * v1) / facing
            depth = ws[0] + share_1 * w1 + share_2 * w2
            if share_1 >= least_1 and share_2 >= least_2 and 1 - share_1 - share_2 >= least_0 and low <= depth <= high:
                w = int(depth)
                x, y, z = (w, u, v) if axis == 0 else (v, w, u) if axis == 1 else (u, v, w)
                links[y >> 3, z >> 3, x >> 3, axis, y & 7] |= 1 << ((z & 7) * POINTS + (x & 7))


@routine
def _extent(values: _Triple) -> tuple[float, float]:
    return min(values[0], values[1], values[2]) - GROWTH, max(values[0], values[1], values[2]) + GROWTH


@routine
def _points_over(values: _Triple, size: int) -> tuple[int, int]:
    low, high = _extent(values)
    return math.ceil(min(max(low, 0.0), size + 0.0)), math.floor(max(min(high, size - 1.0), -1.0)) + 1


@routine
def _length(x: float, y: float, z: float) -> float:
    return math.sqrt(x * x + y * y + z * z)
