"""A dataclass's fields as JSON values. What JSON has no word for is an object with a key that starts with $."""

import base64
import dataclasses
import enum
from collections import defaultdict, deque
from collections.abc import Callable, Collection
from pathlib import Path, PurePath
from random import Random
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from ecsworld.components.mesh import Mesh
from ecsworld.core.kept_fields import Kept, KeptFields
from ecsworld.saves.file import Fields
from ecsworld.serialization.hints import cached, classes, item_hints, means_entity, pair_hints, saved_fields
from ecsworld.serialization.imprints import imprint_of
from ecsworld.serialization.kinds import FACTORIES, GLM, SCALARS, address_of, is_named_tuple, plain_base

BY_PYDANTIC = ("datetime", "decimal", "uuid")
"""Modules whose classes are written as their text."""


class Encoder:
    """Nothing that it returns is shared with the game, so another thread may read it."""

    def __init__(self, kept: KeptFields, complain: Callable[[str], object]) -> None:
        self._kept = kept
        self._complain = complain

    def fields(self, instance: object, only: Collection[str] | None = None) -> Fields:
        """A field that cannot be saved is reported and left out."""
        result, kept = {}, self._kept.of(instance)
        plan = _plan(type(instance))
        for name, hint, plain in plan if only is None else [step for step in plan if step[0] in only]:
            try:
                value = getattr(instance, name)
                simple = type(value) in plain and (type(value) is not int or value.bit_length() <= 64)
                result[name] = value if simple else self._field(value, hint)
            except AttributeError:
                continue  # It has not been given a value yet.
            except Exception as error:  # A plugin's objects may raise anything, and must not stop the save.
                cause = "it holds itself" if isinstance(error, RecursionError) else error
                self._complain(
                    f"{type(instance).__name__}.{name} is not saved: {cause}."
                    ' To leave it out quietly, declare it with field(metadata={"saved": False}).'
                )
        return self._with_kept(instance, result, kept)

    def _with_kept(self, instance: object, fields: Fields, kept: Kept | None) -> Fields:
        if kept is None or not kept.values:
            return fields
        values = dict(kept.values)
        for name in kept.stand_ins.keys() & fields.keys():
            if imprint_of(getattr(instance, name)) == kept.stand_ins[name]:
                del fields[name]
            elif name in kept.converted:
                values[name] = values[name][1:]
        return {**fields, "$kept": values, "$defaults": _at_defaults(instance, fields, kept)}

    def _field(self, value: object, hint: Any) -> Any:
        written = self._value(value, hint)
        # This tells a careless annotation from one that has been changed since the save.
        return written if isinstance(value, classes(hint)) else {"$as_is": written}

    def _value(self, value: Any, hint: Any) -> Any:
        kind = type(value)
        if kind is int and value.bit_length() > 64:
            return {"$int": hex(value)}
        if kind in SCALARS:
            return self._kept.refer(value) if kind is int and means_entity(hint) else value
        if kind is list or kind is tuple:
            items = list(map(self._value, value, item_hints(hint, kind, len(value))))
            return items if kind is list else {"$tuple": items}
        if kind in GLM:
            return {f"${GLM[kind]}": value.to_list()}
        if isinstance(value, Mesh):
            return self._kept.refer(value)
        if isinstance(value, enum.Enum):
            named = value.name in kind.__members__
            member = value.name if named else self._value(value.value, Any)
            return {"$enum": member, "class": kind.__name__, **address_of(kind, hint)}
        if dataclasses.is_dataclass(kind) or is_named_tuple(kind):
            kept = self._kept.of(value)
            inside = {name: self._field(getattr(value, name), its) for name, its in saved_fields(kind).items()}
            return {"$class": kind.__name__, **address_of(kind, hint), **self._with_kept(value, inside, kept)}
        if isinstance(value, np.generic) or (base := plain_base(kind)) is None:
            return self._rare(value, hint)
        plain = self._plain(value, base, hint)
        return plain if kind is base else {"$subclass": kind.__name__, **address_of(kind, hint), "value": plain}

    def _plain(self, value: Any, base: type, hint: Any) -> Any:
        if base in SCALARS:
            return self._value(base.__getnewargs__(value)[0], hint)  # type: ignore[attr-defined]
        if issubclass(base, dict):
            return self._mapping(value, base, hint)
        items = list(map(self._value, value, item_hints(hint, base, len(value))))
        limit = {"most": value.maxlen} if base is deque else {}
        return items if base is list else {f"${base.__name__}": items, **limit}

    def _mapping(self, mapping: Any, base: type, hint: Any) -> Any:
        keys, values = pair_hints(hint, base)
        if base is dict and all(type(key) is str and key[:1] != "$" for key in mapping):
            return {key: self._value(value, values) for key, value in mapping.items()}
        pairs = [[self._value(key, keys), self._value(value, values)] for key, value in mapping.items()]
        factory = getattr(mapping.default_factory, "__name__", None) if base is defaultdict else None
        return {f"${base.__name__}": pairs, **({"factory": factory} if factory in FACTORIES else {})}

    def _rare(self, value: Any, hint: Any) -> Any:
        if isinstance(value, np.generic):
            item = self._value(value.item(), hint)
            typed = value.dtype.kind in "biufSU" and not means_entity(hint)
            return {"$scalar": item, "dtype": value.dtype.str} if typed else item
        if isinstance(value, np.ndarray) and value.dtype.kind in "biufcSU":
            return {"$array": _base64(value.tobytes()), "dtype": value.dtype.str, "shape": list(value.shape)}
        if isinstance(value, bytes | bytearray):
            return {"$bytes" if isinstance(value, bytes) else "$bytearray": _base64(value)}
        if isinstance(value, PurePath):
            return {"$path": value.as_posix(), **({} if isinstance(value, Path) else {"class": type(value).__name__})}
        if type(value) is Random:
            version, state, gauss = value.getstate()
            return {"$random": [version, list(state), gauss]}
        if type(value).__module__ in BY_PYDANTIC:
            text = TypeAdapter(type(value)).dump_python(value, mode="json")
            zone = getattr(getattr(value, "tzinfo", None), "key", None)
            return {"$text": text, "class": type(value).__name__, **({"zone": zone} if zone else {})}
        raise TypeError(f"a save cannot hold a {type(value).__name__}")


@cached
def _plan(kind: type) -> list[tuple[str, Any, set[type]]]:
    """Each field, with the classes of value that it may hold and that are written as they are. Most values are."""
    return [
        (name, hint, set() if means_entity(hint) else {each for each in SCALARS if issubclass(each, classes(hint))})
        for name, hint in saved_fields(kind).items()
    ]


def _at_defaults(instance: Any, fields: Fields, kept: Kept) -> list[str]:
    declared = dataclasses.fields(instance) if dataclasses.is_dataclass(instance) else ()
    plain = {each.name: each.default for each in declared if type(each.default) in SCALARS}
    own = {name for name in fields.keys() & plain.keys() - kept.values.keys() if fields[name] == plain[name]}
    return sorted(own | kept.defaults - fields.keys())


def _base64(data: bytes | bytearray) -> str:
    return base64.b64encode(data).decode()
