from dataclasses import dataclass

from ecsworld.maths import Vec3


@dataclass(slots=True)
class Wander:
    """Makes a prop stroll about the spot where it starts. Its model faces +z, as glTF's do."""

    radius: float = 5.0
    speed: float = 0.8
    """Blocks a second."""
    walk: str = "Walk"
    rests: tuple[str, ...] = ("Idle",)
    """The clips that it chooses from between walks."""

    def __post_init__(self) -> None:
        self.rests = (self.rests,) if isinstance(self.rests, str) else tuple(self.rests)


@dataclass(slots=True)
class Stroll:
    """What a wandering prop is doing."""

    home: Vec3
    goal: Vec3 | None = None
    """None while it rests."""
    remaining: float = 0.0
    """Seconds until it does something else."""
    choices: int = 0
    """How many it has made. With its home, this decides the next one."""
