"""Run conditions for systems."""

import math
from dataclasses import dataclass

from ecsworld.core.time import STEP, Time
from ecsworld.ecs.schedule import Condition
from ecsworld.ecs.timers import ROUNDING
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import to_number


@dataclass(frozen=True, slots=True)
class _Every:
    """It keeps no state, so systems can share one, and a reload or a reopened world keeps the beat."""

    period: float

    def __call__(self, world: World) -> bool:
        time = world.resource(Time)
        start, end = (time.step * STEP, (time.step + 1) * STEP) if time.in_fixed_step else time.span
        return math.floor((end + ROUNDING) / self.period) > math.floor((start + ROUNDING) / self.period)

    def __bool__(self) -> bool:
        raise BadValueError(f"every({self.period:g}) is a run_if. To test it yourself, write every(...)(world).")


def every(seconds: float) -> Condition:
    """A run_if that is true on the tick, or the fixed step, in which game time passes a multiple of seconds."""
    if (period := to_number(seconds, "In run_if=every(seconds), the period")) < ROUNDING:
        raise BadValueError(f"In run_if=every(seconds), the period must be more than 0, not {seconds!r}.")
    return _Every(period)
