"""Finds which components have changed, so that only those are encoded and written.

A plugin's dataclass reports nothing, so each is compared with an imprint of how it was. That is one comparison of
tuples, in C, for a component that holds plain values.
"""

import dataclasses
import enum
import struct
from collections.abc import Callable
from operator import attrgetter
from pathlib import PurePath
from typing import Any

import numpy as np

from ecsworld.components import Transform
from ecsworld.components.mesh import Mesh
from ecsworld.ecs.entity import Entity
from ecsworld.resources.transforms import Transforms
from ecsworld.saves.encoding import GLM, SCALARS
from ecsworld.saves.hints import cached, saved_fields

UNKNOWN = object()
"""The imprint that nothing matches."""
TRANSFORM = struct.Struct("10d")
"""Position, rotation and scale."""
_FIXED = SCALARS | {type}
_UNCHANGING = (type, bytes, frozenset, enum.Enum, Mesh, PurePath, np.generic)


class Shelf:
    """The components of one class that are being saved."""

    def __init__(self, kind: type) -> None:
        self.kind = kind
        self.components: dict[Entity, Any] = {}
        self.imprints: dict[Entity, object] = {}

    def changed(self) -> list[tuple[Entity, Any, Any]]:
        """Each comes with its new imprint, to be stored once it has been dealt with."""
        read, imprints, found = _reader(self.kind), self.imprints, []
        for entity, component in self.components.items():
            try:
                values = read(component)
                if imprints.get(entity, UNKNOWN) == values:
                    continue
            except Exception:  # A plugin's objects may refuse to be compared.
                values = UNKNOWN
            try:
                found.append((entity, component, UNKNOWN if values is UNKNOWN else _imprint(values)))
            except (AttributeError, RecursionError):
                found.append((entity, component, UNKNOWN))
        return found

    def removed(self) -> list[Entity]:
        return [*self.imprints.keys() - self.components.keys()]


class TransformShelf(Shelf):
    """Reads the table of transforms, since touching a sleeping one would wake it. An imprint is its row's bytes."""

    def __init__(self, table: Transforms) -> None:
        super().__init__(Transform)
        self._table = table

    def changed(self) -> list[tuple[Entity, Any, Any]]:
        awake, imprints, found = self._table.awake, self.imprints, []
        rows = list(map(self._table.row_of.__getitem__, self.components))
        stored = self._table.local[rows].view(f"V{TRANSFORM.size}").ravel().tolist()
        for (entity, it), row, values in zip(self.components.items(), rows, stored, strict=True):
            if row in awake:
                values = TRANSFORM.pack(*it.position, *it.rotation, *it.scale)
            if imprints.get(entity) != values:
                found.append((entity, it, values))
        return found


@cached
def _reader(kind: type) -> Callable[[Any], object]:
    return attrgetter("__class__", *saved_fields(kind))


class _Like:
    """Stands for an object whose own == would miss a change, or would not give a bool."""

    __array_ufunc__ = None
    __slots__ = ("_read", "_values")

    def __init__(self, value: object, read: Callable[[Any], object]) -> None:
        self._read, self._values = read, _imprint(read(value))

    def __eq__(self, other: object) -> bool:
        return bool(self._values == self._read(other))


def _array_values(array: Any) -> object:
    return array.dtype.str, array.shape, array.tobytes()


def _imprint(value: Any) -> object:
    kind = type(value)
    if kind in _FIXED or (kind is tuple and _FIXED.issuperset(map(type, value))):
        return value
    if kind in GLM or kind is set:
        return kind(value)
    if isinstance(value, list | tuple):
        items = value if _FIXED.issuperset(map(type, value)) else map(_imprint, value)
        return list(items) if isinstance(value, list) else tuple(items)
    if isinstance(value, dict):
        flat = _FIXED.issuperset(map(type, value.values()))
        return dict(value) if flat else {key: _imprint(item) for key, item in value.items()}
    if isinstance(value, _UNCHANGING):
        return value
    if kind is np.ndarray:
        return _Like(value, _array_values)
    return _Like(value, _reader(kind)) if dataclasses.is_dataclass(kind) else UNKNOWN
