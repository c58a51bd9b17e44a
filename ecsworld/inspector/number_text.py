"""Numbers and rotations, as the inspector shows them and reads them back."""

import math
import re

from ecsworld.errors import BadValueError
from ecsworld.inspector.summaries import summary
from ecsworld.maths import Quat, Vec3, linear_part

_DECIMAL = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
WHOLE = re.compile(r"[+-]?[0-9]+")
_UPRIGHT = 1e-7
"""Nearer than this to y = 90, x and z turn about one axis."""


def number_text(number: float, decimals: int = 6) -> str:
    if number and not 10.0**-decimals <= abs(number) < 1e12:
        return f"{number:.{decimals}g}"
    return f"{number + 0.0:.{decimals}f}".rstrip("0").rstrip(".")


def axis_text(number: float) -> str:
    """Shorter, since three share a row."""
    return number_text(round(number, 6), 3 if abs(number) >= 0.1 else 6)


def parse_float(text: str) -> float:
    """A comma may stand for the decimal point, unless it could as well mark thousands."""
    if _THOUSANDS.fullmatch(text := text.strip()):
        raise BadValueError(f"That comma is unclear. Write {text.replace(',', '.')} or {text.replace(',', '')}.")
    if not (_DECIMAL.fullmatch(text) and math.isfinite(number := float(text.replace(",", ".")))):
        raise BadValueError(f"Expected a finite number, such as 1.5, not {summary(text)}.")
    return number


def parse_int(text: str) -> int:
    if not WHOLE.fullmatch(text := text.strip()):
        raise BadValueError(f"Expected a whole number, such as 1500, not {summary(text)}.")
    return int(text)


def to_degrees(rotation: Quat) -> tuple[float, float, float]:
    """The inverse of from_degrees. Of the two answers it takes the more upright, so a turn about y is only y."""
    turn = linear_part(rotation, Vec3(1)).tolist()
    level = math.hypot(turn[0][0], turn[1][0])
    y = math.degrees(math.atan2(-turn[2][0], level))
    if level < _UPRIGHT:
        return math.degrees(math.atan2(-turn[1][2], turn[1][1])), y, 0.0
    x, z = math.degrees(math.atan2(turn[2][1], turn[2][2])), math.degrees(math.atan2(turn[1][0], turn[0][0]))
    if abs(x) + abs(z) > 180 + _UPRIGHT:
        return math.remainder(x + 180, 360), math.remainder(180 - y, 360), math.remainder(z + 180, 360)
    return x, y, z
