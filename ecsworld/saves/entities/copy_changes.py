"""Finds the copies of one table that the game has changed, without a Python step for each of the others."""

from collections.abc import Collection, Iterable, Iterator
from itertools import compress
from typing import Any

import numpy as np

from ecsworld.components import Animation, Parent, Transform
from ecsworld.components.watched import REASSIGNMENTS, Watched
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.packed.field_arrays import RowIndex
from ecsworld.ecs.packed.table import PackedTable
from ecsworld.ecs.queries import as_slice
from ecsworld.ecs.store import Store
from ecsworld.scene.entities.changes import values_equal
from ecsworld.scene_copies.groups import FIELDS, NOBODY, CopyGroup, templates_of
from ecsworld.serialization.fingerprints import column_getter, fingerprint_of
from ecsworld.serialization.type_hints import saved_fields

_ANIMATION_FIELDS = "clip", "loop", "speed"
"""The others change merely because it plays."""
_NOBODY: frozenset[Entity] = frozenset()


class UntouchedCopies:
    """Those of one version of a group that are still as the scene gives them."""

    def __init__(self, store: Store, group: CopyGroup, touched: Collection[Entity]) -> None:
        self._store, self._group = store, group
        self.version = group.version
        self.entities: set[Entity] = (store.components.keys() & group.entities.tolist()).difference(touched)
        self._is_new = True
        self._components: dict[type, dict[Entity, Any]] = {}
        self._reassignments: dict[type, int] = {}
        self._rows: dict[type, RowIndex] = {}
        """Of each packed class, the table's row for each of the group's. Only those of self.entities mean anything."""

    def take_changed(self, kinds: Collection[type], restructured: set[Entity]) -> set[Entity]:
        """kinds are the saved classes, and restructured the entities that have gained or lost one since last time."""
        suspects, self._is_new = set(self.entities) if self._is_new else self.entities & restructured, False
        templates = {kind: it for kind, it in templates_of(self._group.spec).items() if kind in kinds}
        changed = self._restructured(suspects, kinds, templates) if suspects else set()
        self._forget(changed, suspects)
        for name in FIELDS:
            changed.update(self._differing_rows(Transform, name, self._group.given[name]))
        for kind, template in templates.items():
            changed.update(self._differing(kind, template))
        self._forget(changed, ())
        return {entity for entity in changed if entity in self._store.components}

    def _restructured(self, suspects: set[Entity], kinds: Collection[type], templates: Collection[type]) -> set[Entity]:
        """The despawned are among them."""
        group, changed = self._group, set[Entity]()
        for kind in kinds:
            holders = self._store.holders.get(kind, _NOBODY)
            if kind is Parent and group.parent_anchor != NOBODY:
                for entity in suspects:
                    link = self._store.components.get(entity, {}).get(Parent)
                    if link is None or link.entity != group.parents[group.row_of(entity)]:
                        changed.add(entity)
            else:
                changed |= suspects - holders if kind is Transform or kind in templates else suspects & holders
        return changed

    def _forget(self, gone: set[Entity], replaced: Collection[Entity]) -> None:
        """Brings what is cached up to date, for entities that have left and those whose components may be others."""
        self.entities -= gone
        for entity in {*gone, *replaced} if self._components else ():
            held = self._store.components[entity] if entity in self.entities else {}
            for kind, components in self._components.items():
                components.pop(entity, None)
                if kind in held:
                    components[entity], self._reassignments[kind] = held[kind], -1
        if not self.entities.isdisjoint(replaced):
            self._rows = {}

    def _table(self, kind: type) -> PackedTable:
        table = self._store.table(kind)
        assert table is not None
        return table

    def _differing_rows(self, kind: type, name: str, given: Any) -> Iterable[Entity]:
        table, entities = self._table(kind), self._group.entities
        if kind not in self._rows:
            self._rows[kind] = as_slice(np.array([table.row_of.get(it, 0) for it in entities.tolist()], np.int64))
        if not self.entities:
            return ()
        (array := table.by_name[name]).collect()
        differs = array.values[self._rows[kind]] != given
        return self.entities.intersection(entities[np.flatnonzero(differs) // (differs.size // len(entities))].tolist())

    def _differing(self, kind: type, template: Any) -> Iterator[Entity]:
        if self._store.table(kind) is not None:
            for name in saved_fields(kind):
                value = getattr(template, name)
                yield from self._differing_rows(kind, name, value if np.isscalar(value) else tuple(value))
            return
        if issubclass(kind, Watched) and self._reassignments.get(kind) == REASSIGNMENTS[kind]:
            return
        self._reassignments[kind] = REASSIGNMENTS[kind]
        if kind not in self._components:
            self._components[kind] = {it: self._store.components[it][kind] for it in sorted(self.entities)}
        components = self._components[kind]
        for name in _ANIMATION_FIELDS if kind is Animation else saved_fields(kind):
            given = getattr(template, name, None)
            try:
                values = column_getter(name)(components.values())
                if values.count(given) == len(values):
                    continue
            except Exception:  # A field may have no value yet, or be an array.
                values = [getattr(component, name, None) for component in components.values()]
            yield from compress(components, [not (value is given or _is_same(value, given)) for value in values])


def _is_same(value: object, given: object) -> bool:
    return (
        fingerprint_of(value) == fingerprint_of(given) if isinstance(value, np.ndarray) else values_equal(value, given)
    )
