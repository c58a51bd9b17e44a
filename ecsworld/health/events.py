"""The events of hurting."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.ecs.entity import Entity
from ecsworld.errors import BadValueError
from ecsworld.maths import to_bounded_number


def _to_entity(value: object, field: str) -> object:
    if not isinstance(value, Integral):
        raise BadValueError(f"A Damage's {field} is an entity, not {value!r:.60}.")
    return value


@dataclass(slots=True)
class Damage(Checked):
    """Emit one to hurt an entity that has Health. It counts after every handler, so one may change or cancel it."""

    entity: Entity
    amount: float
    by: Entity | None = None
    cause: str = ""
    """Such as "fall" or "lava"."""
    cancelled: bool = False

    _CONVERT: ClassVar[dict[str, Any]] = {
        "entity": lambda value: _to_entity(value, "target"),
        "amount": lambda value: to_bounded_number(value, "A Damage's amount", 0),
        "by": lambda value: None if value is None else _to_entity(value, "`by`"),
    }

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
