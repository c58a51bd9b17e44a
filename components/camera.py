import math
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from numbers import Integral
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.ecs.entity import Derived, Entity
from ecsworld.errors import BadValueError
from ecsworld.maths import Vec3, to_bounded_number

_NARROWEST = 1e-9
"""The projection divides by it."""
MAX_FOLLOW = 256
"""Blocks, of a Follow's distance and of its height."""


def _to_angle(value: float) -> float:
    if not _NARROWEST < to_bounded_number(value, "A camera's field_of_view") < 180:
        raise BadValueError(f"A camera's field_of_view is between 0 and 180 degrees, not {value!r}.")
    return float(value)


def _to_near(value: float) -> float:
    if not to_bounded_number(value, "A camera's near") > 0:
        raise BadValueError(f"A camera's near is above 0, not {value!r}.")
    return float(value)


def _to_target(value: object) -> Entity | str | None:
    if isinstance(value, Integral) and not isinstance(value, bool):
        return Entity(int(value))
    if value is None or isinstance(value, str):
        return value
    raise BadValueError(f"A Follow's target is an entity, its name, or None for the player, not {value!r:.60}.")


@dataclass(slots=True)
class Camera(Checked):
    """Looks along its Transform's -z. The newest active camera is the one drawn from."""

    field_of_view: float = 70.0
    """Degrees, from the bottom of the picture to the top."""
    _: KW_ONLY
    near: float = 0.1
    active: bool = True

    _CONVERT: ClassVar[dict[str, Any]] = {"field_of_view": _to_angle, "near": _to_near, "active": bool}


@dataclass(slots=True)
class Follow(Checked):
    """On a camera: third person. It looks at its target from behind, along the player's view, clear of walls."""

    target: Entity | str | None = None
    """An entity or its Name. None is whichever player is in control."""
    distance: float = 4.0
    height: float = 1.5
    """Of the point that it looks at, above the target's feet."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "target": _to_target,
        "distance": partial(to_bounded_number, what="A Follow's distance", low=0, high=MAX_FOLLOW),
        "height": partial(to_bounded_number, what="A Follow's height", low=0, high=MAX_FOLLOW),
    }


@dataclass(slots=True)
class FollowState(Derived):
    """Where a camera with a Follow was in the last frame."""

    target: Entity | None = None
    """The last one that it saw."""
    base: Vec3 = field(default_factory=Vec3)
    """The target's feet."""
    middle: float = 0.0
    """From there up to the target's middle."""
    lift: float = math.inf
    length: float = math.inf
    """The height and the distance, as far as walls allow."""
    drop: float = 0.0
    """How far the base lags below a target that has gone up a stair."""
    step: int = -1
    last_sweep: tuple[object, float] = None, 0.0
    """All that the last sweep depended on, and the distance that was free."""
