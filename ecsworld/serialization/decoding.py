"""Decodes saved fields into dataclasses, which may have changed since the save. Nothing is imported or evaluated."""

import dataclasses
import enum
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, TypeAlias, TypeVar, get_args, get_origin

import numpy as np

from ecsworld.components.checked import Checked
from ecsworld.components.watched import Watched
from ecsworld.ecs.entity import Entity
from ecsworld.maths import WORLD_LIMIT
from ecsworld.serialization.class_lookup import find_class
from ecsworld.serialization.fingerprints import fingerprint_of
from ecsworld.serialization.held_items import hold_back, is_held, items_of, put_back, with_items
from ecsworld.serialization.kept_fields import MAX_FIELDS, MAX_VALUES, Kept, KeptFields
from ecsworld.serialization.leaves import decode_leaf
from ecsworld.serialization.type_hints import (
    field_hint,
    init_parameters,
    is_engine_class,
    is_entity_hint,
    item_hints,
    key_value_hints,
    runtime_classes,
    saved_fields,
    union_members,
)
from ecsworld.serialization.validation import convert
from ecsworld.serialization.value_types import (
    COLLECTIONS,
    FACTORIES,
    GLM,
    GLM_BY_NAME,
    MAPPINGS,
    Fields,
    builtin_base,
    tag_of,
)

T = TypeVar("T")
Reporter: TypeAlias = Callable[[str], object]
_MAX_COUNT = 2**53


@dataclasses.dataclass(frozen=True, slots=True)
class _Candidate:
    """One of a field's saved values, decoded for the field's present type."""

    value: Any
    converted: bool
    held: list[Any]
    """Items that have been held back from it."""


