"""The public `Weather` resource, and what falls in each place."""

from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.maths import to_number

KINDS = ("clear", "rain", "snow")
SNOW_LINE = 120
"""In the mountains, it snows on land that is this high."""


def to_kind(value: object) -> str:
    if not isinstance(value, str) or value.casefold() not in KINDS:
        hint = did_you_mean(value, KINDS) if isinstance(value, str) else ""
        raise BadValueError(f"The weather is clear, rain or snow, not {value!r:.60}.{hint}")
    return value.casefold()


@dataclass(slots=True)
class Weather(Checked):
    kind: str = "clear"
    """With "rain", it snows where it is cold and deserts stay dry. With "snow", it snows everywhere."""
    strength: float = 0.0
    """It eases to 0 while the kind is "clear", and otherwise to 1."""
    held: bool = False
    """Keeps the kind from changing by itself."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "kind": to_kind,
        "strength": partial(to_number, what="Weather.strength", low=0, high=1),
        "held": bool,
    }


def falls_on(biome: str, height: float, top_block: str) -> str:
    """What the kind "rain" brings to a place: "rain", "snow" or ""."""
    if biome == "snow" or (biome == "mountains" and height >= SNOW_LINE) or (biome, top_block) == ("sea", "ice"):
        return "snow"
    return "" if biome == "desert" else "rain"
