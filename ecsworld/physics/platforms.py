"""Moving platforms: how an animated triangle moves a body that stands on it."""

from collections.abc import Sequence

import numpy as np
from pyglm import glm

from ecsworld.maths import Array, Vec3
from ecsworld.physics.hidden_parts import HIDDEN_FRACTION


def triangle_frames(before: Sequence[Vec3], now: Sequence[Vec3], feet: Vec3) -> tuple[Array, Array] | None:
    """The triangle's transforms before and after, at its point nearest the feet. None if it has suddenly collapsed.

    They only translate and rotate. A small triangle's stretch, extrapolated past its edges, would fling the rider.
    """
    normals = [glm.cross(b - a, c - a) for a, b, c in (before, now)]
    if not glm.length(normals[1]) > HIDDEN_FRACTION * glm.length(normals[0]) > 0:
        return None
    weights = np.array(_nearest(before, normals[0], feet))
    corners = np.array([[tuple(corner) for corner in triangle] for triangle in (before, now)])
    frames = np.array([np.identity(4)] * 2)
    frames[:, :3, 3] = weights @ corners
    old, new = (
        np.column_stack([b - a, c - a, tuple(normal / glm.length(normal) ** 0.5)])
        for (a, b, c), normal in zip(corners, normals, strict=True)
    )
    # The rotation in the polar decomposition of the change.
    left, _, right = np.linalg.svd(new @ np.linalg.pinv(old))
    frames[1, :3, :3] = left @ right
    return frames[0], frames[1]


def _nearest(corners: Sequence[Vec3], normal: Vec3, point: Vec3) -> list[float]:
    """The barycentric coordinates of the triangle's nearest point to `point`."""
    sides = [(corners[(n + 1) % 3], corners[(n + 2) % 3]) for n in range(3)]
    weights = [glm.dot(glm.cross(a - point, b - point), normal) / glm.length2(normal) for a, b in sides]
    if min(weights) >= 0:
        return weights
    fractions = [min(max(glm.dot(point - a, b - a) / glm.length2(b - a), 0.0), 1.0) for a, b in sides]
    n = min(range(3), key=lambda n: glm.distance(point, sides[n][0] + (sides[n][1] - sides[n][0]) * fractions[n]))
    weights[n], weights[(n + 1) % 3], weights[(n + 2) % 3] = 0.0, 1 - fractions[n], fractions[n]
    return weights
