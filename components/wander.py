from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.errors import BadValueError
from ecsworld.maths import Vec3, to_number


def _to_clips(value: str | Iterable[str]) -> tuple[str, ...]:
    if not isinstance(value, Iterable):
        raise BadValueError(f"A wanderer's rests are the names of clips, not {value!r}.")
    return (value,) if isinstance(value, str) else tuple(value)


@dataclass(slots=True)
class Wander(Checked):
    """Makes a prop stroll about the spot where it starts. Its model faces +z, as glTF's do."""

    radius: float = 5.0
    speed: float = 0.8
    """Blocks a second."""
    walk: str = "Walk"
    rests: tuple[str, ...] = ("Idle",)
    """The clips that it chooses from between walks."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "radius": partial(to_number, what="A wanderer's radius"),
        "speed": partial(to_number, what="A wanderer's speed"),
        "rests": _to_clips,
    }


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
