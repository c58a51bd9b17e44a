"""Resolves the annotation of a dataclass's field."""

import dataclasses
import inspect
import sys
import types
import typing
from typing import Any

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Quat, Vec3

_ALWAYS_KNOWN = {"Entity": Entity, "Vec3": Vec3, "Quat": Quat}
"""Even if they are imported only for type checkers. Otherwise links would be saved as numbers, and nothing packed."""


def resolve_hint(kind: type, name: str) -> Any:
    """The annotation of one field, or Any if it cannot be resolved.

    Fields are resolved one by one, so that a name imported only for type checkers affects no other field.
    """
    for owner in kind.__mro__:
        module = sys.modules.get(owner.__module__)
        try:
            if name in (annotations := inspect.get_annotations(owner)):
                holder = types.SimpleNamespace(__annotations__={name: annotations[name]})
                nested = {key: value for key, value in vars(owner).items() if isinstance(value, type)}
                names = {**nested, owner.__name__: owner}
                hint = typing.get_type_hints(holder, _ALWAYS_KNOWN | getattr(module, "__dict__", {}), names)[name]
                hash(hint)  # An annotation such as [int] is no type, and could not be cached.
                return hint.type if isinstance(hint, dataclasses.InitVar) else hint
        except (NameError, AttributeError, TypeError, SyntaxError):
            break
    return Any
