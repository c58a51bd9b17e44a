"""The game's clock."""

from dataclasses import dataclass

STEP = 1 / 60
"""Seconds in a fixed step."""


@dataclass(slots=True)
class Time:
    paused: bool = False
    """While set, FIXED_UPDATE and UPDATE do not run and no game time passes."""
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
