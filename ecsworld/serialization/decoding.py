"""Dataclasses from their saved fields, though they may have changed since. Nothing is imported or evaluated."""

import base64
import dataclasses
import enum
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path, PurePosixPath, PureWindowsPath
from random import Random
from typing import Any, Literal, TypeAlias, TypeVar, get_args, get_origin
from uuid import UUID
from zoneinfo import ZoneInfo

import numpy as np

from ecsworld.components.checked import Checked
from ecsworld.components.watched import Watched
from ecsworld.core.component_types import is_engine_class
from ecsworld.core.kept_fields import MOST_FIELDS, MOST_VALUES, Kept, KeptFields
from ecsworld.ecs.entity import Entity
from ecsworld.maths import WORLD_LIMIT
from ecsworld.saves.file import Fields
from ecsworld.scene.components import by_pydantic, hint_of
from ecsworld.serialization.hints import classes, item_hints, means_entity, options, pair_hints, required, saved_fields
from ecsworld.serialization.imprints import imprint_of
from ecsworld.serialization.items import hold_back, is_held, items_of, put_back, with_items
from ecsworld.serialization.kinds import COLLECTIONS, FACTORIES, GLM, MAPPINGS, class_called, plain_base

T = TypeVar("T")
Report: TypeAlias = Callable[[str], object]
_LARGEST_COUNT = 2**53
_GLM_BY_NAME = {name: kind for kind, name in GLM.items()}
_TEXTS = {kind.__name__: kind for kind in (date, datetime, time, timedelta, Decimal, UUID)}
_PATHS = {kind.__name__: kind for kind in (PurePosixPath, PureWindowsPath)}


@dataclasses.dataclass(frozen=True, slots=True)
class _Reading:
    """One of a field's saved values, as its class can take it."""

    value: Any
    converted: bool
    held: list[Any]
    """Items that have been held back from it."""


