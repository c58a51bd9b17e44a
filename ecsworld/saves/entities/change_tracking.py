"""Finds which components have changed, so that only those are encoded and written.

A plugin's dataclass does not report its changes. So blocks of them are compared with their last state a field at a
time, which runs in C, and only the components that may differ get a fingerprint each.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress
from operator import is_not
from typing import Any

from ecsworld.components.watched import REASSIGNMENTS, Watched
from ecsworld.ecs.entity import Entity
from ecsworld.serialization.fingerprints import (
    all_immutable,
    column_getter,
    fields_getter,
    fingerprint_of_column,
    fingerprint_of_fields,
)
from ecsworld.serialization.kept_fields import KeptFields
from ecsworld.serialization.type_hints import saved_fields

UNKNOWN = object()
"""A fingerprint that matches nothing, and so forces a component to be recorded."""
_BLOCK_SHIFT = 8


@dataclass(slots=True)
class TrackedBlock:
    """The tracked components of 256 consecutive entities."""

    components: dict[Entity, Any] = field(default_factory=dict)
    last: dict[str, Any] = field(default_factory=dict)
    """What the last scan noted. It is emptied when a component comes or goes."""


class ChangeTracker:
    """Tracks the saved components of one class."""

    def __init__(self, kind: type, kept: KeptFields) -> None:
        self.kind = kind
        self.touched: set[Entity] = set()
        """For the Store to fill with the entities that gain or lose the component."""
        self._kept = kept
        self._reassignments = 0
        self._blocks: dict[int, TrackedBlock] = {}
        self._fingerprints: dict[Entity, object] = {}
        """As of the last recording."""
        self._suspects: set[Entity] = set()
        """Those that may have changed or lost the component since then."""

    def get(self, entity: Entity) -> Any:
        block = self._block_of(entity)
        return None if block is None else block.components.get(entity)

    def hold(self, entity: Entity, component: object | None) -> None:
        """Takes note of an entity's component, or that it has none."""
        self._set(entity, component)
        if component is not None or entity in self._fingerprints:
            self._suspects.add(entity)

    def has_recorded(self, entity: Entity) -> bool:
        return entity in self._fingerprints

    def force(self, entity: Entity) -> None:
        """Makes the next recording write the entity's component, or its removal."""
        self._fingerprints[entity] = UNKNOWN
        self._suspects.add(entity)

    def forget(self, entity: Entity) -> None:
        self._set(entity, None)
        self._fingerprints.pop(entity, None)
        self._suspects.discard(entity)

    def changes(self, only: Collection[Entity] | None) -> Iterator[tuple[Entity, Any]]:
        """Yields each entity whose component has changed, with that. None is a removal, until it is forgotten."""
        if only is None:
            is_quiet = issubclass(self.kind, Watched) and self._reassignments == REASSIGNMENTS[self.kind]
            self._reassignments = REASSIGNMENTS[self.kind]
            for block in self._blocks.values():
                self._suspects.update(() if is_quiet and block.last else self._differing(block))
        read, kept = fields_getter(self.kind), self._kept
        for entity in sorted(self._suspects if only is None else only):
            if (component := self.get(entity)) is None:
                if entity in self._fingerprints:
                    yield entity, None
                else:
                    self._suspects.discard(entity)
                continue
            try:
                fingerprint: object = kept.of(component), fingerprint_of_fields(read(component), kept)
            except Exception:  # A field may have no value yet, or be a property that raises.
                fingerprint = UNKNOWN
            if fingerprint is UNKNOWN or fingerprint != self._fingerprints.get(entity):
                yield entity, component
                self._fingerprints[entity] = fingerprint
            if only is None:
                self._suspects.discard(entity)
            else:
                self._suspects.add(entity)  # Its block's last state is older, and would miss a change back to that.

    def _block_of(self, entity: Entity) -> TrackedBlock | None:
        return self._blocks.get(entity >> _BLOCK_SHIFT)

    def _set(self, entity: Entity, component: object | None) -> None:
        if self.get(entity) is component:
            return
        block = self._block_of(entity) or self._blocks.setdefault(entity >> _BLOCK_SHIFT, TrackedBlock())
        block.last.clear()
        if component is not None:
            block.components[entity] = component
        elif block.components.pop(entity) is not None and not block.components:
            del self._blocks[entity >> _BLOCK_SHIFT]

    def _differing(self, block: TrackedBlock) -> Iterable[Entity]:
        """The entities of a block that may have changed since the last call.

        For each field it notes the list of values if all are immutable, or else a fingerprint of that list.
        """
        found: list[Entity] = []
        for name in saved_fields(self.kind):
            try:
                values = column_getter(name)(block.components.values())
            except Exception:  # As in changes.
                block.last.clear()
                return block.components
            last = block.last.get(name)
            if type(last) is list and not any(map(is_not, values, last)):
                continue
            now = block.last[name] = values if all_immutable(values) else fingerprint_of_column(values, self._kept)
            if type(now) is type(last) is list:
                found += compress(block.components, map(is_not, values, last))
            elif now != last:
                found += block.components
        return found
