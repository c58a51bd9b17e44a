from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from numbers import Integral
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.ecs.entity import Entity
from ecsworld.errors import BadValueError
from ecsworld.maths import Vec3, to_measure, to_vec3

LARGEST_BODY = 64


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
class Body(Checked):
    """An upright box that falls and collides with blocks and props. Its Transform is the middle of its base."""

    width: float = 0.6
    height: float = 1.8
    velocity: Vec3 = field(default_factory=Vec3)
    gravity: float = 28.0
    """Blocks a second, each second."""
    step_height: float = 0.55
    floats: bool = False
    """Whether gravity is switched off, as in flight."""
    holds_edge: bool = False
    """Whether it refuses to walk off a ledge."""

    # What the last fixed step found.
    on_ground: bool = False
    against_wall: bool = False
    in_liquid: bool = False
    moved: Vec3 = field(default_factory=Vec3)
    stepped: float = 0.0

    _CONVERT: ClassVar[dict[str, Any]] = {
        "width": partial(to_measure, what="A body's width", low=0, high=LARGEST_BODY),
        "height": partial(to_measure, what="A body's height", low=0, high=LARGEST_BODY),
        "velocity": partial(to_vec3, what="A body's velocity"),
        "gravity": partial(to_measure, what="A body's gravity"),
        "step_height": partial(to_measure, what="A body's step_height", low=0, high=LARGEST_BODY),
        **dict.fromkeys(("floats", "holds_edge", "on_ground", "against_wall", "in_liquid"), bool),
    }


@dataclass(frozen=True, slots=True)
class Ride:
    prop: Entity
    row: int
    """Of the part that is stood on, in the PropTables."""


@dataclass(frozen=True, slots=True)
class Foothold:
    """The triangle that a rider stands on, in a part that is skinned or morphed."""

    ride: Ride
    vertices: tuple[int, ...]
    corners: tuple[Vec3, ...]
    """Where they were drawn in the last frame."""


@dataclass(slots=True)
class Footing:
    """What physics remembers of a Body from one step to the next."""

    feet: Vec3
    """Where it was left. If it is anywhere else, it has been put there."""
    lowest: float
    """How low it may fall while a prop near it is loading."""
    on_prop: bool = False
    ride: Ride | None = None
    foothold: Foothold | None = None
    around: dict[tuple[Entity, int], list[float]] = field(default_factory=dict)
    """The bounds that it touches, by prop and row."""
    stuck: int = 0
    """Steps until it next looks for a way out of a prop."""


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
        "yaw": partial(to_measure, what="A player's yaw"),
        "pitch": partial(to_measure, what="A player's pitch"),
        "flying": bool,
        "eye_height": partial(to_measure, what="A player's eye_height"),
        "reach": partial(to_measure, what="A player's reach", low=0),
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
