"""Building a plugin's dataclasses from tables, by their annotations."""

import dataclasses
import enum
import inspect
import re
import sys
import types
import typing
from collections import abc
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import PydanticUserError, TypeAdapter, ValidationError
from pyglm import glm

from ecsworld.core.registry import Registry
from ecsworld.ecs.entity import Entity
from ecsworld.errors import BadValueError, EcsworldError
from ecsworld.files.toml.places import Key
from ecsworld.maths import Quat, from_degrees
from ecsworld.scene import values
from ecsworld.scene.problems import Kind, Report
from ecsworld.serialization.messages import expected, shown, suggestion

_SCALARS: dict[object, abc.Callable[[object], object]] = {
    bool: values.flag,
    int: values.whole_number,
    float: values.number,
    str: values.text,
}
_VECTOR_SIZES: dict[object, int] = {glm.dvec2: 2, glm.vec2: 2, glm.dvec3: 3, glm.vec3: 3, glm.dvec4: 4, glm.vec4: 4}
_COLLECTIONS: dict[object, type] = {
    **{kind: kind for kind in (list, tuple, set, frozenset)},
    **dict.fromkeys((abc.Sequence, abc.MutableSequence, abc.Collection, abc.Iterable), list),
}
_ESCAPED_PATH = re.compile(r"[^ ]*[\b\t\n\f\r][^ ]*\.[A-Za-z]\w{1,3}")

_Faults = list[tuple[Key, str, Kind]]


@dataclasses.dataclass(frozen=True, slots=True)
class _Field:
    hint: Any
    required: bool


class ComponentBuilder:
    def __init__(self, registry: Registry[type], report: Report) -> None:
        self._registry = registry
        self._report = report
        self._fields: dict[type, dict[str, _Field]] = {}

    def build(self, tables: dict[str, Any], key: Key) -> tuple[object, ...]:
        built: dict[type, object] = {}
        faults: _Faults = []
        for name, table in tables.items():
            try:
                kind = self._registry[name]
            except BadValueError as error:
                if self._registry.disabled and "could mean" not in str(error):
                    whose = " or ".join(map(repr, self._registry.disabled))
                    faults.append(((*key, name), f"It is left out until the plugin {whose} is mended.", "warning"))
                    continue
                advice = "" if "could mean" in str(error) else " If a plugin adds it, pass that with --plugin PATH."
                faults.append(((*key, name), f"{error}{advice}", "error"))
                continue
            if kind in built:
                faults.append(((*key, name), f"The prop already has a {kind.__name__}. Remove one.", "error"))
            if values.is_outsize(table):
                faults.append(((*key, name), "It is nested too deeply, or a number has hundreds of digits.", "error"))
                continue
            built[kind] = self._value(kind, table, (*key, name), faults)
        for fault in faults:
            self._report.add(*fault)
        return tuple(built.values())

    def _value(self, hint: Any, value: Any, key: Key, faults: _Faults) -> Any:
        """What it returns after adding an error is not to be used."""
        try:
            return self._convert(hint, value, key, faults)
        except BadValueError as error:
            faults.append((key, str(error), "error"))
        except RecursionError:
            faults.append((key, "It is nested too deeply.", "error"))
        except (Exception, SystemExit) as error:  # a plugin's constructor may raise anything
            cause = str(error) if isinstance(error, EcsworldError) else f"{type(error).__name__}: {error}"
            faults.append((key, f"{getattr(hint, '__name__', hint)} refused these values. {cause}", "error"))
        return None

    def _convert(self, hint: Any, value: Any, key: Key, faults: _Faults) -> Any:
        origin, arguments = get_origin(hint) or hint, get_args(hint)
        if hint in (str, Path) and isinstance(value, str) and _ESCAPED_PATH.fullmatch(value):
            faults.append((key, "If this is a path, its backslashes were read as escapes. Use /.", "warning"))
        if origin in _SCALARS:
            return _SCALARS[origin](value)
        if origin in (Any, object) or isinstance(hint, typing.TypeVar):
            return value
        if origin is Entity:
            raise BadValueError("An entity cannot be given in a scene. Give the component a name to look up instead.")
        if isinstance(hint, typing.NewType):
            return self._convert(hint.__supertype__, value, key, faults)
        if origin in _VECTOR_SIZES:
            size = _VECTOR_SIZES[origin]
            return origin(*values.numbers(value, (size,), f"[{', '.join('xyzw'[:size])}]"))
        if origin in (Quat, glm.quat):
            return origin(from_degrees(*values.rotation(value)))
        if origin in (typing.Union, types.UnionType):
            return self._first_fit([option for option in arguments if option is not type(None)], value, key, faults)
        if origin is Literal:
            return _option({o.name if isinstance(o, enum.Enum) else o: o for o in arguments}, value)
        if isinstance(origin, enum.EnumMeta):
            members: dict[Any, Any] = dict(origin.__members__)
            return _option(members | {m.value: m for m in members.values() if isinstance(m.value, str | int)}, value)
        if origin in _COLLECTIONS:
            return self._collection(origin, arguments, value, key, faults)
        if origin in (dict, abc.Mapping, abc.MutableMapping):
            return self._mapping(arguments or (Any, Any), values.table(value), key, faults)
        if isinstance(origin, type) and dataclasses.is_dataclass(origin):
            return self._instance(origin, value, key, faults)
        return by_pydantic(hint, value)

    def _first_fit(self, options: list[Any], value: object, key: Key, faults: _Faults) -> Any:
        attempts: list[_Faults] = []
        # The value's own type first, so that 3 stays whole for `float | int`.
        for option in sorted(options, key=lambda option: option is not type(value)):
            attempts.append([])
            result = self._value(option, value, key, attempts[-1])
            if not _has_error(attempts[-1]):
                faults += attempts[-1]
                return result
        if len(options) > 1:
            raise expected(" or ".join(getattr(option, "__name__", str(option)) for option in options), value)
        faults += attempts[0]
        return None

    def _collection(self, origin: Any, arguments: tuple[Any, ...], value: object, key: Key, faults: _Faults) -> Any:
        if not isinstance(value, list):
            raise expected("a list in square brackets", value)
        fixed = origin is tuple and arguments and arguments[-1] is not ...
        hints = arguments if fixed else (arguments[:1] or (Any,)) * len(value)
        if len(hints) != len(value):
            raise expected(f"a list of {len(hints)}", value)
        return _COLLECTIONS[origin](self._value(hints[i], item, (*key, i), faults) for i, item in enumerate(value))

    def _mapping(self, hints: tuple[Any, ...], table: dict[str, Any], key: Key, faults: _Faults) -> dict[Any, Any]:
        result = {}
        for name, item in table.items():
            # TOML's keys are always text.
            index = int(name) if hints[0] is int and re.fullmatch(r"-?[0-9]{1,30}", name) else name
            here = (*key, name)
            result[self._value(hints[0], index, here, faults)] = self._value(hints[1], item, here, faults)
        return result

    def _instance(self, kind: type, table: object, key: Key, faults: _Faults) -> object:
        if not isinstance(table, dict):
            raise expected(f"a table of {kind.__name__}'s fields, or {{}} for its defaults", table)
        if kind not in self._fields:
            self._fields[kind] = _fields_of(kind)
        fields, start = self._fields[kind], len(faults)
        arguments, hints = {}, ""
        for name, value in table.items():
            if name in fields:
                arguments[name] = self._value(fields[name].hint, value, (*key, name), faults)
            else:
                hint = suggestion(name, fields)
                faults.append(((*key, name), f"{kind.__name__} has no such field to set.{hint}", "error"))
                hints += hint
        for name, field in fields.items():
            # A field that was only misspelt has had its message.
            if field.required and name not in table and repr(name) not in hints:
                faults.append(((*key, name), f"{kind.__name__} has no default for this field. Give it.", "error"))
        return None if _has_error(faults[start:]) else kind(**arguments)


