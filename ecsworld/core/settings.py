"""The player's settings, which apply to every world."""

import os
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from ecsworld.errors import BadValueError
from ecsworld.maths import to_number
from ecsworld.voxel.layout import MAX_RADIUS

QUALITIES = ("auto", "low", "medium", "high")
MAX_SIZE = 16384
MAX_HORIZON = 16384
MAX_UI_SCALE = 12
_RANGES: dict[str, tuple[float, float]] = {"volume": (0, 1), "music_volume": (0, 1), "brightness": (0, 1)}
_RANGES |= {"field_of_view": (10, 150), "sensitivity": (0, 10), "stick_speed": (10, 720), "dead_zone": (0, 0.5)}


@dataclass(slots=True, kw_only=True)
class Settings:
    radius: int = 12
    """Chunks."""
    quality: str = "auto"
    radius_chosen: bool = False
    """Whether the user gave the radius. If not, `auto` quality may lower it."""
    horizon: int = MAX_HORIZON
    """Blocks: how far land is drawn beyond the radius. 0 is off."""
    horizon_chosen: bool = False
    """Whether anyone has assigned the horizon. If not, `auto` quality may lower it."""
    field_of_view: float = 70.0
    """Degrees, from the bottom of the player's view to the top."""
    brightness: float = 0.0
    """From 0 to 1: how much light is added where there is no daylight."""
    sensitivity: float = 0.12
    """Degrees for each pixel of mouse movement."""
    invert_look: bool = False
    stick_speed: float = 180.0
    """Degrees a second that a stick turns the view, when pushed all the way."""
    dead_zone: float = 0.15
    """The share of a stick's or trigger's travel that does nothing."""
    volume: float = 0.7
    """From 0 to 1."""
    music_volume: float = 1.0
    """From 0 to 1, as a share of the volume."""
    texture_pack: str = ""
    """A folder of PNGs: its path, or its name among the user's packs. Empty for the built-in textures."""
    ui_scale: int = 0
    """Pixels on the screen for each pixel of the font. With 0 it follows the size of the window."""
    vsync: bool = True
    frame_cap: int = 0
    """Frames a second. 0 is no limit."""
    full_screen: bool = False

    def __post_init__(self) -> None:
        self.horizon_chosen |= self.horizon != MAX_HORIZON

    def __setattr__(self, name: str, value: Any) -> None:
        object.__setattr__(self, name, _checked(name, value))
        if name == "horizon":
            self.horizon_chosen = True


def _checked(name: str, value: Any) -> Any:
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if name == "radius":
        if not whole or not 1 <= value <= MAX_RADIUS:
            raise BadValueError(f"The radius is a whole number of chunks from 1 to {MAX_RADIUS}, not {value!r}.")
        return int(value)
    if name == "horizon":
        if not whole or not 0 <= value <= MAX_HORIZON:
            raise BadValueError(
                f"The horizon is a whole number of blocks up to {MAX_HORIZON}, or 0 for none, not {value!r}."
            )
        return int(value)
    if name == "frame_cap":
        if not whole or not (value == 0 or 5 <= value <= 1000):
            raise BadValueError(f"The frame_cap is a whole number from 5 to 1000, or 0 for none, not {value!r}.")
        return int(value)
    if name == "ui_scale":
        if not whole or not 0 <= value <= MAX_UI_SCALE:
            raise BadValueError(
                f"The ui_scale is a whole number from 1 to {MAX_UI_SCALE}, or 0 for auto, not {value!r}."
            )
        return int(value)
    if name == "quality":
        if str(value).casefold() not in QUALITIES:
            raise BadValueError(f"The quality is one of {', '.join(QUALITIES)}, not {value!r}.")
        return value.casefold()
    if name in _RANGES:
        if isinstance(value, bool):
            raise BadValueError(f"The {name} is a number, not {value!r}.")
        return to_number(value, f"The {name}", *_RANGES[name])
    if name in ("invert_look", "vsync", "full_screen") and not isinstance(value, bool):
        raise BadValueError(f"{name} is true or false, not {value!r}.")
    if name == "texture_pack":
        if not isinstance(value, str | os.PathLike):
            raise BadValueError(f"The texture_pack is a folder's name or path, not {value!r}.")
        return os.fspath(value)
    return value


def checked_size(size: tuple[int, int]) -> tuple[int, int]:
    if len(size) != 2 or not all(isinstance(side, Integral) and 1 <= side <= MAX_SIZE for side in size):
        raise BadValueError(f"A size is a width and a height, each from 1 to {MAX_SIZE} pixels, not {size!r}.")
    return int(size[0]), int(size[1])
