"""Props that swing open."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar

from ecsworld.components.watched import Watched, optional
from ecsworld.ecs.entity import Derived
from ecsworld.maths import Vec3, to_bounded_number, to_position


@dataclass
class Door(Watched):
    """Makes a prop, or a node of its model, swing on an upright hinge when a player uses it. It is modelled shut."""

    node: str | None = None
    """None is the whole model."""
    _: KW_ONLY
    open: bool = False
    angle: float = 90.0
    """Degrees that it opens by, anticlockwise from above."""
    one_way: bool = False
    """Unless this is set, using it changes the sign of angle so that it swings away from the player."""
    hinge: Vec3 | None = None
    """A point on the hinge, in the model's space. None is the origin of the node, or of the model."""
    seconds: float = 0.6

    _CONVERT: ClassVar[dict[str, Any]] = {
        "node": optional(str),
        "open": bool,
        "angle": partial(to_bounded_number, what="A door's angle", low=-180, high=180),
        "one_way": bool,
        "hinge": optional(partial(to_position, what="A door's hinge")),
        "seconds": partial(to_bounded_number, what="A door's seconds", low=0),
    }


@dataclass(slots=True)
class DoorSwing(Derived):
    """How far a Door has got. It is there once the prop's model has loaded."""

    progress: float
    """From 0, shut, to 1."""
    degrees: float = 0.0
    """What its nodes have been turned by."""
    turned: tuple[int, ...] = ()
    """Those nodes."""
