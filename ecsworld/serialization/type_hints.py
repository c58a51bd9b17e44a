"""Reads the fields of a class and their annotations. The results are cached."""

import dataclasses
import functools
import inspect
import types
import typing
from collections import abc
from typing import Any, TypeVar, cast, get_args, get_origin

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.field_hints import resolve_hint
from ecsworld.serialization.value_types import SCALARS, builtin_base

F = TypeVar("F", bound=abc.Callable[..., object])
_CACHES: list[Any] = []


def cached(function: F) -> F:
    """functools.cache, for a function that takes a class or an annotation. clear_class_caches empties it."""
    _CACHES.append(functools.cache(function))
    return cast(F, _CACHES[-1])


def clear_class_caches() -> None:
    """Without this, each old version of a reloaded plugin would stay in memory."""
    for cache in _CACHES:
        cache.cache_clear()


def is_engine_class(kind: type) -> bool:
    return kind.__module__.startswith("ecsworld.")


field_hint = cached(resolve_hint)


@cached
def saved_fields(kind: type) -> dict[str, Any]:
    """The annotation of each saved field of a dataclass or a named tuple."""
    if not dataclasses.is_dataclass(kind):
        return {name: field_hint(kind, name) for name in getattr(kind, "_fields", ())}
    return {
        each.name: field_hint(kind, each.name) for each in dataclasses.fields(kind) if each.metadata.get("saved", True)
    }


@cached
def init_parameters(kind: type) -> dict[str, bool]:
    """Whether each parameter of the constructor is required. It includes InitVars, and no field with init=False."""
    parameters = inspect.signature(kind).parameters.values()
    return {p.name: p.default is p.empty for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}


@cached
def union_members(hint: Any) -> tuple[Any, ...]:
    """The members of a union, with aliases resolved. Any other annotation is its own only member."""
    if get_origin(hint) in (typing.Union, types.UnionType):
        return tuple(member for argument in get_args(hint) for member in union_members(argument))
    if isinstance(hint, typing.NewType) and hint is not Entity:
        return union_members(hint.__supertype__)
    return union_members(hint.__value__) if type(hint).__name__ == "TypeAliasType" else (hint,)


@cached
def runtime_classes(hint: Any) -> tuple[type, ...]:
    """The classes that an annotation allows, for isinstance. One that names no class allows any object."""
    found: list[type] = []
    for member in union_members(hint):
        origin = int if member is Entity else get_origin(member) or member
        concrete = isinstance(origin, type) and origin is not Any and not getattr(origin, "_is_protocol", False)
        found += [dict] if typing.is_typeddict(origin) else [origin] if concrete else [object]
    return (*found, int) if float in found else tuple(found)


@cached
def is_entity_hint(hint: Any) -> bool:
    """Whether an int with this annotation is an entity."""
    return Entity in union_members(hint)


def entities_in(value: Any, hint: Any) -> abc.Iterator[Entity]:
    """The ints that the annotation marks as entities, in a value and the collections inside it."""
    if type(value) is int:
        yield from (Entity(value),) if is_entity_hint(hint) else ()
    elif (base := builtin_base(type(value))) not in (None, *SCALARS) and _type_arguments(hint, base):
        if isinstance(value, dict):
            items, hints = [each for pair in value.items() for each in pair], key_value_hints(hint, base) * len(value)
        else:
            items, hints = value, item_hints(hint, base, len(value))
        for item, its in zip(items, hints, strict=True):
            yield from entities_in(item, its)


def item_hints(hint: Any, kind: type, count: int) -> tuple[Any, ...]:
    """The annotation of each item, for a collection of this class and length."""
    arguments = _type_arguments(hint, kind)
    if kind is tuple and len(arguments) == count and ... not in arguments:
        return arguments
    return (arguments[:1] or (Any,)) * count


def key_value_hints(hint: Any, kind: type) -> tuple[Any, Any]:
    """The annotations of the keys and of the values, for a mapping of this class."""
    key, value, *_ = *_type_arguments(hint, kind), Any, Any
    return key, value


@cached
def _type_arguments(hint: Any, kind: type) -> tuple[Any, ...]:
    generic = [member for member in union_members(hint) if isinstance(get_origin(member), type)]
    # If no member has this class, any collection serves: a list is often put in a field annotated as a tuple.
    matching = [member for member in generic if issubclass(kind, get_origin(member))] or [
        member for member in generic if issubclass(get_origin(member), abc.Mapping) == issubclass(kind, abc.Mapping)
    ]
    return get_args(matching[0]) if matching else ()
