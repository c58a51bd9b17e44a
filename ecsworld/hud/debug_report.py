"""What the F3 overlay last measured."""

from dataclasses import dataclass, field
from time import perf_counter

from ecsworld.ecs.schedule import SystemEntry


@dataclass(slots=True)
class DebugReport:
    facts: tuple[str, ...] = ()
    systems: tuple[tuple[str, str], ...] = ()
    """Names and milliseconds a frame, slowest first."""
    slow: tuple[tuple[str, str], ...] = ()
    since: float = field(default_factory=perf_counter)
    since_frame: int = -1
    spent: dict[SystemEntry, float] = field(default_factory=dict)
