from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.ecs.entity import Entity
from ecsworld.errors import BadValueError
from ecsworld.maths import to_bounded_number

_NARROWEST = 1e-9
"""The projection divides by it."""


def _to_angle(value: float) -> float:
    if not _NARROWEST < to_bounded_number(value, "A camera's field_of_view") < 180:
        raise BadValueError(f"A camera's field_of_view is between 0 and 180 degrees, not {value!r}.")
    return float(value)


def _to_near(value: float) -> float:
    if not to_bounded_number(value, "A camera's near") > 0:
        raise BadValueError(f"A camera's near is above 0, not {value!r}.")
    return float(value)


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

    target: Entity
    distance: float = 4.0
    height: float = 1.5
