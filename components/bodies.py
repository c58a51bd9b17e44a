"""Bodies, and what physics keeps about them."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.ecs.entity import Entity
from ecsworld.maths import Vec3, to_bounded_number, to_vec3

LARGEST_BODY = 64


@dataclass(slots=True, kw_only=True)
class Body(Checked):
    """An upright box that falls and collides with blocks and props. Its Transform is the middle of its base."""

    width: float = 0.6
    height: float = 1.8
    velocity: Vec3 = field(default_factory=Vec3)
    gravity: float = 28.0
    """Blocks a second squared."""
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
        "width": partial(to_bounded_number, what="A body's width", low=0, high=LARGEST_BODY),
        "height": partial(to_bounded_number, what="A body's height", low=0, high=LARGEST_BODY),
        "velocity": partial(to_vec3, what="A body's velocity"),
        "gravity": partial(to_bounded_number, what="A body's gravity"),
        "step_height": partial(to_bounded_number, what="A body's step_height", low=0, high=LARGEST_BODY),
        **dict.fromkeys(("floats", "holds_edge", "on_ground", "against_wall", "in_liquid"), bool),
    }


@dataclass(frozen=True, slots=True)
class Platform:
    """The moving prop that a body stands on."""

    prop: Entity
    row: int
    """Of the part that is stood on, in the PrimitiveTable."""


@dataclass(frozen=True, slots=True)
class PlatformTriangle:
    """The triangle that a rider stands on, in a part that is skinned or morphed."""

    ride: Platform
    vertices: tuple[int, ...]
    corners: tuple[Vec3, ...]
    """Where they were drawn in the last frame."""


@dataclass(slots=True)
class BodyState:
    """A Body's physics state between fixed steps."""

    feet: Vec3
    """Its position after the last step. Any other position means that it was teleported."""
    lowest: float
    """How low it may fall while a prop near it is loading."""
    on_prop: bool = False
    ride: Platform | None = None
    foothold: PlatformTriangle | None = None
    around: dict[tuple[Entity, int], list[float]] = field(default_factory=dict)
    """The bounds that it touches, by prop and row."""
    stuck: int = 0
    """Steps until it next looks for a way out of a prop."""


@dataclass(slots=True)
class FootstepState:
    """What is tracked to time a Body's footsteps and splashes."""

    in_liquid: bool
    fall: float = 0.0
    """Its downward speed at the last fixed step."""
    travelled: float = 0.0
    """Since its last footfall."""
