"""The public vector types, and the checks that keep bad numbers out of them."""

import math
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyglm import glm

from ecsworld.errors import BadValueError

Array: TypeAlias = NDArray[Any]
Vec3: TypeAlias = glm.dvec3
Quat: TypeAlias = glm.dquat
Point: TypeAlias = Iterable[float] | Vec3
Vectors: TypeAlias = ArrayLike | Sequence[Vec3]
Cell: TypeAlias = tuple[int, int, int]

WORLD_LIMIT = 30_000_000
"""Blocks from the origin, on every axis."""

_IDENTITY = np.identity(4)
_CLIP_PLANES = np.array([(1.0, 0, 0, 1), (-1, 0, 0, 1), (0, 1, 0, 1), (0, -1, 0, 1), (0, 0, -1, 1)])


def to_vec3(value: Point, what: str) -> Vec3:
    """A new vector from any three finite numbers."""
    if type(value) is Vec3 and math.isfinite(value.x + value.y + value.z):
        return Vec3(value)
    try:
        x, y, z = value
        finite = math.isfinite(x) and math.isfinite(y) and math.isfinite(z)
    except (TypeError, ValueError, OverflowError):
        finite = False
    if not finite or isinstance(value, bytes):
        raise BadValueError(f"{what} must be three finite numbers, not {value!r}.")
    return Vec3(float(x), float(y), float(z))


def to_scale(value: Point | float) -> Vec3:
    return to_vec3((value, value, value) if isinstance(value, (float, int, Real)) else value, "A scale")


def to_quat(value: Quat, what: str = "A rotation") -> Quat:
    if not isinstance(value, (Quat, glm.quat)) or not 0 < glm.length(value) < math.inf:
        raise BadValueError(
            f"{what} must be a finite, non-zero Quat, not {value!r}."
            " Make one with glm.angleAxis(radians, Vec3(0, 1, 0)), or Quat(w, x, y, z)."
        )
    return Quat(value)


def to_position(value: Point, what: str = "A position") -> Vec3:
    """Like to_vec3, for a place that must lie inside the world."""
    point = to_vec3(value, what)
    if max(abs(point.x), abs(point.y), abs(point.z)) > WORLD_LIMIT:
        raise BadValueError(
            f"{what} must be within {WORLD_LIMIT:,} blocks of the origin, not ({point.x:g}, {point.y:g}, {point.z:g})."
        )
    return point


def to_cell(value: Point) -> Cell:
    """The block that holds a position."""
    if type(value) is tuple and len(value) == 3:
        # Block behaviour asks for whole cells by the thousand, and they need no vector.
        x, y, z = value
        if type(x) is type(y) is type(z) is int and abs(x) + abs(y) + abs(z) <= WORLD_LIMIT:
            return value  # type: ignore[return-value]
    point = to_position(value)
    return math.floor(point.x), math.floor(point.y), math.floor(point.z)


def heading(yaw: float, pitch: float = 0.0) -> Quat:
    """The rotation of a viewer. In degrees: yaw 0 faces north (-z) and 90 west; pitch 90 is straight up."""
    turn = glm.angleAxis(math.radians(yaw), Vec3(0, 1, 0))
    return Quat(turn * glm.angleAxis(math.radians(pitch), Vec3(1, 0, 0)))


def angles_towards(eye: Vec3, target: Vec3) -> tuple[float, float]:
    """The yaw and pitch that look from eye at target."""
    x, y, z = target - eye
    if x == y == z == 0:
        raise BadValueError("The point to look at is where the eye is. Move one of them.")
    yaw = math.degrees(math.atan2(-x, -z)) if x or z else 0.0
    return yaw, math.degrees(math.atan2(y, math.hypot(x, z)))


def rotation_towards(direction: Vec3) -> Quat:
    """The rotation that points -z along a direction. With none, it is no rotation."""
    return heading(*angles_towards(Vec3(), direction)) if any(direction) else Quat()


def from_degrees(x: float, y: float, z: float) -> Quat:
    """Turns about the parent's x, then y, then z."""
    return Quat(Vec3(math.radians(x), math.radians(y), math.radians(z)))


def linear_part(rotation: Quat, scale: Vec3) -> NDArray[np.float64]:
    """The 3 x 3 matrix of a rotation and a scale."""
    return np.array(glm.mat3_cast(glm.normalize(rotation)), np.float64) * np.array(scale, np.float64)


def affine_matrix(basis: Array, origin: Array) -> NDArray[np.float64]:
    """The 4 x 4 matrix of a 3 x 3 one and a translation."""
    matrix = _IDENTITY.copy()
    matrix[:3, :3], matrix[:3, 3] = basis, origin
    return matrix


def frustum_planes(to_clip: NDArray[np.float64]) -> NDArray[np.float64]:
    """A frustum's four side planes and its far plane, facing inwards. What is before the near one casts shadows."""
    planes: NDArray[np.float64] = _CLIP_PLANES @ to_clip
    return planes


def to_number(value: float, what: str, low: float = -math.inf, high: float = math.inf) -> float:
    # Asking for float first spares nearly every call the slow check of an abstract class.
    if not (isinstance(value, (float, Real)) and math.isfinite(value) and low <= value <= high):
        span = "" if low == -math.inf else f" from {low:g} up" if high == math.inf else f" from {low:g} to {high:g}"
        raise BadValueError(f"{what} must be a finite number{span}, not {value!r}.")
    return float(value)


def to_fraction(value: object, what: str) -> float:
    """How full a bar is. A number beyond its ends is clamped, and NaN is empty."""
    if not isinstance(value, float | Real):
        raise BadValueError(f"{what} is a number from 0 to 1, not {value!r:.60}.")
    # Rounded, so that a slowly changing value is not painted again in every frame. The least that is left still counts.
    return max(round(min(float(value), 1.0), 3), 0.001) if float(value) > 0 else 0.0


def to_bounded_number(value: float, what: str, low: float = -math.inf, high: float = math.inf) -> float:
    """to_number for a built-in component's field. It is limited, because a save treats a larger number as damage."""
    if abs(number := to_number(value, what, low, high)) > WORLD_LIMIT:
        raise BadValueError(f"{what} must be within {WORLD_LIMIT:,} of 0, not {value!r}.")
    return number
