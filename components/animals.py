from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.components.watched import optional
from ecsworld.errors import BadValueError
from ecsworld.maths import Vec3, to_bounded_number


def _to_clips(value: str | Iterable[str]) -> tuple[str, ...]:
    if isinstance(value, Iterable):
        clips = (value,) if isinstance(value, str) else tuple(value)
        if all(isinstance(clip, str | Integral) for clip in clips):
            return clips
    raise BadValueError(f"A wanderer's rests are the names of clips, not {value!r}.")


@dataclass(slots=True, kw_only=True)
class Wander(Checked):
    """Makes a prop stroll about the spot where it starts. Its model faces +z, as glTF's do."""

    radius: float = 5.0
    speed: float = 0.8
    """Blocks a second."""
    walk: str | None = None
    """None takes the model's clip with "walk" in its name, if it has one."""
    rests: tuple[str, ...] | None = None
    """The clips that it chooses from between walks. None takes the one with "idle" in its name."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "radius": partial(to_bounded_number, what="A wanderer's radius"),
        "speed": partial(to_bounded_number, what="A wanderer's speed"),
        "walk": optional(str),
        "rests": optional(_to_clips),
    }


@dataclass(slots=True)
class Stroll:
    """The state of a wandering prop. It is saved, so its name and its fields' names are save format."""

    home: Vec3
    goal: Vec3 | None = None
    """None while it rests."""
    remaining: float = 0.0
    """Seconds until it does something else."""
    nose: float = 0.0
    """How far its model extends ahead of its origin."""
    choices: int = 0
    """Walks and rests so far. With home, it seeds the next random choice."""
