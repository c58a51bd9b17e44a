"""Saves what the game has done to a scene's copies.

A copy has no key and no record until the game changes it or refers to it. From then on it is recorded as a scene's prop
is. The ids of those that are despawned are in one record of their table's anchor.
"""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from ecsworld.components import Parent, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.saves.entities.copy_changes import UntouchedCopies
from ecsworld.saves.entities.copy_keys import COPIES, split_copy_key
from ecsworld.saves.entities.keys import EntityKeys
from ecsworld.saves.entities.records import Records
from ecsworld.saves.entities.scene_diff import CHANGES, difference
from ecsworld.scene_copies.groups import FIELDS, NOBODY, templates_of
from ecsworld.serialization.type_hints import is_engine_class
from ecsworld.serialization.value_types import Fields


class CopyRecorder:
    def __init__(self, world: World, records: Records, entity_keys: EntityKeys) -> None:
        self._world, self._records, self._entity_keys = world, records, entity_keys
        self._copies = entity_keys.copies
        self._untouched: dict[Entity, UntouchedCopies] = {}
        self._restructured: set[Entity] = set()
        self._kinds: set[type] = set()
        self._recorded: dict[Entity, set[int]] = {}
        """By anchor, the ids that its record lists as despawned."""

    def close(self) -> None:
        self._watch(())

    def take_changed(self, kinds: Collection[type]) -> set[Entity]:
        """The copies that have changed for the first time. kinds are the classes that are saved."""
        copies, store, changed = self._copies, self._world.resource(Store), set[Entity]()
        # Half way through an edit, they would all seem to have.
        if copies.outdated or not (copies.groups or self._untouched):
            return changed
        known, self._untouched = {} if self._watch(kinds) else self._untouched, {}
        for anchor, group in copies.groups.items():
            untouched = known.get(anchor)
            if untouched is None or untouched.version != group.version:
                untouched = UntouchedCopies(store, group, copies.linked)
            self._untouched[anchor] = untouched
            changed |= untouched.take_changed(self._kinds, self._restructured)
        self._restructured.clear()
        return changed - copies.linked

    def record_despawned(self) -> bool:
        """Returns whether a table has got its first record."""
        self._copies.note_despawned()
        is_first, tables = False, {split_copy_key(self._entity_keys.keys[it])[0] for it in self._copies.linked}
        for anchor, group in self._copies.groups.items():
            key, despawned = self._entity_keys.keys.get(anchor), group.removed.despawned
            if key is None or not (despawned or key in tables or anchor in self._recorded):
                continue
            is_missing = self._records.get(key, COPIES) is None
            if is_missing or despawned != self._recorded.get(anchor):
                self._records.put(key, COPIES, {"despawned": sorted(despawned)})
                self._recorded[anchor], is_first = set(despawned), is_first or is_missing
        return is_first

    def given_kinds(self, entity: Entity) -> Iterator[type]:
        group = self._copies.owners[entity]
        yield from (Transform, *templates_of(group.spec), *[Parent] * (group.parent_anchor != NOBODY))

    def is_given(self, entity: Entity, kind: type) -> bool:
        return entity in self._copies.linked and is_engine_class(kind) and kind in self.given_kinds(entity)

    def put_built_in(self, entity: Entity, name: str, component: Any, encode: Callable[[], Fields | None]) -> None:
        """Only what differs from the scene is saved."""
        group, fields = self._copies.owners[entity], None
        if (row := group.row_of(entity)) is None:
            return
        if type(component) is Transform:
            changed = [it for it in FIELDS if tuple(getattr(component, it)) != tuple(group.given[it][row].tolist())]
            if changed and (whole := encode()) is not None:
                fields = {it: whole[it] for it in changed if it in whole} | {CHANGES: True}
        else:
            given = templates_of(group.spec).get(type(component))
            if type(component) is Parent and group.parent_anchor != NOBODY:
                given = Parent(group.parents.item(row))
            fields = difference(self._world, entity, group.spec, component, given, encode)
        self._records.put(self._entity_keys.keys[entity], name, fields)

    def _watch(self, kinds: Collection[type]) -> bool:
        """Returns whether they are others than before."""
        if self._kinds == set(kinds):
            return False
        store = self._world.resource(Store)
        store.unwatch(self._kinds, self._restructured)
        self._kinds = set(kinds)
        store.watch(self._kinds, self._restructured)
        return True
