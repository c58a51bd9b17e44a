"""Validators that combine into a JSON schema. Each takes a JSON value and returns it ready for use.

pydantic is not used here. Importing it and building the schema take a hundred times as long as validating a typical
model, and its validators do not know their place in the file, which every warning must name.
"""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from sys import intern
from types import MappingProxyType
from typing import Any, TypeAlias

from ecsworld.gltf import limits
from ecsworld.gltf.errors import LoadError, Warnings, quoted

_INTEGER_LIMIT = 1 << 63
_EMPTY: Any = MappingProxyType({})
"""Shared by all dataclasses. Each would make two empty dicts, and a character has tens of thousands of them."""


@dataclass(slots=True)
class JsonCursor:
    """The path to the value being validated, the lengths of the indexed lists, and the warnings so far."""

    counts: dict[str, int]
    warnings: Warnings
    unused: Warnings
    path: list[str | int] = field(default_factory=list)
    extensions: dict[str, None] = field(default_factory=dict)  # every name seen, declared or not

    @property
    def place(self) -> str:
        return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)[1:]

    def expected(self, wanted: str, value: object) -> LoadError:
        shown = "NaN" if isinstance(value, float) and math.isnan(value) else quoted(value)
        return LoadError(self.place, f"expected {wanted}, found {shown}")


# A result of None stands for "not given".
Validator: TypeAlias = Callable[[Any, JsonCursor], Any]


def string(value: Any, cursor: JsonCursor) -> str:
    if not isinstance(value, str):
        raise cursor.expected("text", value)
    return value


def boolean(value: Any, cursor: JsonCursor) -> bool:
    if value not in (True, False):
        raise cursor.expected("true or false", value)
    return bool(value)


def unsigned(value: Any, cursor: JsonCursor) -> int:
    if type(value) is int and 0 <= value < _INTEGER_LIMIT:
        return value
    if type(value) is float and value.is_integer() and 0 <= value < _INTEGER_LIMIT:
        return int(value)
    raise cursor.expected("a whole number, 0 or more", value)


def number(value: Any, cursor: JsonCursor) -> float:
    if type(value) not in (int, float) or not abs(value) <= limits.MAGNITUDE:
        raise cursor.expected(f"a finite number of size at most {limits.MAGNITUDE:g}", value)
    return float(value)


def clamped(low: float, high: float = limits.MAGNITUDE) -> Validator:
    def check(value: Any, cursor: JsonCursor) -> float:
        if type(value) not in (int, float) or value != value:
            raise cursor.expected("a number", value)
        if not low - 1e-4 <= value <= high + 1e-4:
            cursor.warnings.add(cursor.place, f"A value outside {low:g} to {high:g} is clamped.")
        return float(min(max(value, low), high))

    return check


def one_of(choices: Collection[str | int]) -> Validator:
    def check(value: Any, cursor: JsonCursor) -> Any:
        if type(value) not in (str, int, float) or value not in choices:
            raise cursor.expected(f"one of {', '.join(map(str, choices))}", value)
        return int(value) if type(value) is float else value

    return check


def index_into(name: str) -> Validator:
    def check(value: Any, cursor: JsonCursor) -> int | None:
        count = cursor.counts[name]
        if type(value) is int and 0 <= value < count:
            return value
        if value == -1:
            cursor.warnings.add(cursor.place, "An index of -1 is taken to mean none.")
            return None
        if (index := unsigned(value, cursor)) >= count:
            raise LoadError(cursor.place, f"index {index} is out of range: the file has {count} {name}")
        return index

    return check


def optional(inner: Validator) -> Validator:
    """For values that affect only appearance: a bad one gives a warning, and the default is used."""

    def check(value: Any, cursor: JsonCursor) -> Any:
        depth = len(cursor.path)
        try:
            return inner(value, cursor)
        except LoadError as error:
            cursor.warnings.add(cursor.place, f"The default is used: {error.cause}.")
            del cursor.path[depth:]
            return None

    return check


def ignored(what: str) -> Validator:
    """For valid values that have no effect: they are listed in `Model.unused`."""

    def check(value: Any, cursor: JsonCursor) -> None:
        if value not in ([], {}):
            cursor.unused.add(cursor.place, what)

    return check


def list_of(inner: Validator, length: int | None = None) -> Validator:
    def check(value: Any, cursor: JsonCursor) -> list[Any] | None:
        if not isinstance(value, list) or (value and length not in (None, len(value))):
            raise cursor.expected("a list" if length is None else f"a list of {length}", value)
        if len(value) > limits.LIST_ITEMS:
            limits.check(cursor.place, "items", len(value), limits.LIST_ITEMS)
        cursor.path.append(0)
        for position, item in enumerate(value):
            cursor.path[-1] = position
            if (checked := inner(item, cursor)) is None:
                raise cursor.expected("a usable value", item)
            # In place: each raw item is freed as we go, which spares the garbage collector much work.
            value[position] = checked
        cursor.path.pop()
        return value or None

    return check


def map_of(inner: Validator) -> Validator:
    def check(value: Any, cursor: JsonCursor) -> Any:
        keys = value if isinstance(value, dict) else ()
        return record(dict, dict.fromkeys(keys, inner))(value, cursor)

    return check


def record(
    build: Callable[..., Any],
    fields: dict[str, Validator],
    required: Collection[str] = (),
    extensions: dict[str, Validator] | None = None,
) -> Validator:
    """An object, as a dict or a pygltflib dataclass. Unknown keys and nulls are left out."""
    shared = {} if build is dict else {"extensions": _EMPTY, "extras": _EMPTY}
    fields = {"extensions": _extensions(extensions or {}), "extras": ignored("custom properties (extras)"), **fields}

    def check(value: Any, cursor: JsonCursor) -> Any:
        if not isinstance(value, dict):
            raise cursor.expected("an object", value)
        values = shared.copy()
        path = cursor.path
        path.append("")
        for key, item in value.items():
            if item is not None and (inner := fields.get(key)):
                path[-1] = key
                if (checked := inner(item, cursor)) is not None:
                    values[intern(key)] = checked  # a call matches interned keywords by identity, much faster
        path.pop()
        for key in required:
            if key not in values:
                raise LoadError(cursor.place, f"'{key}' is required but missing")
        return build(**values)

    return check


def _extensions(known: dict[str, Validator]) -> Validator:
    def check(value: Any, cursor: JsonCursor) -> dict[str, Any] | None:
        if not isinstance(value, dict):
            return None
        cursor.extensions.update(dict.fromkeys(value))
        values = {}
        for name in known:
            if value.get(name) is not None:
                cursor.path.append(name)
                values[name] = known[name](value[name], cursor)
                cursor.path.pop()
        return values

    return check
