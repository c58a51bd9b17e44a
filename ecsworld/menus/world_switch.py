"""What the worlds screen and the command that runs the game tell each other."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Destination:
    world: Path
    seed: int | None = None
    terrain: str | None = None
    """Given only for a new world."""


@dataclass(slots=True)
class WorldSwitch:
    possible: bool = False
    """Whether whatever runs this app will open the destination once it has closed."""
    destination: Destination | None = None
    problem: str = ""
    """What went wrong on the way here, until it has been shown."""
    visited: list[Path] = field(default_factory=list)
    """The worlds of this run, which may lie outside the user's folder."""
