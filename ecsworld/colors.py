"""Parses colours given as hex, CSS names or numbers, and converts them to linear light."""

import math
import re
import reprlib
from collections.abc import Iterable
from numbers import Real
from typing import TypeAlias

from ecsworld.errors import BadValueError, did_you_mean

Color: TypeAlias = tuple[float, float, float]
"""Red, green and blue, in sRGB, from 0 to 1."""

BRIGHTEST = 1e9
"""More light than this looks no different, and would overflow in single precision."""

_FORMS = 'A colour is "#ffd9a0", "#fda", a CSS name or three numbers from 0 to 1'
_HEX_DIGITS = re.compile(r"(?:[0-9a-f]{3}){1,2}")


def to_color(value: str | Iterable[float], *, glow: bool = False) -> Color:
    """With `glow`, numbers may exceed 1."""
    if isinstance(value, str):
        return _from_text(value)
    try:
        parts: list[object] = [] if isinstance(value, bytes | dict) else list(value)
        numbers = [float(part) for part in parts if isinstance(part, Real) and not isinstance(part, bool)]
    except (TypeError, OverflowError):
        parts, numbers = [], []
    if len(parts) != 3 or len(numbers) != 3 or not all(0 <= number < math.inf for number in numbers):
        raise BadValueError(f"{_FORMS}, not {reprlib.repr(value)}.")
    if max(numbers) > 1 and not glow:
        raise BadValueError(f"{_FORMS}, not {value!r}. Divide numbers on the scale of 0 to 255 by 255.")
    red, green, blue = numbers
    return red, green, blue


def linear(color: str | Iterable[float]) -> Color:
    """From sRGB to linear light. A colour brighter than 1 keeps its hue, and is scaled."""
    parts = to_color(color, glow=True)
    peak = max(*parts, 1.0)
    red, green, blue = (
        min(peak, BRIGHTEST) * (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4)
        for c in (p / peak for p in parts)
    )
    return red, green, blue


def _from_text(text: str) -> Color:
    from PIL import ImageColor  # Here, so that importing ecsworld stays quick.

    name = "".join(text.split()).lower()
    if name not in ImageColor.colormap and not (name.startswith("#") and _HEX_DIGITS.fullmatch(name, 1)):
        hint = did_you_mean(name, [f"#{name}"] if _HEX_DIGITS.fullmatch(name) else ImageColor.colormap)
        raise BadValueError(f"{_FORMS}, not {text!r}.{hint}")
    red, green, blue = ImageColor.getrgb(name)[:3]
    return red / 255, green / 255, blue / 255
