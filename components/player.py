"""Players: what they intend, hold and aim at."""

import math
import os
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Any, ClassVar

from ecsworld.components.bodies import LARGEST_BODY
from ecsworld.components.checked import Checked
from ecsworld.components.mesh import Mesh
from ecsworld.components.props import Prop
from ecsworld.components.ray_hits import RayHit
from ecsworld.components.watched import optional
from ecsworld.ecs.entity import Derived
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell, Point, Vec3, to_bounded_number, to_vec3

SHORTEST = 0.1
"""Blocks, of an Avatar."""
EYE_SHARE = 0.9
"""Of an Avatar's height."""


def _to_file(value: object) -> object:
    if not isinstance(value, str | os.PathLike):
        raise BadValueError(f"An Avatar's model is the path of a .glb or .gltf file, not {value!r:.60}.")
    return Prop(value).model


def _to_facing(value: Point) -> Vec3:
    x, _, z = to_vec3(value, "An Avatar's facing")
    length = math.hypot(x, z) or 1
    return Vec3(x / length, 0, z / length)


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


def _to_held(value: object) -> str:
    if not isinstance(value, str):
        raise BadValueError(f'Holding takes an item\'s name, or "" for a bare hand, not {value!r:.60}.')
    return value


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
    noclip: bool = False
    """Whether it passes through blocks and props while it flies."""
    builder: bool = True
    """False takes away undo, the palette, the wand, the building commands and prop mode."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "yaw": partial(to_bounded_number, what="A player's yaw"),
        "pitch": partial(to_bounded_number, what="A player's pitch"),
        "flying": bool,
        "may_fly": bool,
        "noclip": bool,
        "builder": bool,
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
class Holding(Checked):
    """What a player's hand shows in place of the Hotbar's block. With it, a use that does nothing else is ItemUsed."""

    item: str = ""
    """Empty for a bare hand."""

    _CONVERT: ClassVar[dict[str, Any]] = {"item": _to_held}


@dataclass(slots=True)
class BarePlayer:
    """What an Avatar has replaced, to be put back when it goes."""

    model: str | Path | Mesh | None = None
    scale: Vec3 = field(default_factory=lambda: Vec3(1))
    had_collider: bool = False
    size: tuple[float, float] | None = None
    """The height of the Body and of the eye, while the Avatar has a height."""


@dataclass(slots=True)
class Avatar(Checked):
    """Shows a player as an animated model. It gives its entity a Prop and an Animation."""

    model: str | os.PathLike[str] | None = None
    """None keeps the entity's own Prop at its own size, and with no Prop is the built-in hero."""
    _: KW_ONLY
    height: float | None = None
    """Of the model and the Body; the eye is at 0.9 of it. None fits the model to the Body."""
    facing: Vec3 = field(default_factory=Vec3)
    """A level direction of length 1, which the model turns to. Zero is replaced by the way that the player looks."""
    from_scene: tuple[str | None, float | None] | None = field(default=None, init=False, repr=False)
    """The model and height that the scene gave. Until those change, what the game has made of them stays."""
    temporary: bool = field(default=False, init=False, repr=False)
    """Whether it is there only while a camera follows its player."""
    bare: BarePlayer | None = field(default=None, init=False, repr=False, compare=False)

    _CONVERT: ClassVar[dict[str, Any]] = {
        "model": optional(_to_file),
        "height": optional(partial(to_bounded_number, what="An Avatar's height", low=SHORTEST, high=LARGEST_BODY)),
        "facing": _to_facing,
    }


@dataclass(slots=True)
class AvatarState(Derived):
    """What has been done to an entity for its Avatar."""

    model: object = None
    height: float | None = None
    """The Avatar's fields, as they were last applied."""
    bare: BarePlayer = field(default_factory=BarePlayer)
    """The Avatar's own, which is needed once that has been removed."""
    fitted: object = None
    """The model and the height that the scale was worked out from."""
    lift: float = 0.0
    """From the model's lowest point up to its origin."""
    airborne: float = 0.0
    """Seconds since it last stood on anything."""


@dataclass(slots=True)
class FirstPlayer:
    """Marks the player that the game spawns at each start. A save restores it, and does not spawn it."""


@dataclass(slots=True)
class Dig:
    """A player's work on a block that takes time to break."""

    position: Cell
    block: str
    held: str
    """The item that it began with."""
    started: float
    seconds: float
    last_blow: float = -math.inf


@dataclass(slots=True)
class PlayerState:
    """What the player's systems keep from one tick to the next. Every Player is given one."""

    eye_drop: float = 0.0
    """How far the eye is below its height, while sneaking or easing over a step."""
    climbing: bool = False
    last_jump: float = -1.0
    last_edit: float = -1.0
    dig: Dig | None = None
    was_digging: bool = False
    was_using: bool = False
    """The last tick's Intent, to tell a new press from a held one."""
    jump_pressed_at: int = -1
    fly_pressed_at: int = -1
    """The fixed step that is to see the latest press of that key."""


@dataclass(slots=True)
class Aim:
    """The block or prop that a player looks at, within reach. Every Player is given one."""

    found: RayHit | None = field(default=None, init=False)
    last_cast: tuple[object, RayHit | None] = field(default=(None, None), init=False, repr=False)
    """All that the last ray depended on, and what it hit."""

    @property
    def hit(self) -> RayHit | None:
        return self.found


@dataclass(slots=True)
class FollowsPlayer:
    """Keeps a camera at the local player's eyes."""

    field_of_view: float = 70.0
    """The setting as it was last applied. Until that changes, a plugin may zoom the camera."""
