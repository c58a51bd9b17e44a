"""A value's imprint: bytes that differ whenever what a save would hold differs.

== will not do. It takes 1 for True, 0.0 for -0.0, and two dicts in different orders for the same.
"""

import dataclasses
import enum
import io
import marshal
import pickle
from collections.abc import Callable
from operator import attrgetter
from pathlib import PurePath
from typing import Any

from ecsworld.components.mesh import Mesh
from ecsworld.core.kept_fields import KeptFields
from ecsworld.serialization.hints import cached, saved_fields
from ecsworld.serialization.kinds import GLM, SCALARS, plain_base

_FLAT = SCALARS.union(GLM)
_PICKLED_AS_USUAL = {"collections", "datetime", "decimal", "numpy", "pathlib", "random", "uuid", "zoneinfo"}


class _Imprinter(pickle.Pickler):
    """What it writes is compared, and never loaded."""

    kept: KeptFields | None = None

    def reducer_override(self, value: Any) -> Any:
        if value is tuple:
            return NotImplemented
        describe = _describer(type(value))
        if describe is None:
            return NotImplemented
        # Two objects that look the same may differ in the fields that their class has lost.
        return tuple, (describe(value), id(self.kept.of(value) if self.kept else None))


def imprint_of(value: object, kept: KeptFields | None = None) -> object:
    """One that cannot be taken equals no other."""
    imprinter = _Imprinter(written := io.BytesIO(), 4)
    imprinter.fast, imprinter.kept = True, kept
    try:
        imprinter.dump(value)
    except Exception:  # A plugin's objects may raise anything.
        return object()
    return written.getvalue()


def imprint_of_fields(values: tuple[Any, ...], kept: KeptFields) -> object:
    """The same, and quicker for what most fields hold."""
    kinds = tuple(map(type, values))
    if _FLAT.issuperset(kinds):
        return kinds, marshal.dumps(values, 2)  # Later versions note which objects are shared.
    return kinds, imprint_of([each.to_bytes() if type(each) in GLM else each for each in values], kept)


def cannot_change(values: tuple[Any, ...]) -> bool:
    """If so, a component that still holds the very same objects needs no new imprint."""
    return all(isinstance(each, PurePath | Mesh | enum.Enum) or type(each) in SCALARS for each in values)


@cached
def reader(kind: type) -> Callable[[Any], tuple[Any, ...]]:
    """Gives a tuple of an instance's saved fields."""
    return attrgetter("__class__.__name__", *(saved_fields(kind) or ["__class__.__name__"]))


@cached
def _describer(kind: type) -> Callable[[Any], object] | None:
    if kind in GLM:
        return lambda value: (GLM[kind], value.to_bytes())
    if issubclass(kind, Mesh):
        return attrgetter("digest")
    if issubclass(kind, enum.Enum):
        return attrgetter("__class__.__name__", "name", "value")
    if dataclasses.is_dataclass(kind):
        return reader(kind)
    if kind.__module__.partition(".")[0] in _PICKLED_AS_USUAL or kind is bytearray:
        return None
    if (base := plain_base(kind)) is not None:
        return lambda value: (kind.__name__, base(value))
    # Pickle passes classes and functions too. Anything else has no such name, and raises.
    return attrgetter("__qualname__")
