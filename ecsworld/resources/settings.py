"""How the game looks and feels, whatever the world."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

from ecsworld.errors import BadValueError
from ecsworld.maths import to_number
from ecsworld.voxel.layout import MAX_RADIUS

QUALITIES = ("auto", "low", "medium", "high")
MAX_SIZE = 16384


@dataclass(slots=True, kw_only=True)
class Settings:
    radius: int = 12
    """Chunks."""
    quality: str = "auto"
    radius_chosen: bool = False
    """Whether the user gave the radius. If not, `auto` quality may lower it."""
    sensitivity: float = 0.12
    """Degrees for each pixel of mouse movement."""
    volume: float = 0.7
    """From 0 to 1."""
    texture_pack: str = ""
    """A folder of PNGs: its path, or its name among the user's packs. Empty for the built-in textures."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "radius":
            if not isinstance(value, Integral) or not 1 <= int(value) <= MAX_RADIUS:
                raise BadValueError(f"The radius is a whole number of chunks from 1 to {MAX_RADIUS}, not {value!r}.")
            value = int(value)
        elif name == "quality":
            if str(value).casefold() not in QUALITIES:
                raise BadValueError(f"The quality is one of {', '.join(QUALITIES)}, not {value!r}.")
            value = value.casefold()
        elif name == "sensitivity":
            value = to_number(value, "The sensitivity")
        object.__setattr__(self, name, value)


def checked_size(size: tuple[int, int]) -> tuple[int, int]:
    if len(size) != 2 or not all(isinstance(side, Integral) and 1 <= side <= MAX_SIZE for side in size):
        raise BadValueError(f"A size is a width and a height, each from 1 to {MAX_SIZE} pixels, not {size!r}.")
    return int(size[0]), int(size[1])
