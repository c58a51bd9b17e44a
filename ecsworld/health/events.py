"""The events of hurting."""

from dataclasses import dataclass
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.ecs.entity import Entity
from ecsworld.maths import to_bounded_number


@dataclass(slots=True)
class Damage(Checked):
    """Emit one to hurt an entity that has Health. It counts after every handler, so one may change or cancel it."""

    entity: Entity
    amount: float
    by: Entity | None = None
    cause: str = ""
    """Such as "fall" or "lava"."""
    cancelled: bool = False

    _CONVERT: ClassVar[dict[str, Any]] = {"amount": lambda value: to_bounded_number(value, "A Damage's amount", 0)}

    def cancel(self) -> None:
        self.cancelled = True


@dataclass(frozen=True, slots=True)
class Hurt:
    """A Damage has taken points. If they were the last, Died follows."""

    entity: Entity
    amount: float
    by: Entity | None
    cause: str


@dataclass(frozen=True, slots=True)
class Died:
    """A Damage has taken an entity's last points."""

    entity: Entity
    by: Entity | None
    cause: str
