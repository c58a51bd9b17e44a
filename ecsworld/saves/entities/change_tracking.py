"""Finds which components have changed, so that only those are encoded and written.

A plugin's dataclass does not report its changes, so its fingerprint is compared with the previous one.
"""

import struct
from operator import is_
from typing import Any

from ecsworld.components import Transform
from ecsworld.ecs.entity import Entity
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.serialization.fingerprints import all_immutable, fields_getter, fingerprint_of_fields
from ecsworld.serialization.kept_fields import KeptFields

UNKNOWN = object()
"""A fingerprint that matches nothing, and so forces a component to be recorded."""
TRANSFORM = struct.Struct("10d")
"""Position, rotation and scale."""


class ChangeTracker:
    """Tracks the saved components of one class."""

    def __init__(self, kind: type) -> None:
        self.kind = kind
        self.components: dict[Entity, Any] = {}
        self.fingerprints: dict[Entity, object] = {}
        """As of the last recording: the kept fields, the fingerprint, and the values if they are all immutable."""

    def changed(self, components: dict[Entity, Any], kept: KeptFields) -> list[tuple[Entity, Any, Any]]:
        """The changed components, each with its new fingerprint. The caller stores that after recording it."""
        read, fingerprints, found, any_kept = fields_getter(self.kind), self.fingerprints, [], bool(kept)
        for entity, component in components.items():
            before: Any = fingerprints.get(entity, UNKNOWN)
            own = kept.of(component) if any_kept else None
            try:
                values = read(component)
                if before is not UNKNOWN and before[0] is own and before[2] and all(map(is_, before[2], values)):
                    continue
                fingerprint = fingerprint_of_fields(values, kept)
            except Exception:  # A field may have no value yet, or be a property that raises.
                found.append((entity, component, UNKNOWN))
                continue
            if before is UNKNOWN or before[0] is not own or before[1] != fingerprint:
                found.append((entity, component, (own, fingerprint, values if all_immutable(values) else None)))
        return found

    def removed(self) -> list[Entity]:
        return [*self.fingerprints.keys() - self.components.keys()]


class TransformTracker(ChangeTracker):
    """Reads the table of transforms, since touching a sleeping one would wake it. A fingerprint is a row's bytes."""

    def __init__(self, table: Transforms) -> None:
        super().__init__(Transform)
        self._table = table

    def changed(self, components: dict[Entity, Any], kept: KeptFields) -> list[tuple[Entity, Any, Any]]:
        awake, fingerprints, found = self._table.awake, self.fingerprints, []
        rows = list(map(self._table.row_of.__getitem__, components))
        stored = self._table.local[rows].view(f"V{TRANSFORM.size}").ravel().tolist()
        for (entity, it), row, values in zip(components.items(), rows, stored, strict=True):
            if row in awake:
                values = TRANSFORM.pack(*it.position, *it.rotation, *it.scale)
            if fingerprints.get(entity) != values:
                found.append((entity, it, values))
        return found
