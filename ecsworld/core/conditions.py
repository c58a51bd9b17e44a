"""Run conditions for systems."""

import math

from ecsworld.core.time import STEP, Time
from ecsworld.ecs.schedule import Condition
from ecsworld.ecs.timers import ROUNDING
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import to_number


def every(seconds: float) -> Condition:
    """A run_if that is true on the tick, or the fixed step, in which game time passes a multiple of seconds.

    It keeps no state, so systems can share one, and a reload or a reopened world keeps the beat.
    """
    if (period := to_number(seconds, "The period that every takes")) < ROUNDING:
        raise BadValueError(f"The period that every takes must be more than 0 seconds, not {seconds!r}.")

    def is_due(world: World) -> bool:
        time = world.resource(Time)
        start, end = (time.step * STEP, (time.step + 1) * STEP) if time.in_fixed_step else time.span
        return math.floor((end + ROUNDING) / period) > math.floor((start + ROUNDING) / period)

    return is_due
