"""Small checks that combine into a schema. Each takes a JSON value and returns it ready for use."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ecsworld.gltf import limits
from ecsworld.gltf.errors import Fault, Warnings, quoted

_LARGEST_WHOLE = 1 << 63


@dataclass(slots=True)
class Cursor:
    """Where in the JSON the checks are, and what they need to know of the rest."""

    counts: dict[str, int]
    warnings: Warnings
    unused: Warnings
    trail: list[str | int] = field(default_factory=list)
    extensions: dict[str, None] = field(default_factory=dict)  # every name met, declared or not

    @property
    def place(self) -> str:
        return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.trail)[1:]

    def expected(self, wanted: str, value: object) -> Fault:
        shown = "NaN" if isinstance(value, float) and math.isnan(value) else quoted(value)
        return Fault(self.place, f"expected {wanted}, found {shown}")


# A result of None stands for "not given".
Check: TypeAlias = Callable[[Any, Cursor], Any]


def text(value: Any, cursor: Cursor) -> str:
    if not isinstance(value, str):
        raise cursor.expected("text", value)
    return value


def flag(value: Any, cursor: Cursor) -> bool:
    if value not in (True, False):
        raise cursor.expected("true or false", value)
    return bool(value)


def whole(value: Any, cursor: Cursor) -> int:
    if type(value) is int and 0 <= value < _LARGEST_WHOLE:
        return value
    if type(value) is float and value.is_integer() and 0 <= value < _LARGEST_WHOLE:
        return int(value)
    raise cursor.expected("a whole number, 0 or more", value)


def number(value: Any, cursor: Cursor) -> float:
    if type(value) not in (int, float) or not abs(value) <= limits.MAGNITUDE:
        raise cursor.expected(f"a finite number of size at most {limits.MAGNITUDE:g}", value)
    return float(value)


def clamped(low: float, high: float = limits.MAGNITUDE) -> Check:
    def check(value: Any, cursor: Cursor) -> float:
        if type(value) not in (int, float) or value != value:
            raise cursor.expected("a number", value)
        if not low - 1e-4 <= value <= high + 1e-4:
            cursor.warnings.add(cursor.place, f"A value outside {low:g} to {high:g} is clamped.")
        return float(min(max(value, low), high))

    return check


def one_of(choices: Collection[str | int]) -> Check:
    def check(value: Any, cursor: Cursor) -> Any:
        if type(value) not in (str, int, float) or value not in choices:
            raise cursor.expected(f"one of {', '.join(map(str, choices))}", value)
        return int(value) if type(value) is float else value

    return check


def index_into(name: str) -> Check:
    def check(value: Any, cursor: Cursor) -> int | None:
        count = cursor.counts[name]
        if type(value) is int and 0 <= value < count:
            return value
        if value == -1:
            cursor.warnings.add(cursor.place, "An index of -1 is taken to mean none.")
            return None
        if (index := whole(value, cursor)) >= count:
            raise Fault(cursor.place, f"index {index} is out of range: the file has {count} {name}")
        return index

    return check


def optional(inner: Check) -> Check:
    """For what affects only looks: a bad value is a warning, and the default stands."""

    def check(value: Any, cursor: Cursor) -> Any:
        depth = len(cursor.trail)
        try:
            return inner(value, cursor)
        except Fault as fault:
            cursor.warnings.add(cursor.place, f"The default is used: {fault.cause}.")
            del cursor.trail[depth:]
            return None

    return check


def ignored(what: str) -> Check:
    """For what is valid, and has no effect here."""

    def check(value: Any, cursor: Cursor) -> None:
        if value not in ([], {}):
            cursor.unused.add(cursor.place, what)

    return check


def list_of(inner: Check, length: int | None = None) -> Check:
    def check(value: Any, cursor: Cursor) -> list[Any] | None:
        if not isinstance(value, list) or (value and length not in (None, len(value))):
            raise cursor.expected("a list" if length is None else f"a list of {length}", value)
        if len(value) > limits.LIST_ITEMS:
            limits.check(cursor.place, "items", len(value), limits.LIST_ITEMS)
        cursor.trail.append(0)
        for position, item in enumerate(value):
            cursor.trail[-1] = position
            if (checked := inner(item, cursor)) is None:
                raise cursor.expected("a usable value", item)
            # In place: each raw item is freed as we go, which spares the garbage collector much work.
            value[position] = checked
        cursor.trail.pop()
        return value or None

    return check


def map_of(inner: Check) -> Check:
    def check(value: Any, cursor: Cursor) -> Any:
        keys = value if isinstance(value, dict) else ()
        return record(dict, dict.fromkeys(keys, inner))(value, cursor)

    return check


def record(
    build: Callable[..., Any],
    fields: dict[str, Check],
    required: Collection[str] = (),
    extensions: dict[str, Check] | None = None,
) -> Check:
    """An object, as a dict or a pygltflib dataclass. Unknown keys and nulls are left out."""
    fields = {"extensions": _extensions(extensions or {}), "extras": ignored("custom properties (extras)"), **fields}

    def check(value: Any, cursor: Cursor) -> Any:
        if not isinstance(value, dict):
            raise cursor.expected("an object", value)
        values = {}
        trail = cursor.trail
        trail.append("")
        for key, item in value.items():
            if item is not None and (inner := fields.get(key)):
                trail[-1] = key
                if (checked := inner(item, cursor)) is not None:
                    values[key] = checked
        trail.pop()
        for key in required:
            if key not in values:
                raise Fault(cursor.place, f"'{key}' is required but missing")
        return build(**values)

    return check


def _extensions(known: dict[str, Check]) -> Check:
    def check(value: Any, cursor: Cursor) -> dict[str, Any] | None:
        if not isinstance(value, dict):
            return None
        cursor.extensions.update(dict.fromkeys(value))
        values = {}
        for name in known:
            if value.get(name) is not None:
                cursor.trail.append(name)
                values[name] = known[name](value[name], cursor)
                cursor.trail.pop()
        return values

    return check
