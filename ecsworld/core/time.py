"""The game's clock."""

from dataclasses import dataclass, field
from functools import partial
from numbers import Integral
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.errors import BadValueError
from ecsworld.maths import to_number

STEP = 1 / 60
"""Seconds in a fixed step."""
BY_PLAYER = "player"
"""Among Time.pauses: the player has pressed the pause key, or left the window."""
_BY_CODE = "code"


def _to_count(value: object, name: str) -> int:
    if not (isinstance(value, (int, Integral)) and int(value) >= 0):
        raise BadValueError(f"Time.{name} is a whole number from 0 up, not {value!r}.")
    return int(value)


@dataclass(slots=True)
class Time(Checked):
    pauses: set[object] = field(default_factory=set)
    """Whatever keeps the game paused. Each removes only itself, so closing a menu does not end a plugin's pause."""
    lockstep: bool = False
    """Whether background work is waited for and budgets count work, so that a run repeats exactly."""
    elapsed: float = 0.0
    """Seconds of game time."""
    frame: int = 0
    """Ticks completed."""
    step: int = 0
    """Fixed steps completed."""
    in_fixed_step: bool = False
    blend: float = 1.0
    """Where this frame lies between the last two fixed steps, from 0 to 1."""
    span: tuple[float, float] = (0.0, 0.0)
    """The game time at the start and the end of this tick. They are equal while it is paused, and between ticks."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "paused": bool,
        "elapsed": partial(to_number, what="Time.elapsed", low=0),
        "frame": partial(_to_count, name="frame"),
        "step": partial(_to_count, name="step"),
    }

    @property
    def paused(self) -> bool:
        """While set, FIXED_UPDATE and UPDATE do not run and no game time passes. Clearing it ends every pause."""
        return bool(self.pauses)

    @paused.setter
    def paused(self, paused: bool) -> None:
        self.pauses = self.pauses | {_BY_CODE} if paused else set()
