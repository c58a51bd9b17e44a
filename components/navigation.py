import math
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.ecs.entity import Derived, Entity
from ecsworld.errors import BadValueError
from ecsworld.maths import Point, Vec3, to_bounded_number, to_position

AGENT_STATES = "idle", "moving", "arrived", "blocked"


def _to_target(value: Any) -> Entity | Vec3 | None:
    if value is None:
        return None
    if isinstance(value, Integral) and not isinstance(value, bool):
        return Entity(int(value))
    if isinstance(value, str | bytes) or not hasattr(value, "__len__"):
        raise BadValueError(f"A NavAgent's target is an entity, three numbers or None, not {value!r:.60}.")
    return to_position(value, "A NavAgent's target")


def _to_state(value: object) -> object:
    if value not in AGENT_STATES:
        raise BadValueError(f"A NavAgent's state is one of {', '.join(AGENT_STATES)}, not {value!r}.")
    return value


@dataclass(init=False, slots=True)
class NavAgent(Checked):
    """Walks its Body to a point or an entity. Its model faces +z, as glTF's do."""

    target: Entity | Vec3 | None = None
    speed: float = 3.0
    """Blocks a second."""
    stop_distance: float = 1.0
    state: str = "idle"
    """What the last fixed step found."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "target": _to_target,
        "speed": partial(to_bounded_number, what="A NavAgent's speed", low=0),
        "stop_distance": partial(to_bounded_number, what="A NavAgent's stop_distance", low=0),
        "state": _to_state,
    }

    def __init__(
        self,
        target: Entity | Point | None = None,
        speed: float = 3.0,
        stop_distance: float = 1.0,
        *,
        state: str = "idle",
    ) -> None:
        self.target = target  # type: ignore[assignment]
        self.speed, self.stop_distance, self.state = speed, stop_distance, state

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            """A new target ends "arrived" at once, or a patrol would skip points in frames that have no fixed step."""
            old = getattr(self, "target", None)
            Checked.__setattr__(self, name, value)
            if name == "target" and hasattr(self, "state") and not _is_near(old, self.target, self.stop_distance):
                self.state = "idle" if value is None else "moving"


def _is_near(old: Entity | Vec3 | None, new: Entity | Vec3 | None, distance: float) -> bool:
    if isinstance(old, Vec3) and isinstance(new, Vec3):
        return math.dist(old, new) <= distance
    return type(old) is type(new) and old == new


@dataclass(frozen=True, slots=True)
class Cautious(Derived):
    """Marks an agent that moves as an animal does.

    It goes head first, keeps out of water, hops only onto blocks, and drops no further than it can hop back.
    """
