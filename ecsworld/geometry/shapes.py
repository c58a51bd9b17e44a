"""The vertices of the built-in box, plane and sphere, each of unit size."""

import functools

import numpy as np

from ecsworld.maths import Array

_BOX_FACES = np.array([
    [(-1, 0, 0), (0, 0, 1), (0, 1, 0)], [(1, 0, 0), (0, 0, -1), (0, 1, 0)],
    [(0, -1, 0), (1, 0, 0), (0, 0, 1)], [(0, 1, 0), (1, 0, 0), (0, 0, -1)],
    [(0, 0, -1), (-1, 0, 0), (0, 1, 0)], [(0, 0, 1), (1, 0, 0), (0, 1, 0)],
])  # fmt: skip
"""Each face's normal, and its right and up as seen from outside."""
_CORNERS = np.array([(0, 1), (1, 1), (1, 0), (0, 0)], float)
"""A face's UVs, anticlockwise from its bottom left."""
_TWO_TRIANGLES = np.array([0, 1, 2, 0, 2, 3])
_RINGS, _SEGMENTS = 16, 32


@functools.cache
def box() -> tuple[Array, Array, Array, Array]:
    """Positions, indices, normals and UVs."""
    across = (_CORNERS - 0.5) * (1, -1)
    positions = np.concatenate([across @ (right, up) + normal / 2 for normal, right, up in _BOX_FACES])
    indices = np.arange(6)[:, None] * 4 + _TWO_TRIANGLES
    return positions, indices, np.repeat(_BOX_FACES[:, 0], 4, axis=0), np.tile(_CORNERS, (6, 1))


def plane() -> tuple[Array, Array, Array]:
    """Positions, indices and UVs."""
    return np.insert(_CORNERS - 0.5, 1, 0, axis=1), _TWO_TRIANGLES, _CORNERS


@functools.cache
def sphere() -> tuple[Array, Array, Array]:
    """Normals, indices and UVs."""
    u, v = np.meshgrid(np.linspace(0, 1, _SEGMENTS + 1), np.linspace(0, 1, _RINGS + 1))
    around, girth = u * 2 * np.pi, np.sin(v * np.pi)
    # Rounded, so that the vertices along the seam and at the poles coincide.
    normals = np.dstack([-np.sin(around) * girth, np.cos(v * np.pi), -np.cos(around) * girth]).round(7)
    at = np.arange(u.size).reshape(u.shape)
    lower = np.dstack([at[:-2, :-1], at[1:-1, :-1], at[1:-1, 1:]])
    upper = np.dstack([at[1:-1, :-1], at[2:, 1:], at[1:-1, 1:]])
    return normals, np.concatenate([lower, upper]), np.dstack([u, v])


def smooth_normals(positions: Array, triangles: Array) -> Array:
    """Each vertex's normal: the mean of its faces' normals, weighted by area."""
    a, b, c = positions.astype(np.float64)[triangles.T]
    faces = np.repeat(np.cross(b - a, c - a), 3, axis=0)
    sums = np.column_stack([np.bincount(triangles.ravel(), part, len(positions)) for part in faces.T])
    normals: Array = sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-300)
    return normals