class Decoder:
    """What a plugin's class cannot take now goes to KeptFields. docs/saves.md has the rules: "When a class changes"."""

    def __init__(self, kept: KeptFields, report_lost: Reporter, report_kept: Reporter | None = None) -> None:
        self._kept = kept
        self._report_lost = report_lost
        self._report_kept = report_kept or report_lost
        self._conversions = 0
        """Counts the values that have been converted to another type."""

    def decode(self, kind: type[T], saved: Fields) -> T:
        values, kept = self.decode_fields(kind, saved)
        self.keep(instance := self.construct(kind, values), kept)
        return instance

    def values(self, kind: type, saved: Fields) -> dict[str, Any]:
        """For a built-in class, which keeps nothing. A value that cannot be used is reported and left out."""
        result = {}
        for name, hint in saved_fields(kind).items():
            try:
                if name in saved:
                    result[name] = self._field(saved[name], hint, kind)
            except Exception as error:  # The file may hold anything.
                self._report_lost(f"The saved {kind.__name__}.{name} cannot be used, and is reset: {error}")
        return result

    def decode_fields(self, kind: type, saved: Fields) -> tuple[dict[str, Any], Kept]:
        """Returns the values that the class can take, and the rest, which the caller passes to keep."""
        if is_engine_class(kind):
            return self.values(kind, saved), Kept()
        hints, values, kept = saved_fields(kind), {}, Kept()
        before = saved["$kept"] if isinstance(saved.get("$kept"), dict) else {}
        older = {name: each for name, each in before.items() if isinstance(each, list) and each}
        newest = {name: [value] for name, value in saved.items() if name[:1] != "$"}
        for name in (*(name for name in older if name not in newest), *newest):
            versions = [*newest.get(name, ()), *older.get(name, ())]
            if name in hints and (candidate := self._choose(kind, name, versions, name in newest)) is not None:
                values[name] = candidate.value
                if candidate.converted:
                    kept.converted.add(name)
            if versions:
                kept.values[name] = versions[:MAX_VALUES]
                if name in hints and (name not in values or name in kept.converted):
                    kept.stand_ins[name] = None
        listed = saved["$defaults"] if isinstance(saved.get("$defaults"), list) else ()
        kept.defaults = {name for name in kept.values if name in listed}
        absent = [name for name in kept.values if name not in hints]
        expendable = sorted((name for name in absent if name not in newest), key=lambda name: name not in kept.defaults)
        for name in expendable[: max(len(absent) - MAX_FIELDS, 0)]:
            del kept.values[name]
            kept.defaults.discard(name)
        return values, kept

    def keep(self, instance: object, kept: Kept) -> None:
        """Attaches the kept values to an instance. Call it once all the fields are set."""
        kept.stand_ins = {name: fingerprint_of(getattr(instance, name, None)) for name in kept.stand_ins}
        self._kept.put(instance, kept, saved_fields(type(instance)))

    def construct(self, kind: type[T], values: dict[str, Any]) -> T:
        """A new field takes its default, or failing that the empty value of its type."""
        parameters = init_parameters(kind)
        arguments = {name: value for name, value in values.items() if name in parameters}
        for name in (name for name, needed in parameters.items() if needed and name not in values):
            if is_engine_class(kind):
                raise ValueError(f"It has no {name}.")
            arguments[name] = self._empty(field_hint(kind, name))
        for each in dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ():
            if _lacks_factory(values.get(each.name)) and callable(each.default_factory):
                _copy_factory(each.default_factory(), values[each.name])
        instance = kind(**arguments)
        # The saved values already include what __post_init__ did to them, so they replace its results.
        reassign = hasattr(kind, "__post_init__")
        assign(instance, {name: value for name, value in values.items() if reassign or name not in parameters})
        return instance

    def _choose(self, kind: type, name: str, versions: list[Any], report: bool) -> _Candidate | None:
        """Picks the newest version that fits, or else that converts. It leaves in versions what is to be kept."""
        held, converted = list(filter(is_held, versions)), None
        for index, version in enumerate(versions):
            try:
                candidate = None if is_held(version) else self._candidate(kind, name, version, held)
            except Exception as error:  # The file may hold anything, and a plugin's class may raise anything.
                if report and index == 0:
                    self._report_kept(f"The saved {kind.__name__}.{name} is kept until its class can take it: {error}")
                continue
            if candidate is not None and not candidate.converted:
                versions[:] = [*candidate.held, *(it for it in versions if it is not version and not is_held(it))]
                return candidate
            if candidate is not None and converted is None:
                converted = index, candidate
        if converted is None:
            return None
        versions.insert(0, versions.pop(converted[0]))
        return converted[1]

    def _candidate(self, kind: type, name: str, saved: Any, held: list[Any]) -> _Candidate:
        """Decodes one version with its held items put back. Items that do not fit are held back again."""
        hint, elsewhere, before = saved_fields(kind)[name], [], self._conversions
        for each in held:
            if (whole := put_back(saved, each)) is None:
                elsewhere.append(each)
            else:
                saved = whole
        try:
            return _Candidate(self._field(saved, hint, kind), self._conversions > before, elsewhere)
        except Exception as error:
            tag, items = items_of(saved) or ("", [])
            if not items or not issubclass((COLLECTIONS | MAPPINGS)[tag], runtime_classes(hint)):
                raise
            unfit = {at for at, item in enumerate(items) if not self._fits(with_items(saved, tag, [item]), hint, kind)}
            rest, held_back = hold_back(saved, tag, items, unfit or range(len(items)))
            value = self._field(rest, hint, kind)
            if not held:
                self._report_kept(f"Part of the saved {kind.__name__}.{name} is kept until it can be used: {error}")
            return _Candidate(value, False, [held_back, *elsewhere])

    def _fits(self, saved: Any, hint: Any, owner: type) -> bool:
        with suppress(Exception):
            self._value(saved, hint, owner)
            return True
        return False

    def _field(self, saved: Any, hint: Any, owner: type) -> Any:
        # Only built-in components are range-checked: their values go on to systems, kernels and shaders.
        if built_in := is_engine_class(owner):
            is_measure = any(kind is float or kind in GLM for kind in runtime_classes(hint))
            _require_within(WORLD_LIMIT if is_measure else _MAX_COUNT, saved)
        if isinstance(saved, dict) and "$as_is" in saved:
            saved = saved["$as_is"]
            if not built_in:
                return self._value(saved, hint, owner)
        value = self._value(saved, hint, owner)
        if built_in and get_origin(hint) in (dict, list, tuple) and ... not in get_args(hint):
            return convert(hint, value)  # It checks the items too.
        if isinstance(value, runtime_classes(hint)) and (type(saved) is not int or not is_entity_hint(hint)):
            return value
        if value is None or is_entity_hint(hint):
            raise ValueError(f"It is {value}.")
        self._conversions += 1
        vector = next((kind for kind in runtime_classes(hint) if kind in GLM), None)
        return convert(hint, value) if vector is None else vector(*value)

    def _value(self, saved: Any, hint: Any, owner: type) -> Any:
        if isinstance(saved, list):
            return self._items(saved, list, hint, owner)
        if not isinstance(saved, dict):
            return saved
        tag = tag_of(saved)
        if tag is None:
            its = key_value_hints(hint, dict)[1]
            return {key: self._value(value, its, owner) for key, value in saved.items()}
        body = saved[f"${tag}"]
        if tag in GLM_BY_NAME:
            return GLM_BY_NAME[tag](*body)
        if tag in COLLECTIONS:
            items = self._items(body, COLLECTIONS[tag], hint, owner)
            return deque(items, saved["most"]) if tag == "deque" else _check_distinct(COLLECTIONS[tag](items), body)
        if tag in MAPPINGS:
            keys, values = key_value_hints(hint, MAPPINGS[tag])
            pairs = {self._value(key, keys, owner): self._value(value, values, owner) for key, value in body}
            _check_distinct(pairs, body)
            factory = FACTORIES.get(saved.get("factory", ""))
            return defaultdict(factory, pairs) if tag == "defaultdict" else MAPPINGS[tag](pairs)
        if tag in ("entity", "mesh"):
            # A field that is no longer annotated as Entity would save the entity's number, which differs in each run.
            self._conversions += "$entity" in saved and not is_entity_hint(hint)
            return self._kept.resolve(saved)
        if tag == "class":
            # A nested object has kept fields of its own, so its conversions do not count for the outer field.
            before = self._conversions
            instance: Any = self.decode(find_class(body, saved.get("$in"), hint, owner), saved)
            self._conversions = before
            return instance
        if tag == "subclass":
            return _as_subclass(self._value(saved["value"], hint, owner), saved, hint, owner)
        if tag == "scalar" and np.dtype(saved["dtype"]).kind in "biufSU":
            return np.dtype(saved["dtype"]).type(self._value(body, Any, owner))
        if tag == "enum":
            members = find_class(saved["class"], saved.get("$in"), hint, owner)
            if isinstance(body, str) and body not in members.__members__:
                raise ValueError(f"{members.__name__} has no {body}.")
            return members[body] if isinstance(body, str) else members(body)
        return decode_leaf(tag, saved, hint)

    def _items(self, saved: list[Any], kind: type, hint: Any, owner: type) -> list[Any]:
        hints = item_hints(hint, kind, len(saved))
        return [self._value(item, its, owner) for item, its in zip(saved, hints, strict=True)]

    def _empty(self, hint: Any) -> Any:
        """The value for a new field that has no default: None, 0, [] and so on."""
        first, kind = union_members(hint)[0], runtime_classes(hint)[0]
        if type(None) in runtime_classes(hint):
            return None
        if first is Entity:
            return self._kept.resolve({"$entity": None})
        if get_origin(first) is Literal:
            return get_args(first)[0]
        if issubclass(kind, enum.Enum):
            return next(iter(kind))
        if dataclasses.is_dataclass(kind):
            return self.construct(kind, {})
        with suppress(TypeError):  # Its constructor needs arguments.
            return None if kind is object else kind()
        return None


