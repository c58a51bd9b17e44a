"""Rebases vertices that are far from their origin.

The GPU works in float32, in which map coordinates move in steps of 25 cm. So it gets positions relative to a point near
them. That point goes into the matrices, which are float64 until they are relative to the eye.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np

from ecsworld.maths import Array

Origin: TypeAlias = tuple[float, ...]

NO_SHIFT: Origin = (0.0, 0.0, 0.0)
_FAR = 1024.0
"""From here on, a 32-bit step is over a tenth of a millimetre."""
_FAR_FOR_ITS_SIZE = 1024.0
"""For a model in large units, which will be scaled up."""


def origin_near(corners: Iterable[Sequence[float]]) -> Origin:
    """The middle of some points, along each axis on which they are far from 0."""
    spans = [(min(axis), max(axis)) for axis in zip(*corners, strict=True)]
    far = min(_FAR, _FAR_FOR_ITS_SIZE * max(high - low for low, high in spans))
    # It is a float32 itself, so subtracting it from one does not round.
    return tuple(float(np.float32((low + high) / 2)) if max(low, -high) > far else 0.0 for low, high in spans)


def shifted(positions: Array, origin: Origin) -> Array:
    return np.asarray(positions - np.array(origin), np.float32)


def from_origins(matrices: Array, origins: Array) -> Array:
    """The same matrices, for positions from which those origins have been subtracted."""
    moved = matrices.copy()
    moved[:, :3, 3:] += matrices[:, :3, :3] @ origins[:, :, None]
    return moved


def origin_of_points(points: Array) -> Origin:
    columns = np.ascontiguousarray(points.T)  # numpy reduces along a row many times faster
    return origin_near([columns.min(axis=1).tolist(), columns.max(axis=1).tolist()])


def precise_if_far(given: object, rounded: Array, indices: Array) -> Array | None:
    """A 64-bit copy of positions, if those in use are far and rounding them to 32 bits changed any."""
    # Quick exit, which nearly every mesh takes: one near triangle means that the mesh is near.
    if origin_near(rounded[indices[0]].tolist()) == NO_SHIFT:
        return None
    precise = np.array(given, np.float64, order="C").reshape(rounded.shape)
    far = origin_of_points(rounded[indices.ravel()]) != NO_SHIFT
    return precise if far and (precise != rounded).any() else None
