"""Validates and converts single TOML values. Each function raises a BadValueError that says the fix."""

import datetime
import math
import sys
from collections.abc import Collection
from typing import Any

from ecsworld.core.daytime import parse_time
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.maths import WORLD_LIMIT, Cell
from ecsworld.scene.spec import Coordinates, Triple
from ecsworld.serialization.messages import expected, shown
from ecsworld.voxel.terrain.base import seed_number

SMALLEST_SIZE = 1e-9
"""Of a scale or a height. Below it, single-precision matrices collapse."""

MAX_COPIES = 1_000_000
"""That repeat and scatter make in one scene."""

_MAX_PATH_LENGTH = 4096


def number(value: object, minimum: float = -math.inf, maximum: float = math.inf) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        quoted = isinstance(value, str) and value.strip().lstrip("+-").replace(".", "", 1).isdecimal()
        raise expected("a number", value, " Remove the quotes." if quoted else "")
    if not abs(value) <= sys.float_info.max:
        raise expected("a finite number", value)
    if not minimum <= value <= maximum:
        limits = f"of {minimum:,g} or more" if maximum == math.inf else f"from {minimum:,g} to {maximum:,.0f}"
        raise expected(f"a number {limits}", value)
    return float(value)


def positive(value: object, maximum: float = WORLD_LIMIT) -> float:
    if not SMALLEST_SIZE <= (result := number(value)) <= maximum:
        raise expected(f"a number of at most {maximum:,}" if result > maximum else "a number above 0", value)
    return result


def whole_number(value: object) -> int:
    if not number(value).is_integer():
        raise expected("a whole number", value)
    return value if isinstance(value, int) else int(number(value))


def count(value: object) -> int:
    if not 0 <= (result := whole_number(value)) <= MAX_COPIES:
        raise expected(f"a count from 0 to {MAX_COPIES:,}", value)
    return result


def counts(value: object) -> Cell:
    x, y, z = map(whole_number, triple(value, "how many there are along each axis, such as [3, 1, 3]"))
    if min(x, y, z) < 1:
        raise expected("counts of 1 or more", value, " Write 1 for an axis that it does not repeat along.")
    if x * y * z > MAX_COPIES:
        raise expected(f"at most {MAX_COPIES:,} copies", value)
    return x, y, z


def heights(value: object) -> float | tuple[float, float]:
    if not isinstance(value, list):
        return positive(value)
    low, high = sorted(map(positive, numbers(value, (2,), "a number, or with scatter [lowest, highest]")))
    return low, high


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        quoted = isinstance(value, str) and value.lower() in ("true", "false")
        raise expected("true or false", value, " Remove the quotes." if quoted else "")
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise expected("text in quotes", value)
    return value


def name(value: object) -> str:
    if not text(value).strip():
        raise BadValueError("It is empty. Fill it in, or remove the key.")
    return text(value)


def names(value: object) -> tuple[str, ...]:
    return tuple(map(name, value if isinstance(value, list) else [value]))


def file_name(value: object) -> str:
    if len(name(value)) > _MAX_PATH_LENGTH:
        raise expected(f"a path of at most {_MAX_PATH_LENGTH:,} characters", value)
    if any(character < " " for character in name(value)):
        raise expected("a path", value, " It holds a control code: use / between folders.")
    return name(value)


def choice(value: object, choices: Collection[str]) -> str:
    """The choice as it is spelled in `choices`, whatever the letter case of the value."""
    if isinstance(value, str):
        if value in choices:
            return value
        for known in choices:
            if known.casefold() == value.strip().casefold():
                return known
    hint = did_you_mean(value, choices) if isinstance(value, str) else ""
    raise expected(f"one of {', '.join(map(shown, choices))}", value, hint)


def numbers(value: object, counts: Collection[int], form: str) -> tuple[float, ...]:
    if not isinstance(value, list) or len(value) not in counts:
        raise expected(form, value)
    return tuple([number(item) for item in value])


def triple(value: object, form: str = "[x, y, z]") -> Triple:
    x, y, z = numbers(value, (3,), form)
    return x, y, z


def point(value: object) -> Triple:
    result = triple(value)
    _check_inside_world(result, value)
    return result


def place(value: object) -> Coordinates:
    result = numbers(value, (2, 3), "[x, z] or [x, y, z]")
    _check_inside_world(result, value)
    return (result[0], result[1]) if len(result) == 2 else (result[0], result[1], result[2])


def cell(value: object) -> Cell:
    """The block that holds a point."""
    x, y, z = map(math.floor, point(value))
    return x, y, z


def quarter_turns(value: object) -> int:
    """From degrees about y, which go anticlockwise from above, to clockwise turns."""
    x, degrees, z = rotation(value)
    if x or z or degrees % 90:
        raise expected("0, 90, 180 or 270", value, " Blocks turn only by quarters, about y.")
    return int(-degrees // 90) % 4


def target(value: object) -> Coordinates | str:
    if isinstance(value, str):
        return name(value)
    numbers(value, (2, 3), "a prop's name, [x, z] or [x, y, z]")
    return place(value)


def direction(value: object) -> Triple:
    x, y, z = triple(value)
    # Scaled first, so that the length neither overflows nor vanishes.
    if not (largest := max(abs(x), abs(y), abs(z))):
        raise expected("a direction, such as [0, -1, 0] for straight down", value)
    x, y, z = x / largest, y / largest, z / largest
    length = math.hypot(x, y, z)
    return x / length, y / length, z / length


def rotation(value: object) -> Triple:
    if isinstance(value, list):
        return triple(value, "degrees about y, or [x, y, z] in degrees")
    return 0.0, number(value), 0.0


def scale(value: object) -> Triple:
    result = triple(value if isinstance(value, list) else [value] * 3, "one number or [x, y, z]")
    if min(map(abs, result)) < SMALLEST_SIZE:
        raise expected("a scale other than 0", value, " A scale of 1 keeps the model's size.")
    if max(map(abs, result)) > WORLD_LIMIT:
        raise expected(f"a scale of at most {WORLD_LIMIT:,}", value)
    return result


def seed(value: object) -> int:
    # Beyond 2**53 a decimal has already lost digits.
    if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise expected("a whole number, or text in quotes", value)
    return seed_number(value)


def hours(value: object) -> float:
    if isinstance(value, datetime.time):
        return value.hour + value.minute / 60 + value.second / 3600
    if not isinstance(value, str):
        raise expected('a time of day such as "17:30"', value)
    return parse_time(value)


def skybox(value: object) -> str | tuple[str, ...]:
    if isinstance(value, str):
        return file_name(value)
    if not isinstance(value, list) or len(value) != 6:
        raise expected("a folder, or six image files in the order +x, -x, +y, -y, +z, -z", value)
    return tuple(map(file_name, value))


def table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise expected("a table, such as { key = value }", value)
    return value


def _check_inside_world(coordinates: tuple[float, ...], value: object) -> None:
    if max(map(abs, coordinates)) > WORLD_LIMIT:
        raise expected(f"a position within {WORLD_LIMIT:,} blocks of the origin", value)