class Decoder:
    def __init__(self, kept: KeptFields, complain: Report, advise: Report | None = None) -> None:
        """complain is told of a value that is lost, and advise of one that is kept for later."""
        self._advise = advise or complain
        self._kept = kept
        self._complain = complain
        self._conversions = 0

    def make(self, kind: type[T], saved: Fields) -> T:
        values, kept = self.read(kind, saved)
        self.keep(instance := self.build(kind, values), kept)
        return instance

    def values(self, kind: type, saved: Fields) -> dict[str, Any]:
        """For a built-in class. A value that cannot be used is reported and left out."""
        result = {}
        for name, hint in saved_fields(kind).items():
            try:
                if name in saved:
                    result[name] = self._field(saved[name], hint, kind)
            except Exception as error:  # The file may hold anything.
                self._complain(f"The saved {kind.__name__}.{name} cannot be used, and is reset: {error}")
        return result

    def read(self, kind: type, saved: Fields) -> tuple[dict[str, Any], Kept]:
        """The values that the class can take, and the rest, to be given to keep."""
        if is_engine_class(kind):
            return self.values(kind, saved), Kept()
        hints, values, kept = saved_fields(kind), {}, Kept()
        before = saved["$kept"] if isinstance(saved.get("$kept"), dict) else {}
        older = {name: each for name, each in before.items() if isinstance(each, list) and each}
        newest = {name: [value] for name, value in saved.items() if name[:1] != "$"}
        for name in (*(name for name in older if name not in newest), *newest):
            versions = [*newest.get(name, ()), *older.get(name, ())]
            if name in hints and (reading := self._choose(kind, name, versions, name in newest)) is not None:
                values[name] = reading.value
                if reading.converted:
                    kept.converted.add(name)
            if versions:
                kept.values[name] = versions[:MOST_VALUES]
                if name in hints and (name not in values or name in kept.converted):
                    kept.stand_ins[name] = None
        listed = saved["$defaults"] if isinstance(saved.get("$defaults"), list) else ()
        kept.defaults = {name for name in kept.values if name in listed}
        absent = [name for name in kept.values if name not in hints]
        expendable = sorted((name for name in absent if name not in newest), key=lambda name: name not in kept.defaults)
        for name in expendable[: max(len(absent) - MOST_FIELDS, 0)]:
            del kept.values[name]
            kept.defaults.discard(name)
        return values, kept

    def keep(self, instance: object, kept: Kept) -> None:
        """Once it has all its values."""
        kept.stand_ins = {name: imprint_of(getattr(instance, name, None)) for name in kept.stand_ins}
        self._kept.put(instance, kept, saved_fields(type(instance)))

    def build(self, kind: type[T], values: dict[str, Any]) -> T:
        """A new field takes its default, or failing that the empty value of its type."""
        parameters = required(kind)
        arguments = {name: value for name, value in values.items() if name in parameters}
        for name in (name for name, needed in parameters.items() if needed and name not in values):
            if is_engine_class(kind):
                raise ValueError(f"It has no {name}.")
            arguments[name] = self._empty(hint_of(kind, name))
        for each in dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ():
            if _lacks_factory(values.get(each.name)) and callable(each.default_factory):
                _lend_factory(each.default_factory(), values[each.name])
        instance = kind(**arguments)
        # What __post_init__ works out, it has already had its say in.
        again = hasattr(kind, "__post_init__")
        assign(instance, {name: value for name, value in values.items() if again or name not in parameters})
        return instance

    def _choose(self, kind: type, name: str, versions: list[Any], report: bool) -> _Reading | None:
        """The newest version that fits, or else that can be converted. versions is left with what must be kept."""
        held, converted = list(filter(is_held, versions)), None
        for place, version in enumerate(versions):
            try:
                reading = None if is_held(version) else self._reading(kind, name, version, held)
            except Exception as error:  # The file may hold anything, and a plugin's class may raise anything.
                if report and place == 0:
                    self._advise(f"The saved {kind.__name__}.{name} is kept until its class can take it: {error}")
                continue
            if reading is not None and not reading.converted:
                versions[:] = [*reading.held, *(it for it in versions if it is not version and not is_held(it))]
                return reading
            if reading is not None and converted is None:
                converted = place, reading
        if converted is None:
            return None
        versions.insert(0, versions.pop(converted[0]))
        return converted[1]

    def _reading(self, kind: type, name: str, saved: Any, held: list[Any]) -> _Reading:
        hint, elsewhere, before = saved_fields(kind)[name], [], self._conversions
        for each in held:
            if (whole := put_back(saved, each)) is None:
                elsewhere.append(each)
            else:
                saved = whole
        try:
            return _Reading(self._field(saved, hint, kind), self._conversions > before, elsewhere)
        except Exception as error:
            tag, items = items_of(saved) or ("", [])
            if not items or not issubclass((COLLECTIONS | MAPPINGS)[tag], classes(hint)):
                raise
            unfit = {at for at, item in enumerate(items) if not self._fits(with_items(saved, tag, [item]), hint, kind)}
            rest, held_back = hold_back(saved, tag, items, unfit or range(len(items)))
            value = self._field(rest, hint, kind)
            if not held:
                self._advise(f"Part of the saved {kind.__name__}.{name} is kept until it can be used: {error}")
            return _Reading(value, False, [held_back, *elsewhere])

    def _fits(self, saved: Any, hint: Any, home: type) -> bool:
        with suppress(Exception):
            self._value(saved, hint, home)
            return True
        return False

    def _field(self, saved: Any, hint: Any, home: type) -> Any:
        # A plugin answers for its own values. The engine's go on to systems, kernels and shaders.
        if built_in := is_engine_class(home):
            is_measure = any(kind is float or kind in GLM for kind in classes(hint))
            _require_within(WORLD_LIMIT if is_measure else _LARGEST_COUNT, saved)
        if isinstance(saved, dict) and "$as_is" in saved:
            saved = saved["$as_is"]
            if not built_in:
                return self._value(saved, hint, home)
        value = self._value(saved, hint, home)
        if built_in and get_origin(hint) in (dict, list, tuple) and ... not in get_args(hint):
            return by_pydantic(hint, value)  # It checks the items too.
        if isinstance(value, classes(hint)) and (type(saved) is not int or not means_entity(hint)):
            return value
        if value is None or means_entity(hint):
            raise ValueError(f"It is {value}.")
        self._conversions += 1
        vector = next((kind for kind in classes(hint) if kind in GLM), None)
        return by_pydantic(hint, value) if vector is None else vector(*value)

    def _value(self, saved: Any, hint: Any, home: type) -> Any:
        if isinstance(saved, list):
            return self._items(saved, list, hint, home)
        if not isinstance(saved, dict):
            return saved
        tag = next((key[1:] for key in saved if key[:1] == "$"), None)
        if tag is None:
            its = pair_hints(hint, dict)[1]
            return {key: self._value(value, its, home) for key, value in saved.items()}
        body = saved[f"${tag}"]
        if tag in _GLM_BY_NAME:
            return _GLM_BY_NAME[tag](*body)
        if tag in COLLECTIONS:
            items = self._items(body, COLLECTIONS[tag], hint, home)
            return deque(items, saved["most"]) if tag == "deque" else _whole(COLLECTIONS[tag](items), body)
        if tag in MAPPINGS:
            keys, values = pair_hints(hint, MAPPINGS[tag])
            pairs = {self._value(key, keys, home): self._value(value, values, home) for key, value in body}
            _whole(pairs, body)
            factory = FACTORIES.get(saved.get("factory", ""))
            return defaultdict(factory, pairs) if tag == "defaultdict" else MAPPINGS[tag](pairs)
        if tag in ("entity", "mesh"):
            # A field that no longer says Entity would save the entity's passing number.
            self._conversions += "$entity" in saved and not means_entity(hint)
            return self._kept.resolve(saved)
        if tag == "class":
            # It keeps for itself what its own fields cannot take as it is.
            before = self._conversions
            instance: Any = self.make(class_called(body, saved.get("$in"), hint, home), saved)
            self._conversions = before
            return instance
        if tag == "subclass":
            return _as_subclass(self._value(saved["value"], hint, home), saved, hint, home)
        if tag == "scalar" and np.dtype(saved["dtype"]).kind in "biufSU":
            return np.dtype(saved["dtype"]).type(self._value(body, Any, home))
        if tag == "enum":
            members = class_called(saved["class"], saved.get("$in"), hint, home)
            if isinstance(body, str) and body not in members.__members__:
                raise ValueError(f"{members.__name__} has no {body}.")
            return members[body] if isinstance(body, str) else members(body)
        return _rare(tag, saved, hint)

    def _items(self, saved: list[Any], kind: type, hint: Any, home: type) -> list[Any]:
        hints = item_hints(hint, kind, len(saved))
        return [self._value(item, its, home) for item, its in zip(saved, hints, strict=True)]

    def _empty(self, hint: Any) -> Any:
        first, kind = options(hint)[0], classes(hint)[0]
        if type(None) in classes(hint):
            return None
        if first is Entity:
            return self._kept.resolve({"$entity": None})
        if get_origin(first) is Literal:
            return get_args(first)[0]
        if issubclass(kind, enum.Enum):
            return next(iter(kind))
        if dataclasses.is_dataclass(kind):
            return self.build(kind, {})
        with suppress(TypeError):
            return None if kind is object else kind()
        return None


