"""The events of doors."""

from dataclasses import dataclass

from ecsworld.maths import Vec3


@dataclass(frozen=True, slots=True)
class DoorMoved:
    """A door has begun to open, or has shut."""

    position: Vec3
    opens: bool
    shape: str = "door"
    """Or "trapdoor" or "gate"."""
