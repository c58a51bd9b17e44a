"""How the worlds menu asks `ecsworld play` to open another world."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Destination:
    world: Path
    seed: int | None = None
    terrain: str | None = None
    mode: str | None = None
    """Given only for a new world."""


@dataclass(slots=True)
class WorldSwitch:
    available: bool = False
    """Whether whatever runs this app will open the destination once it has closed."""
    destination: Destination | None = None
    problem: str = ""
    """An error from opening this world. The menu shows it, and then clears it."""
    visited: list[Path] = field(default_factory=list)
    """The worlds of this run, which may lie outside the user's folder."""
