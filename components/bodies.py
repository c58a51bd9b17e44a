from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

from ecsworld.ecs.packed.decorator import packed
from ecsworld.maths import Vec3, to_bounded_number, to_vec3

LARGEST_BODY = 64


@packed
@dataclass(slots=True, kw_only=True)
class Body:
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
