"""A fingerprint is bytes that differ whenever a value would be saved differently. It is cheaper than encoding.

== would miss changes: it takes 1 for True, 0.0 for -0.0, and ignores the order of a dict.
"""

import dataclasses
import enum
import io
import marshal
import pickle
from collections.abc import Callable, Iterable
from operator import attrgetter
from pathlib import PurePath
from typing import Any

from ecsworld.components.items import Stack
from ecsworld.components.mesh import Mesh
from ecsworld.serialization.kept_fields import KeptFields
from ecsworld.serialization.type_hints import cached, saved_fields
from ecsworld.serialization.value_types import GLM, SCALARS, builtin_base

_FLAT = SCALARS.union(GLM)
_PICKLED_AS_USUAL = {"collections", "datetime", "decimal", "numpy", "pathlib", "random", "uuid", "zoneinfo"}


class _Fingerprinter(pickle.Pickler):
    """Its output is only compared, and never loaded."""

    kept: KeptFields | None = None

    def reducer_override(self, value: Any) -> Any:
        # The class tuple is what this method itself returns, so reducing it would never end.
        if value is tuple or (reduce := _reducer(type(value))) is None:
            return NotImplemented
        # Two objects that look the same may differ in their kept fields.
        return tuple, (reduce(value), id(self.kept.of(value) if self.kept else None))


def fingerprint_of(value: object, kept: KeptFields | None = None) -> object:
    """If the value has no fingerprint, the result equals no other."""
    pickler = _Fingerprinter(output := io.BytesIO(), 4)
    pickler.fast, pickler.kept = True, kept
    try:
        pickler.dump(value)
    except Exception:  # A plugin's objects may raise anything.
        return object()
    return output.getvalue()


def fingerprint_of_fields(values: tuple[Any, ...], kept: KeptFields) -> object:
    """The fingerprint of a component's field values, with a fast path for scalars and vectors."""
    kinds = tuple(map(type, values))
    if _FLAT.issuperset(kinds):
        return kinds, marshal.dumps(values, 2)  # Later versions also record which objects are shared.
    return kinds, fingerprint_of([each.to_bytes() if type(each) in GLM else each for each in values], kept)


def fingerprint_of_column(values: list[Any], kept: KeptFields) -> object:
    """The fingerprint of one field of many components, with a fast path for vectors."""
    kinds: set[Any] = set(map(type, values))
    if len(kinds) == 1 and (kind := kinds.pop()) in GLM:
        return kind, b"".join(map(kind.to_bytes, values))
    return fingerprint_of(values, kept)


def all_immutable(values: Iterable[Any]) -> bool:
    """If so, a component that still holds the same objects needs no new fingerprint."""
    return all(issubclass(kind, PurePath | Mesh | Stack | enum.Enum) for kind in set(map(type, values)) - SCALARS)


@cached
def fields_getter(kind: type) -> Callable[[Any], tuple[Any, ...]]:
    """A function that returns an instance's class name and saved fields, always as a tuple."""
    # attrgetter returns a tuple only for two names or more.
    return attrgetter("__class__.__name__", *(saved_fields(kind) or ["__class__.__name__"]))


@cached
def column_getter(name: str) -> Callable[[Iterable[Any]], list[Any]]:
    """A function that lists one field of many instances. Compiled, it takes half the time of attrgetter."""
    getter: Callable[[Iterable[Any]], list[Any]] = eval(f"lambda instances: [each.{name} for each in instances]")
    return getter


@cached
def _reducer(kind: type) -> Callable[[Any], object] | None:
    """A function that returns the part of an instance that is saved. None if pickle's own way serves."""
    if kind in GLM:
        return lambda value: (GLM[kind], value.to_bytes())
    if issubclass(kind, Mesh):
        return attrgetter("digest")
    if issubclass(kind, enum.Enum):
        return attrgetter("__class__.__name__", "name", "value")
    if dataclasses.is_dataclass(kind):
        return fields_getter(kind)
    if kind.__module__.partition(".")[0] in _PICKLED_AS_USUAL or kind is bytearray:
        return None
    if (base := builtin_base(kind)) is not None:
        return lambda value: (kind.__name__, base(value))
    # Pickle passes classes and functions here too. Any other object has no such attribute, and raises.
    return attrgetter("__qualname__")
