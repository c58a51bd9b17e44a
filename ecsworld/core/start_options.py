"""The seed, the terrain and the player's start, from the scene, the flags or the save."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(slots=True)
class StartOptions:
    seed: int = 0
    terrain: str = "default"
    terrain_version: int | None = None
    """None is the newest."""
    position: tuple[float, ...] | None = None
    """The player's feet as x, y, z, or as x, z on the ground. None lets the terrain choose."""
    yaw: float = 0.0
    look_at: tuple[float, ...] | None = None
    """A point, in either form of position. It overrides yaw."""
    flying: bool | None = None
    model: str | None = None
    height: float | None = None
    """Of the first player's Avatar. They follow the scene as it is edited."""
    elapsed: float = 0.0
    """Seconds of game time that had passed in the world when it was opened."""
    world: Path | None = None
    """The file that it is saved in."""