def assign(instance: object, values: dict[str, Any]) -> None:
    """Also into a frozen dataclass. A built-in component checks each value, as it does a plugin's."""
    put = setattr if isinstance(instance, Checked | Watched) else object.__setattr__
    for name, value in values.items():
        _lend_factory(getattr(instance, name, None), value)
        put(instance, name, value)


def _require_within(limit: int, saved: Any) -> None:
    if isinstance(saved, dict) and "$int" in saved:
        _require_within(limit, int(saved["$int"], 16))
    elif isinstance(saved, dict | list):
        for item in saved.values() if isinstance(saved, dict) else saved:
            _require_within(limit, item)
    elif isinstance(saved, int | float) and not abs(saved) <= limit:
        raise ValueError(f"It holds NaN, or a number beyond {limit:,}.")


def _whole(collection: Any, saved: list[Any]) -> Any:
    """Keys that differed only in a field that is gone would merge."""
    if len(collection) < len(saved) and len(collection) < len(set(map(repr, saved))):
        raise ValueError("Some of its keys have become equal.")
    return collection


def _lacks_factory(value: object) -> bool:
    return isinstance(value, defaultdict) and value.default_factory is None


def _lend_factory(default: object, value: Any) -> None:
    """A defaultdict's factory is code, so it comes from the field's default."""
    if _lacks_factory(value) and isinstance(default, defaultdict):
        value.default_factory = default.default_factory


def _rare(tag: str, saved: Fields, hint: Any) -> Any:
    body = saved[f"${tag}"]
    match tag:
        case "int":
            return int(body, 16)
        case "array" if np.dtype(saved["dtype"]).kind in "biufcSU":
            return np.frombuffer(base64.b64decode(body), saved["dtype"]).reshape(saved["shape"]).copy()
        case "bytes":
            return base64.b64decode(body)
        case "bytearray":
            return bytearray(base64.b64decode(body))
        case "path":
            return _PATHS.get(saved.get("class", ""), Path)(body)
        case "random":
            (luck := Random()).setstate((body[0], tuple(body[1]), body[2]))
            return luck
        case "text":
            value = by_pydantic(_TEXTS.get(saved.get("class", ""), hint), body)
            return value.replace(tzinfo=ZoneInfo(saved["zone"])) if "zone" in saved else value
    raise ValueError(f"${tag} is not known.")


def _as_subclass(value: Any, saved: Fields, hint: Any, home: type) -> Any:
    """No constructor of the subclass runs. If it is gone, the plain value does."""
    base: Any = type(value)
    try:
        kind = class_called(saved["$subclass"], saved.get("$in"), hint, home, lambda it: plain_base(it) is base)
    except ValueError:
        return value
    if base in (tuple, frozenset, str, int, float):
        return base.__new__(kind, value)
    arguments = {
        deque: (value, getattr(value, "maxlen", 0)),
        defaultdict: (getattr(value, "default_factory", 0), value),
    }
    base.__init__(made := base.__new__(kind), *arguments.get(base, (value,)))
    return made
