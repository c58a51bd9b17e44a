"""What a class's annotations say about the values to be saved."""

import dataclasses
import functools
import inspect
import types
import typing
from collections import abc
from typing import Any, TypeVar, cast, get_args, get_origin

from ecsworld.ecs.entity import Entity
from ecsworld.scene.components import hint_of

F = TypeVar("F", bound=abc.Callable[..., object])
_CACHES: list[Any] = []


def cached(function: F) -> F:
    _CACHES.append(functools.cache(function))
    return cast(F, _CACHES[-1])


def forget_classes() -> None:
    """Or each old version of a reloaded plugin would stay in memory."""
    for cache in _CACHES:
        cache.cache_clear()


@cached
def saved_fields(kind: type) -> dict[str, Any]:
    """The hint of each field of a dataclass or a named tuple."""
    if not dataclasses.is_dataclass(kind):
        return {name: hint_of(kind, name) for name in getattr(kind, "_fields", ())}
    return {
        each.name: hint_of(kind, each.name) for each in dataclasses.fields(kind) if each.metadata.get("saved", True)
    }


@cached
def required(kind: type) -> dict[str, bool]:
    """For each parameter of the constructor, whether it must be given."""
    parameters = inspect.signature(kind).parameters.values()
    return {p.name: p.default is p.empty for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}


@cached
def options(hint: Any) -> tuple[Any, ...]:
    """The members of a union, with aliases looked through."""
    if get_origin(hint) in (typing.Union, types.UnionType):
        return tuple(option for member in get_args(hint) for option in options(member))
    if isinstance(hint, typing.NewType) and hint is not Entity:
        return options(hint.__supertype__)
    return options(hint.__value__) if type(hint).__name__ == "TypeAliasType" else (hint,)


@cached
def classes(hint: Any) -> tuple[type, ...]:
    """What a value may be an instance of. It is lenient where the hint names no class."""
    found: list[type] = []
    for option in options(hint):
        origin = int if option is Entity else get_origin(option) or option
        plain = isinstance(origin, type) and origin is not Any and not getattr(origin, "_is_protocol", False)
        found += [dict] if typing.is_typeddict(origin) else [origin] if plain else [object]
    return (*found, int) if float in found else tuple(found)


@cached
def means_entity(hint: Any) -> bool:
    return Entity in options(hint)


def item_hints(hint: Any, kind: type, count: int) -> tuple[Any, ...]:
    """For each item of a collection of this class."""
    arguments = _arguments(hint, kind)
    if kind is tuple and len(arguments) == count and ... not in arguments:
        return arguments
    return (arguments[:1] or (Any,)) * count


def pair_hints(hint: Any, kind: type) -> tuple[Any, Any]:
    """For the keys and the values of a mapping of this class."""
    key, value, *_ = *_arguments(hint, kind), Any, Any
    return key, value


@cached
def _arguments(hint: Any, kind: type) -> tuple[Any, ...]:
    generic = [option for option in options(hint) if isinstance(get_origin(option), type)]
    # Failing its own class, any collection's: a list is often put where a tuple was promised.
    alike = [option for option in generic if issubclass(kind, get_origin(option))] or [
        option for option in generic if issubclass(get_origin(option), abc.Mapping) == issubclass(kind, abc.Mapping)
    ]
    return get_args(alike[0]) if alike else ()
