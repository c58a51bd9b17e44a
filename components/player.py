from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from numbers import Integral
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.errors import BadValueError
from ecsworld.maths import to_bounded_number


def _to_slots(value: object) -> list[str]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        slots = value if isinstance(value, list) else list(value)
        if all(isinstance(name, str) for name in slots):
            return slots
    raise BadValueError(f"A hotbar's slots are a list of block names, not {value!r}.")


def _to_slot(value: object) -> int:
    if not isinstance(value, Integral):
        raise BadValueError(f"A hotbar's selected is the number of a slot, from 0, not {value!r}.")
    return int(value)


@dataclass(slots=True, kw_only=True)
class Player(Checked):
    """The Body that the keyboard and mouse steer."""

    yaw: float = 0.0
    """Degrees: 0 faces north (-z), 90 west."""
    pitch: float = 0.0
    """Degrees above the horizon."""
    flying: bool = False
    eye_height: float = 1.62
    reach: float = 6.0

    _CONVERT: ClassVar[dict[str, Any]] = {
        "yaw": partial(to_bounded_number, what="A player's yaw"),
        "pitch": partial(to_bounded_number, what="A player's pitch"),
        "flying": bool,
        "eye_height": partial(to_bounded_number, what="A player's eye_height"),
        "reach": partial(to_bounded_number, what="A player's reach", low=0),
    }


@dataclass(slots=True)
class Hotbar(Checked):
    """Block names."""

    slots: list[str] = field(
        default_factory=lambda: [
            "oak_planks",
            "stone_bricks",
            "bricks",
            "oak_log",
            "glass",
            "oak_stairs",
            "oak_slab",
            "torch",
            "lamp",
        ]
    )
    _: KW_ONLY
    selected: int = 0

    _CONVERT: ClassVar[dict[str, Any]] = {"slots": _to_slots, "selected": _to_slot}


@dataclass(slots=True)
class Stance:
    """What the player's systems carry from one tick to the next."""

    eye_drop: float = 0.0
    """How far the eye is below its height, while sneaking or easing over a step."""
    last_jump: float = -1.0
    last_edit: float = -1.0


@dataclass(slots=True)
class FollowsPlayer:
    """Keeps a camera at the player's eyes."""

    field_of_view: float = 70.0
    """The setting as it was last applied. Until that changes, a plugin may zoom the camera."""
