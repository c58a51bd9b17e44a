"""The classes of value that a save can hold, and how one is found again by name. Nothing is imported for that."""

import dataclasses
import enum
import inspect
import re
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from typing import Any

from pyglm import glm

from ecsworld import components
from ecsworld.ecs.tracebacks import MODULE_PREFIX, public_name
from ecsworld.serialization.hints import classes

SCALARS = frozenset({type(None), bool, int, float, str})
COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset, deque)}
MAPPINGS: dict[str, Any] = {kind.__name__: kind for kind in (Counter, OrderedDict, defaultdict, dict)}
FACTORIES: dict[str, Any] = {kind.__name__: kind for kind in (int, float, bool, str, list, set, dict)}
GLM: dict[Any, str] = {
    kind: kind.__name__
    for kind in vars(glm).values()
    if isinstance(kind, type) and re.fullmatch(r"(?!d?mvec)[a-z0-9]*(vec|quat|mat)[0-9x]*", kind.__name__)
}
_BASES = (*MAPPINGS.values(), *COLLECTIONS.values(), str, int, float)


def plain_base(kind: type) -> Any:
    """The collection, number or text that a class is a kind of, if any."""
    return next((base for base in _BASES if issubclass(kind, base)), None)


def is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


def is_data(kind: type) -> bool:
    return dataclasses.is_dataclass(kind) or issubclass(kind, enum.Enum) or is_named_tuple(kind)


def address_of(kind: type, hint: Any) -> dict[str, str]:
    """Where a class is defined, unless the annotation names it."""
    return {} if kind in classes(hint) else {"$in": f"{public_name(kind.__module__)}:{kind.__qualname__}"}


def class_called(name: str, address: str | None, hint: Any, home: type, suits: Callable[[type], bool] = is_data) -> Any:
    """At its address; or else among the classes that the annotation names, or that the module of home has."""
    named = [kind for kind in classes(hint) if suits(kind)]
    family = list(named)
    for kind in family:
        family += reversed(kind.__subclasses__())
    beside = getattr(sys.modules.get(home.__module__), "__dict__", {}).get(name)
    for found in (_class_at(address, home) if address else None, *named, beside, *family):
        if inspect.isclass(found) and suits(found) and found.__name__ == name:
            return found
    if len(named) == 1 and address is None:  # It has been renamed.
        return named[0]
    raise ValueError(f"There is no class {name}. Name it in the field's annotation.")


def _class_at(address: str, home: type) -> Any:
    wanted, _, path = address.partition(":")
    # A built-in component goes by its public name, whichever file defined it when the world was saved.
    if wanted.startswith(components.__name__) and path in components.__all__:
        return getattr(components, path)
    package = home.__module__.partition(".")[0]
    # Two versions of a plugin are there during a reload.
    names = [name for name in list(sys.modules) if name.startswith(MODULE_PREFIX) and public_name(name) == wanted]
    module = next((name for name in names if name.partition(".")[0] == package), names[-1] if names else wanted)
    found: Any = sys.modules.get(module)
    for step in path.split("."):
        found = getattr(found, "__dict__", {}).get(step)
    # A constructor is code, so a world may not choose one from just any library.
    trusted = names or module.startswith("ecsworld.components") or module.partition(".")[0] == package != "ecsworld"
    return found if trusted or not dataclasses.is_dataclass(found) else None
