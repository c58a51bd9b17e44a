"""Encodes a dataclass's fields as JSON values. A type that JSON lacks is an object with a key that starts with $."""

import dataclasses
import enum
from collections import defaultdict, deque
from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from ecsworld.components.mesh import Mesh
from ecsworld.serialization.class_lookup import class_address
from ecsworld.serialization.fingerprints import fingerprint_of
from ecsworld.serialization.kept_fields import Kept, KeptFields
from ecsworld.serialization.leaves import encode_leaf
from ecsworld.serialization.type_hints import (
    cached,
    is_engine_class,
    is_entity_hint,
    item_hints,
    key_value_hints,
    runtime_classes,
    saved_fields,
)
from ecsworld.serialization.value_types import FACTORIES, GLM, SCALARS, Fields, builtin_base, is_named_tuple


class Encoder:
    """Its results share nothing mutable with the game, so another thread may read them."""

    def __init__(self, kept: KeptFields, report: Callable[[str], object]) -> None:
        self._kept = kept
        self._report = report

    def fields(self, instance: object, only: Collection[str] | None = None) -> Fields:
        """A field that cannot be saved is reported and left out."""
        result, kept = {}, self._kept.of(instance)
        plan = _field_plan(type(instance))
        for name, hint, scalars in plan if only is None else [step for step in plan if step[0] in only]:
            try:
                value = getattr(instance, name)
                verbatim = type(value) in scalars and (type(value) is not int or value.bit_length() <= 64)
                result[name] = value if verbatim else self._field(value, hint)
            except AttributeError:
                continue  # It has not been given a value yet.
            except Exception as error:  # A plugin's objects may raise anything, and must not stop the save.
                cause = "it holds itself" if isinstance(error, RecursionError) else error
                self._report(
                    f"{type(instance).__name__}.{name} is not saved: {cause}."
                    ' To leave it out quietly, declare it with field(metadata={"saved": False}).'
                )
        return self._with_kept(instance, result, kept)

    def _with_kept(self, instance: object, fields: Fields, kept: Kept | None) -> Fields:
        """Adds the kept values, and leaves out each substitute that the game has not changed."""
        if kept is None or not kept.values:
            return fields
        values = dict(kept.values)
        for name in kept.stand_ins.keys() & fields.keys():
            if fingerprint_of(getattr(instance, name)) == kept.stand_ins[name]:
                del fields[name]
            elif name in kept.converted:
                values[name] = values[name][1:]
        return {**fields, "$kept": values, "$defaults": _fields_at_default(instance, fields, kept)}

    def _field(self, value: object, hint: Any) -> Any:
        encoded = self._value(value, hint)
        # On loading, $as_is tells a value that never matched its annotation from one whose annotation has changed.
        return encoded if isinstance(value, runtime_classes(hint)) else {"$as_is": encoded}

    def _value(self, value: Any, hint: Any) -> Any:
        kind = type(value)
        if kind is int and value.bit_length() > 64:
            return {"$int": hex(value)}
        if kind in SCALARS:
            return self._kept.refer(value) if kind is int and is_entity_hint(hint) else value
        if kind is list or kind is tuple:
            return self._builtin(value, kind, hint)
        if kind in GLM:
            return {f"${GLM[kind]}": value.to_list()}
        if isinstance(value, Mesh):
            return self._kept.refer(value)
        if isinstance(value, enum.Enum):
            member = value.name if value.name in kind.__members__ else self._value(value.value, Any)
            return {"$enum": member, "class": kind.__name__, **class_address(kind, hint)}
        if dataclasses.is_dataclass(kind) or is_named_tuple(kind):
            kept = self._kept.of(value)
            fields = {name: self._field(getattr(value, name), its) for name, its in saved_fields(kind).items()}
            return {"$class": kind.__name__, **class_address(kind, hint), **self._with_kept(value, fields, kept)}
        if isinstance(value, np.generic):
            item = self._value(value.item(), hint)
            typed = value.dtype.kind in "biufSU" and not is_entity_hint(hint)
            return {"$scalar": item, "dtype": value.dtype.str} if typed else item
        if (base := builtin_base(kind)) is None:
            return encode_leaf(value)
        plain = self._builtin(value, base, hint)
        # A built-in component makes its own subclass again, so the file need not name it.
        if kind is base or (base is list and is_engine_class(kind)):
            return plain
        return {"$subclass": kind.__name__, **class_address(kind, hint), "value": plain}

    def _builtin(self, value: Any, base: type, hint: Any) -> Any:
        """Encodes a value as an instance of base, its own class or the built-in one that it derives from."""
        if base in SCALARS:
            return self._value(base.__getnewargs__(value)[0], hint)  # type: ignore[attr-defined]
        if issubclass(base, dict):
            return self._mapping(value, base, hint)
        items = list(map(self._value, value, item_hints(hint, base, len(value))))
        if base is deque:
            return {"$deque": items, "most": value.maxlen}
        return items if base is list else {f"${base.__name__}": items}

    def _mapping(self, mapping: Any, base: type, hint: Any) -> Any:
        key_hint, value_hint = key_value_hints(hint, base)
        if base is dict and all(type(key) is str and key[:1] != "$" for key in mapping):
            return {key: self._value(value, value_hint) for key, value in mapping.items()}
        pairs = [[self._value(key, key_hint), self._value(value, value_hint)] for key, value in mapping.items()]
        factory = getattr(mapping.default_factory, "__name__", None) if base is defaultdict else None
        return {f"${base.__name__}": pairs, **({"factory": factory} if factory in FACTORIES else {})}


@cached
def _field_plan(kind: type) -> list[tuple[str, Any, set[type]]]:
    """Each field's name, its annotation, and the scalar types that need no encoding there: the fast path."""
    return [
        (name, hint, set() if is_entity_hint(hint) else {it for it in SCALARS if issubclass(it, runtime_classes(hint))})
        for name, hint in saved_fields(kind).items()
    ]


def _fields_at_default(instance: Any, fields: Fields, kept: Kept) -> list[str]:
    declared = dataclasses.fields(instance) if dataclasses.is_dataclass(instance) else ()
    defaults = {each.name: each.default for each in declared if type(each.default) in SCALARS}
    own = {name for name in fields.keys() & defaults.keys() - kept.values.keys() if fields[name] == defaults[name]}
    return sorted(own | kept.defaults - fields.keys())
