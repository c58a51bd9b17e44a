"""Dataclasses from their saved fields, though they may have changed since. Nothing is imported or evaluated."""

import base64
import dataclasses
import enum
import inspect
import sys
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, Literal, TypeVar, get_args, get_origin

import numpy as np

from ecsworld.components.checked import Checked
from ecsworld.components.mesh import Mesh
from ecsworld.components.watched import Watched
from ecsworld.ecs.entity import Entity
from ecsworld.maths import WORLD_LIMIT
from ecsworld.saves.encoding import COLLECTIONS, FACTORIES, GLM, MAPPINGS
from ecsworld.saves.file import Fields
from ecsworld.saves.hints import classes, item_hints, means_entity, options, pair_hints, required, saved_fields
from ecsworld.scene.components import by_pydantic, hint_of

T = TypeVar("T")
_LARGEST_COUNT = 2**53
_GLM_BY_NAME = {name: kind for kind, name in GLM.items()}


class Decoder:
    def __init__(self, resolve: Callable[[Fields], Entity | Mesh], complain: Callable[[str], object]) -> None:
        self._resolve = resolve
        self._complain = complain

    def values(self, kind: type, saved: Fields) -> dict[str, Any]:
        """Fields that the class has lost are dropped, as is one whose value no longer fits its type."""
        result = {}
        for name, hint in saved_fields(kind).items():
            try:
                if name in saved:
                    result[name] = self._field(saved[name], hint, kind)
            except Exception as error:  # The file may hold anything, and a plugin's class may raise anything.
                self._complain(f"The saved {kind.__name__}.{name} cannot be used, and is reset: {error}")
        return result

    def build(self, kind: type[T], values: dict[str, Any]) -> T:
        """A new field takes its default, or failing that the empty value of its type."""
        parameters = required(kind)
        arguments = {name: value for name, value in values.items() if name in parameters}
        for name in (name for name, needed in parameters.items() if needed and name not in values):
            if _is_built_in(kind):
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

    def _field(self, saved: Any, hint: Any, home: type) -> Any:
        if built_in := _is_built_in(home):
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
            return deque(items, saved["most"]) if tag == "deque" else COLLECTIONS[tag](items)
        if tag in MAPPINGS:
            keys, values = pair_hints(hint, MAPPINGS[tag])
            pairs = {self._value(key, keys, home): self._value(value, values, home) for key, value in body}
            factory = FACTORIES.get(saved.get("factory", ""))
            return defaultdict(factory, pairs) if tag == "defaultdict" else MAPPINGS[tag](pairs)
        if tag in ("entity", "mesh"):
            return self._resolve(saved)
        if tag == "class":
            kind = _class_called(body, hint, home)
            return self.build(kind, self.values(kind, saved))
        if tag == "enum":
            members = _class_called(saved["class"], hint, home)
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
            return self._resolve({"$entity": None})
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


def _is_built_in(kind: type) -> bool:
    """A plugin answers for its own values. Those of a built-in class go on to systems, kernels and shaders."""
    return kind.__module__.startswith("ecsworld.")


def _require_within(limit: int, saved: Any) -> None:
    if isinstance(saved, dict) and "$int" in saved:
        _require_within(limit, int(saved["$int"], 16))
    elif isinstance(saved, dict | list):
        for item in saved.values() if isinstance(saved, dict) else saved:
            _require_within(limit, item)
    elif isinstance(saved, int | float) and not abs(saved) <= limit:
        raise ValueError(f"It holds NaN, or a number beyond {limit:,}.")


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
            return Path(body)
        case "random":
            (luck := Random()).setstate((body[0], tuple(body[1]), body[2]))
            return luck
        case "text":
            return by_pydantic(hint, body)
    raise ValueError(f"${tag} is not known.")


def _class_called(name: str, hint: Any, home: type) -> Any:
    """Among the plain data classes that the annotation names, or that the plugin's module has."""
    named = [kind for kind in classes(hint) if _is_data(kind)]
    family = list(named)
    for kind in family:
        family += reversed(kind.__subclasses__())
    beside: Any = getattr(sys.modules.get(home.__module__), "__dict__", {}).get(name)
    for kind in (*named, *[beside] * _is_data(beside), *family):
        if kind.__name__ == name:
            return kind
    if len(named) == 1:  # It has been renamed.
        return named[0]
    raise ValueError(f"There is no class {name}. Name it in the field's annotation.")


def _is_data(kind: Any) -> bool:
    return inspect.isclass(kind) and (
        dataclasses.is_dataclass(kind)
        or issubclass(kind, enum.Enum)
        or (issubclass(kind, tuple) and hasattr(kind, "_fields"))
    )