def assign(instance: object, values: dict[str, Any]) -> None:
    """Sets fields, even of a frozen dataclass. A built-in component validates each value as usual."""
    put = setattr if isinstance(instance, Checked | Watched) else object.__setattr__
    for name, value in values.items():
        _copy_factory(getattr(instance, name, None), value)
        put(instance, name, value)


def _require_within(limit: int, saved: Any) -> None:
    if isinstance(saved, dict) and "$int" in saved:
        _require_within(limit, int(saved["$int"], 16))
    elif isinstance(saved, dict | list):
        for item in saved.values() if isinstance(saved, dict) else saved:
            _require_within(limit, item)
    elif isinstance(saved, int | float) and not abs(saved) <= limit:
        raise ValueError(f"It holds NaN, or a number beyond {limit:,}.")


def _check_distinct(collection: Any, saved: list[Any]) -> Any:
    """Keys that differed only in a removed field would merge, and lose items."""
    if len(collection) < len(saved) and len(collection) < len(set(map(repr, saved))):
        raise ValueError("Some of its keys have become equal.")
    return collection


def _lacks_factory(value: object) -> bool:
    return isinstance(value, defaultdict) and value.default_factory is None


def _copy_factory(default: object, value: Any) -> None:
    """A defaultdict's factory is code, and cannot be saved, so it comes from the field's default."""
    if _lacks_factory(value) and isinstance(default, defaultdict):
        value.default_factory = default.default_factory


def _as_subclass(value: Any, saved: Fields, hint: Any, owner: type) -> Any:
    """Gives a built-in value its saved subclass, if that still exists, without running the subclass's code."""
    base: Any = type(value)
    try:
        kind = find_class(saved["$subclass"], saved.get("$in"), hint, owner, lambda it: builtin_base(it) is base)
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
