"""How much damage an entity can take."""

from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.maths import to_bounded_number

_POINTS = 20.0


@dataclass(slots=True)
class Health(Checked):
    """A Damage takes points, and at 0 its entity has died. To heal, assign them."""

    points: float = _POINTS
    most: float = 0.0
    """Left out, it is the points that it starts with."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "points": lambda value: max(to_bounded_number(value, "Health's points"), 0.0),
        "most": partial(to_bounded_number, what="Health's most", low=0),
    }

    def __post_init__(self) -> None:
        self.most = self.most or self.points
        if self.points == _POINTS:  # So that Health(most=10) is full, and not twice that.
            self.points = min(self.points, self.most)
