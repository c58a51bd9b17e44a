"""Creatures, hostility, and the passing states of both."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.components.props import Material
from ecsworld.ecs.entity import Derived, Entity
from ecsworld.errors import BadValueError
from ecsworld.maths import Quat, Vec3, to_bounded_number

MAX_SIGHT = 64


def _to_name(value: object) -> str:
    if not isinstance(value, str) or not value:
        raise BadValueError(f"A Creature's name is that of its kind, such as 'sheep', not {value!r:.60}.")
    return value


@dataclass(slots=True)
class Creature(Checked):
    """One of a kind that Creatures.add has defined. It flinches when it is hurt, and is despawned when it dies."""

    name: str
    _: KW_ONLY
    wild: bool = False
    """Whether it came by itself, and so may go by itself."""

    _CONVERT: ClassVar[dict[str, Any]] = {"name": _to_name, "wild": bool}


@dataclass(slots=True)
class Hunter(Checked):
    """Chases and attacks the nearest player with Health that it can see."""

    damage: float = 2.0
    sight: float = 16.0
    speed: float = 3.2
    """Blocks a second, in a chase."""
    _: KW_ONLY
    reach: float = 1.0
    """Blocks, from its Body to its target's."""
    wind_up: float = 0.45
    """Seconds for which it stands still before it strikes."""
    cooldown: float = 1.0
    """Seconds from a strike to the next wind-up."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        **{
            name: partial(to_bounded_number, what=f"A Hunter's {name}", low=0)
            for name in ("damage", "speed", "wind_up", "cooldown")
        },
        **{
            name: partial(to_bounded_number, what=f"A Hunter's {name}", low=0, high=MAX_SIGHT)
            for name in ("sight", "reach")
        },
    }


@dataclass(slots=True)
class Chase(Derived):
    """A Hunter is after a player. The times in these states are those of Time.elapsed."""

    target: Entity
    seen_at: float
    ready_at: float = 0.0


@dataclass(frozen=True, slots=True)
class WindUp(Derived):
    strikes_at: float


@dataclass(slots=True)
class Fleeing(Derived):
    threat: Vec3
    until: float


@dataclass(frozen=True, slots=True)
class Errand(Derived):
    """Something other than its Wander or the game steers its NavAgent. These are what that had before."""

    target: Entity | Vec3 | None
    speed: float
    stop_distance: float


@dataclass(slots=True)
class Flash(Derived):
    until: float
    materials: dict[Entity, Material | None]
    """What each of its primitives had before."""


@dataclass(frozen=True, slots=True)
class Vanishing(Derived):
    """It is about to be despawned: it falls over if it has died, and else shrinks."""

    since: float
    falls: bool
    rotation: Quat
    scale: Vec3


@dataclass(frozen=True, slots=True)
class Parked(Derived):
    """It stands still and is not animated, because its land is not simulated or its kind is unknown."""


@dataclass(frozen=True, slots=True)
class PoseRate(Derived):
    """It is far from the camera and from every player, or in a crowd, so it is posed on one frame in `period`."""

    period: int
    phase: int
    """The same for all of a kind, since each model that is posed in a frame has a cost of its own."""
