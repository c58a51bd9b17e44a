"""Players: what they intend, hold and aim at."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from numbers import Integral
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.components.ray_hits import RayHit
from ecsworld.errors import BadValueError
from ecsworld.maths import Vec3, to_bounded_number, to_vec3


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
    """A Body that walks, flies, aims and builds as its Intent says."""

    yaw: float = 0.0
    """Degrees: 0 faces north (-z), 90 west."""
    pitch: float = 0.0
    """Degrees above the horizon."""
    flying: bool = False
    eye_height: float = 1.62
    reach: float = 6.0
    may_fly: bool = True
    """False stops every way of flying."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "yaw": partial(to_bounded_number, what="A player's yaw"),
        "pitch": partial(to_bounded_number, what="A player's pitch"),
        "flying": bool,
        "may_fly": bool,
        "eye_height": partial(to_bounded_number, what="A player's eye_height"),
        "reach": partial(to_bounded_number, what="A player's reach", low=0),
    }


@dataclass(slots=True)
class Intent(Checked):
    """What a player is trying to do. Each field counts for as long as it is set, like a held key."""

    move: Vec3 = field(default_factory=Vec3)
    """A direction in the world. Its length, up to 1, is the share of full speed."""
    _: KW_ONLY
    jump: bool = False
    sneak: bool = False
    sprint: bool = False
    dig: bool = False
    use: bool = False
    """Uses the aimed block, or else places the one in hand."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "move": partial(to_vec3, what="An intent's move"),
        **dict.fromkeys(("jump", "sneak", "sprint", "dig", "use"), bool),
    }


@dataclass(slots=True)
class Controlled:
    """Marks the player whose Intent and view the keyboard and mouse write."""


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
class FirstPlayer:
    """Marks the player that the game spawns at each start. A save restores it, and does not spawn it."""


@dataclass(slots=True)
class PlayerState:
    """What the player's systems keep from one tick to the next. Every Player is given one."""

    eye_drop: float = 0.0
    """How far the eye is below its height, while sneaking or easing over a step."""
    last_jump: float = -1.0
    last_edit: float = -1.0
    was_digging: bool = False
    was_using: bool = False
    """The last tick's Intent, to tell a new press from a held one."""
    jump_pressed_at: int = -1
    fly_pressed_at: int = -1
    """The fixed step that is to see the latest press of that key."""


@dataclass(slots=True)
class Aim:
    """The block or prop that a player looks at, within reach. Every Player is given one."""

    hit: RayHit | None = None
    last_cast: tuple[object, RayHit | None] = None, None
    """All that the last ray depended on, and what it hit."""


@dataclass(slots=True)
class FollowsPlayer:
    """Keeps a camera at the local player's eyes."""

    field_of_view: float = 70.0
    """The setting as it was last applied. Until that changes, a plugin may zoom the camera."""
