"""A dataclass's fields as JSON values. What JSON has no word for is an object with a key that starts with $."""

import base64
import dataclasses
import enum
import re
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from pathlib import PurePath
from random import Random
from typing import Any

import numpy as np
from pydantic import TypeAdapter
from pyglm import glm

from ecsworld.components.mesh import Mesh
from ecsworld.ecs.entity import Entity
from ecsworld.saves.file import Fields
from ecsworld.saves.hints import cached, classes, item_hints, means_entity, pair_hints, saved_fields

SCALARS = frozenset({type(None), bool, int, float, str})
COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset, deque)}
MAPPINGS: dict[str, Any] = {kind.__name__: kind for kind in (Counter, OrderedDict, defaultdict, dict)}
FACTORIES: dict[str, Any] = {kind.__name__: kind for kind in (int, float, bool, str, list, set, dict)}
GLM: dict[Any, str] = {
    kind: kind.__name__
    for kind in vars(glm).values()
    if isinstance(kind, type) and re.fullmatch(r"(?!d?mvec)[a-z0-9]*(vec|quat|mat)[0-9x]*", kind.__name__)
}
BY_PYDANTIC = ("datetime", "decimal", "uuid")
"""Modules whose classes are written as their text."""


class Encoder:
    """Nothing that it returns is shared with the game, so another thread may read it."""

    def __init__(self, refer: Callable[[Entity | Mesh], Fields], complain: Callable[[str], object]) -> None:
        self._refer = refer
        self._complain = complain

    def fields(self, instance: object) -> Fields:
        """A field that cannot be saved is reported and left out."""
        result = {}
        for name, hint, plain in _plan(type(instance)):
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
        return result

    def _field(self, value: object, hint: Any) -> Any:
        written = self._value(value, hint)
        # This tells a careless annotation from one that has been changed since the save.
        return written if isinstance(value, classes(hint)) else {"$as_is": written}

    def _value(self, value: Any, hint: Any) -> Any:
        kind = type(value)
        if kind is int and value.bit_length() > 64:
            return {"$int": hex(value)}
        if kind in SCALARS:
            return self._refer(value) if kind is int and means_entity(hint) else value
        if kind is list or kind is tuple:
            items = list(map(self._value, value, item_hints(hint, kind, len(value))))
            return items if kind is list else {"$tuple": items}
        if kind in GLM:
            return {f"${GLM[kind]}": value.to_list()}
        if isinstance(value, Mesh):
            return self._refer(value)
        if isinstance(value, enum.Enum):
            named = value.name in kind.__members__
            return {"$enum": value.name if named else self._value(value.value, Any), "class": kind.__name__}
        if dataclasses.is_dataclass(kind) or (isinstance(value, tuple) and hasattr(value, "_fields")):
            inside = {name: self._field(getattr(value, name), its) for name, its in saved_fields(kind).items()}
            return {"$class": kind.__name__, **inside}
        if isinstance(value, dict):
            return self._mapping(value, hint)
        for name, base in COLLECTIONS.items():
            if isinstance(value, base):
                items = list(map(self._value, value, item_hints(hint, base, len(value))))
                limit = {"most": value.maxlen} if base is deque else {}
                return items if base is list else {f"${name}": items, **limit}
        return self._rare(value, hint)

    def _mapping(self, mapping: dict[Any, Any], hint: Any) -> Any:
        keys, values = pair_hints(hint, type(mapping))
        if type(mapping) is dict and all(type(key) is str and key[:1] != "$" for key in mapping):
            return {key: self._value(value, values) for key, value in mapping.items()}
        name = next(name for name, base in MAPPINGS.items() if isinstance(mapping, base))
        pairs = [[self._value(key, keys), self._value(value, values)] for key, value in mapping.items()]
        factory = getattr(getattr(mapping, "default_factory", None), "__name__", None)
        return {f"${name}": pairs, **({"factory": factory} if factory in FACTORIES else {})}

    def _rare(self, value: Any, hint: Any) -> Any:
        if isinstance(value, np.generic):
            return self._value(value.item(), hint)
        if isinstance(value, np.ndarray) and value.dtype.kind in "biufcSU":
            return {"$array": _base64(value.tobytes()), "dtype": value.dtype.str, "shape": list(value.shape)}
        if isinstance(value, bytes | bytearray):
            return {"$bytes" if isinstance(value, bytes) else "$bytearray": _base64(value)}
        if isinstance(value, PurePath):
            return {"$path": value.as_posix()}
        if type(value) is Random:
            version, state, gauss = value.getstate()
            return {"$random": [version, list(state), gauss]}
        if type(value).__module__ in BY_PYDANTIC:
            return {"$text": TypeAdapter(type(value)).dump_python(value, mode="json")}
        raise TypeError(f"a save cannot hold a {type(value).__name__}")


@cached
def _plan(kind: type) -> list[tuple[str, Any, set[type]]]:
    """Each field, with the classes of value that it may hold and that are written as they are. Most values are."""
    return [
        (name, hint, set() if means_entity(hint) else {each for each in SCALARS if issubclass(each, classes(hint))})
        for name, hint in saved_fields(kind).items()
    ]


def _base64(data: bytes | bytearray) -> str:
    return base64.b64encode(data).decode()
