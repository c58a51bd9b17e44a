"""Builds a prop's registered components from their tables, and defines how a scene spells each type of field."""

import enum
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal, NoReturn, get_args, get_origin

from pyglm import glm

from ecsworld.core.registry import Registry
from ecsworld.ecs.entity import Entity
from ecsworld.errors import BadValueError
from ecsworld.files.toml.limits import is_too_large
from ecsworld.files.toml.scanner import KeyPath
from ecsworld.maths import Quat, from_degrees
from ecsworld.scene.problems import ProblemReport
from ecsworld.scene.reading import values
from ecsworld.serialization.messages import expected, shown
from ecsworld.serialization.validation import Parser, TableError, from_table

_SCALARS: dict[type, Parser] = {bool: values.flag, int: values.whole_number, float: values.number, str: values.text}
_VECTOR_SIZES = {glm.dvec2: 2, glm.vec2: 2, glm.dvec3: 3, glm.vec3: 3, glm.dvec4: 4, glm.vec4: 4}
_ESCAPED_PATH = re.compile(r"[^ ]*[\b\t\n\f\r][^ ]*\.[A-Za-z]\w{1,3}")


class ComponentBuilder:
    def __init__(self, registry: Registry[type], report: ProblemReport) -> None:
        self._registry = registry
        self._report = report

    def build(self, tables: dict[str, Any], key: KeyPath) -> tuple[object, ...]:
        """A component whose table has an error is reported, and is None in the result."""
        built: dict[type, object] = {}
        for name, table in tables.items():
            if (kind := self._find_class(name, here := (*key, name))) is None:
                continue
            if kind in built:
                self._report.add(here, f"The prop already has a {kind.__name__}. Remove one.")
            if is_too_large(table):
                self._report.add(here, "It is nested too deeply, or a number has hundreds of digits.")
                continue
            for place in _escaped_paths(table, here):
                self._report.add(place, "If this is a path, its backslashes were read as escapes. Use /.", "warning")
            try:
                built[kind] = from_table(kind, _parser_for, table)
            except TableError as failure:
                built[kind] = None
                for path, message in failure.errors:
                    self._report.add((*here, *path), message)
        return tuple(built.values())

    def _find_class(self, name: str, key: KeyPath) -> type | None:
        try:
            return self._registry[name]
        except BadValueError as error:
            if "could mean" in str(error):
                self._report.add(key, str(error))
            elif self._registry.disabled:
                whose = " or ".join(map(repr, self._registry.disabled))
                self._report.add(key, f"It is left out until the plugin {whose} is mended.", "warning")
            else:
                self._report.add(key, f"{error} If a plugin adds it, pass that with --plugin PATH.")
        return None


def _parser_for(hint: Any) -> Parser | None:
    """The table of annotations in docs/scene.md. Collections, unions and dataclasses need no parser."""
    if get_origin(hint) is Literal:
        return partial(_option, {each.name if isinstance(each, enum.Enum) else each: each for each in get_args(hint)})
    if isinstance(hint, enum.EnumMeta):
        members: dict[Any, Any] = dict(hint.__members__)
        return partial(_option, members | {m.value: m for m in members.values() if isinstance(m.value, str | int)})
    if size := _VECTOR_SIZES.get(hint):
        return lambda value: hint(*values.numbers(value, (size,), f"[{', '.join('xyzw'[:size])}]"))
    if hint in (Quat, glm.quat):
        return lambda value: hint(from_degrees(*values.rotation(value)))
    return _refuse_entity if hint is Entity else _SCALARS.get(hint)


def _refuse_entity(_: object) -> NoReturn:
    raise BadValueError("An entity cannot be given in a scene. Give the component a name to look up instead.")


def _option(options: dict[Any, Any], value: object) -> Any:
    """Looks a value up among the spellings of an enum's members or a Literal's values. Letter case does not matter."""
    for written, option in options.items():
        if written == value and isinstance(written, bool) == isinstance(value, bool):
            return option
    if not (names := [written for written in options if isinstance(written, str)]):
        raise expected(f"one of {', '.join(map(shown, options))}", value)
    return options[values.choice(value, {name.casefold(): name for name in names}.values())]


def _escaped_paths(value: object, key: KeyPath) -> Iterator[KeyPath]:
    """Finds text that looks like a Windows path whose backslashes TOML has read as escapes."""
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(item, str | dict | list):
                yield from _escaped_paths(item, (*key, step))
    elif isinstance(value, str) and _ESCAPED_PATH.fullmatch(value):
        yield key
