"""Finds which components have changed, so that only those are encoded and written.

A plugin's dataclass reports nothing, so its imprint is compared with the one that it had.
"""

import struct
from operator import is_
from typing import Any

from ecsworld.components import Transform
from ecsworld.core.kept_fields import KeptFields
from ecsworld.ecs.entity import Entity
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.serialization.fingerprints import all_immutable, fields_getter, fingerprint_of_fields

UNKNOWN = object()
"""The imprint that nothing matches."""
TRANSFORM = struct.Struct("10d")
"""Position, rotation and scale."""


class ChangeTracker:
    """The components of one class that are being saved."""

    def __init__(self, kind: type) -> None:
        self.kind = kind
        self.components: dict[Entity, Any] = {}
        self.imprints: dict[Entity, object] = {}
        """With each: its kept fields, and its values if they cannot change in place."""

    def changed(self, components: dict[Entity, Any], kept: KeptFields) -> list[tuple[Entity, Any, Any]]:
        """Each comes with its new imprint, to be stored once it has been dealt with."""
        read, imprints, found, any_kept = fields_getter(self.kind), self.imprints, [], bool(kept)
        for entity, component in components.items():
            before: Any = imprints.get(entity, UNKNOWN)
            own = kept.of(component) if any_kept else None
            try:
                values = read(component)
                if before is not UNKNOWN and before[0] is own and before[2] and all(map(is_, before[2], values)):
                    continue
                imprint = fingerprint_of_fields(values, kept)
            except Exception:  # A field may have no value yet, or be a property that raises.
                found.append((entity, component, UNKNOWN))
                continue
            if before is UNKNOWN or before[0] is not own or before[1] != imprint:
                found.append((entity, component, (own, imprint, values if all_immutable(values) else None)))
        return found

    def removed(self) -> list[Entity]:
        return [*self.imprints.keys() - self.components.keys()]


class TransformTracker(ChangeTracker):
    """Reads the table of transforms, since touching a sleeping one would wake it. An imprint is its row's bytes."""

    def __init__(self, table: Transforms) -> None:
        super().__init__(Transform)
        self._table = table

    def changed(self, components: dict[Entity, Any], kept: KeptFields) -> list[tuple[Entity, Any, Any]]:
        awake, imprints, found = self._table.awake, self.imprints, []
        rows = list(map(self._table.row_of.__getitem__, components))
        stored = self._table.local[rows].view(f"V{TRANSFORM.size}").ravel().tolist()
        for (entity, it), row, values in zip(components.items(), rows, stored, strict=True):
            if row in awake:
                values = TRANSFORM.pack(*it.position, *it.rotation, *it.scale)
            if imprints.get(entity) != values:
                found.append((entity, it, values))
        return found