def _has_error(faults: _Faults) -> bool:
    return any(kind == "error" for _, _, kind in faults)


def _option(options: dict[Any, Any], value: object) -> Any:
    for written, option in options.items():
        if written == value and isinstance(written, bool) == isinstance(value, bool):
            return option
    if not (names := [written for written in options if isinstance(written, str)]):
        raise expected(f"one of {', '.join(map(shown, options))}", value)
    return options[values.choice(value, {name.casefold(): name for name in names}.values())]


def by_pydantic(hint: Any, value: object) -> Any:
    """Paths, dates, named tuples and the like."""
    try:
        return TypeAdapter(hint).validate_python(value)
    except ValidationError as error:
        raise BadValueError(f"{error.errors()[0]['msg']}, not {shown(value)}.") from None
    except PydanticUserError:
        raise BadValueError(f"A {getattr(hint, '__name__', hint)} cannot be given in a scene.") from None


def _fields_of(kind: type) -> dict[str, _Field]:
    """By the constructor's signature, which leaves out init=False fields and takes in InitVars."""
    return {
        name: _Field(hint_of(kind, name), parameter.default is parameter.empty)
        for name, parameter in inspect.signature(kind).parameters.items()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }


def hint_of(kind: type, name: str) -> Any:
    """One field at a time, so that a name imported only for type checkers spoils no other field."""
    for owner in kind.__mro__:
        module = sys.modules.get(owner.__module__)
        try:
            if name in (annotations := inspect.get_annotations(owner)):
                holder = types.SimpleNamespace(__annotations__={name: annotations[name]})
                nested = {key: value for key, value in vars(owner).items() if isinstance(value, type)}
                names = {**nested, owner.__name__: owner}
                hint = typing.get_type_hints(holder, vars(module) if module else {}, names)[name]
                return hint.type if isinstance(hint, dataclasses.InitVar) else hint
        except (NameError, AttributeError, TypeError, SyntaxError):
            break
    return Any
