"""Finds a saved value's class by name, among the classes that are already loaded. It never imports."""

import dataclasses
import enum
import inspect
import sys
from collections.abc import Callable
from typing import Any

from ecsworld import components
from ecsworld.ecs.packed.decorator import packed_fields
from ecsworld.ecs.tracebacks import MODULE_PREFIX, public_name
from ecsworld.serialization.type_hints import runtime_classes
from ecsworld.serialization.value_types import is_named_tuple


def class_address(kind: type, hint: Any) -> dict[str, str]:
    """The $in entry that says where a class is defined. It is left out if the annotation names the class."""
    return {} if kind in runtime_classes(hint) else {"$in": f"{public_name(kind.__module__)}:{kind.__qualname__}"}


def _is_data_class(kind: type) -> bool:
    return dataclasses.is_dataclass(kind) or issubclass(kind, enum.Enum) or is_named_tuple(kind)


def find_class(
    name: str, address: str | None, hint: Any, owner: type, accepts: Callable[[type], bool] = _is_data_class
) -> Any:
    """Tries the address, the annotation, the module of the field's owner, then the annotation's subclasses."""
    annotated = [kind for kind in runtime_classes(hint) if accepts(kind)]
    subclasses = list(annotated)
    for kind in subclasses:
        subclasses += reversed(kind.__subclasses__())
    subclasses.sort(key=lambda kind: packed_fields(kind) is None)  # @packed leaves a base of the same name behind.
    in_module = getattr(sys.modules.get(owner.__module__), "__dict__", {}).get(name)
    for found in (_class_at(address, owner) if address else None, *annotated, in_module, *subclasses):
        if inspect.isclass(found) and accepts(found) and found.__name__ == name:
            return found
    if len(annotated) == 1 and address is None:  # It has been renamed.
        return annotated[0]
    raise ValueError(f"There is no class {name}. Name it in the field's annotation.")


def _class_at(address: str, owner: type) -> Any:
    wanted, _, path = address.partition(":")
    # A built-in component goes by its public name, whichever file defined it when the world was saved.
    if wanted.startswith(components.__name__) and path in components.__all__:
        return getattr(components, path)
    package = owner.__module__.partition(".")[0]
    # Two versions of a plugin are loaded during a reload.
    names = [name for name in list(sys.modules) if name.startswith(MODULE_PREFIX) and public_name(name) == wanted]
    module = next((name for name in names if name.partition(".")[0] == package), names[-1] if names else wanted)
    found: Any = sys.modules.get(module)
    for step in path.split("."):
        found = getattr(found, "__dict__", {}).get(step)
    # Constructing a dataclass runs its code, so a world may not choose one from an arbitrary library.
    trusted = names or module.startswith("ecsworld.components") or module.partition(".")[0] == package != "ecsworld"
    return found if trusted or not dataclasses.is_dataclass(found) else None
