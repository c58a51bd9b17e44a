"""The top of a mesh over one chunk, seen from above."""

import numpy as np

from ecsworld.gltf.model import Geometry
from ecsworld.maths import Array
from ecsworld.precipitation.block_tops import NO_TOP, TEXELS, TILE

SIDE = TILE + 2
"""A chunk's texels, with a border of one."""
_BATCH = 100_000
"""Triangles, or texels of their boxes, that are worked on at once. It bounds the memory."""
_ON_EDGE = 1e-6


def mesh_tops(geometry: Geometry, basis: Array, origin: Array) -> Array:
    """Heights by [z, x], at the middle of each texel. The origin counts from the chunk's corner."""
    tops = np.full(SIDE * SIDE, NO_TOP, np.float32)
    # Scaled so that the middles of texels have whole x and z.
    points = (np.einsum("ij,kj->ik", geometry.positions, basis) + origin) * (TEXELS, 1, TEXELS) + (0.5, 0, 0.5)
    for first in range(0, len(geometry.indices), 3 * _BATCH):
        a, b, c = points[geometry.indices[first : first + 3 * _BATCH].reshape(-1, 3).T]
        low = np.ceil(np.minimum(np.minimum(a, b), c)[:, ::2]).clip(0, SIDE).astype(int)
        sizes = (np.floor(np.maximum(np.maximum(a, b), c)[:, ::2]) + 1).clip(0, SIDE).astype(int) - low
        u, v = b - a, c - a
        counts = sizes[:, 0] * sizes[:, 1]
        kept = np.flatnonzero((counts > 0) & (np.abs(_cross(u, v)) > _ON_EDGE))
        for batch in np.split(kept, np.flatnonzero(np.diff(counts[kept].cumsum() // _BATCH)) + 1):
            _fill(tops, a[batch], u[batch], v[batch], low[batch], sizes[batch])
    return tops.reshape(SIDE, SIDE)


def widened(tops: Array) -> Array:
    """The highest around each texel, without the border. This closes cracks, and covers a roof's edge whole."""
    rows = np.maximum(np.maximum(tops[:-2], tops[1:-1]), tops[2:])
    highest: Array = np.maximum(np.maximum(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])
    return highest


def _fill(tops: Array, corners: Array, u: Array, v: Array, low: Array, sizes: Array) -> None:
    """Tests every texel in the box of each triangle, which is a corner and two edges."""
    counts = sizes[:, 0] * sizes[:, 1]
    triangle = np.arange(len(counts)).repeat(counts)
    z, x = np.divmod(np.arange(len(triangle)) - (counts.cumsum() - counts)[triangle], sizes[triangle, 0])
    x, z, corners, u, v = x + low[triangle, 0], z + low[triangle, 1], corners[triangle], u[triangle], v[triangle]
    offsets, areas = np.column_stack([x, x, z]) - corners, _cross(u, v)
    along_u, along_v = _cross(offsets, v) / areas, _cross(u, offsets) / areas
    inside = (along_u >= -_ON_EDGE) & (along_v >= -_ON_EDGE) & (along_u + along_v <= 1 + _ON_EDGE)
    heights = corners[:, 1] + along_u * u[:, 1] + along_v * v[:, 1]
    np.maximum.at(tops, (z * SIDE + x)[inside], heights[inside].astype(np.float32))


def _cross(a: Array, b: Array) -> Array:
    """Of their x and z."""
    area: Array = a[:, 0] * b[:, 2] - a[:, 2] * b[:, 0]
    return area
