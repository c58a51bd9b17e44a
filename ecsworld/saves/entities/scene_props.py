"""Records what the game has done to a scene's props, beyond their registered components."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from ecsworld.components import Parent
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.saves.entities.built_ins import BUILT_INS, POSE_RECORDS, has_plugin_data
from ecsworld.saves.entities.keys import EntityKeys
from ecsworld.saves.entities.records import WORLD, Records
from ecsworld.saves.entities.scene_diff import difference, given_components
from ecsworld.saves.entities.scene_keys import DESPAWNED, EXISTS, TABLES, is_scene_key
from ecsworld.serialization.value_types import Fields


class ScenePropRecorder:
    def __init__(self, world: World, records: Records, entity_keys: EntityKeys) -> None:
        self._world = world
        self._records = records
        self._entity_keys = entity_keys
        self.saved: set[Entity] = set()
        """The props that have a registered component, and so have their built-in ones saved too."""
        self.edited = True
        """Whether the scene may differ from the tables in the save."""
        self._done_at_start: set[Entity] = set()
        """Props that handlers of Started despawned, and the parents that those handlers gave to props."""
        self._given: dict[Entity, dict[str, object]] = {}
        self._names: dict[str | None, Entity] | None = None

    def follow(self, entities: Collection[Entity], edited: Collection[Entity]) -> Iterator[tuple[Entity, set[str]]]:
        """Yields each prop that starts or stops being saved, with the built-in components that may have records."""
        world, records, keys, specs = self._world, self._records, self._entity_keys.keys, self._entity_keys.specs
        self._given, self._names = {}, None
        self.saved.difference_update(edited)
        for entity in entities:
            rows, is_given_data = records.of.get(keys[entity], {}), "components" in specs[entity].raw_table
            if not (rows or is_given_data):
                continue
            alive, has_data = world.alive(entity), has_plugin_data(rows)
            if entity in self.saved and has_data and alive:
                continue
            if alive:
                for name in rows.keys() & ({DESPAWNED} if has_data else {DESPAWNED, *BUILT_INS}):
                    records.put(keys[entity], name, None)
                self.saved.add(entity) if has_data else self.saved.discard(entity)
                yield entity, BUILT_INS.keys() & {*rows, *self._given_to(entity)} if has_data else set()
            elif entity not in self._done_at_start and (DESPAWNED not in rows or keys[entity] in records.withdrawn):
                self._note_despawned(entity, has_data or is_given_data)
                yield entity, set()

    def note_start(self) -> None:
        """A plugin that despawns a marker as the game starts, or gives a prop a new parent, does so at every start."""
        world, specs = self._world, self._entity_keys.scene.specs
        parents = {link.entity for entity in specs if (link := world.try_get(entity, Parent)) is not None}
        self._done_at_start = {entity for entity in specs if not world.alive(entity)} | (parents - specs.keys())

    def waits_for_parent(self, key: str, name: str) -> bool:
        """Whether a record could not be loaded because the parent that it is relative to is absent."""
        return name in POSE_RECORDS and (key, "Parent") in self._records.unloaded

    def record_tables(self) -> None:
        entity_keys, records = self._entity_keys, self._records
        if records.get(WORLD, TABLES) is None:
            self.edited = any(entity_keys.keys[entity] in records.of for entity in entity_keys.scene_entities)
        linked = (key for key, name in records.unsaved if name == EXISTS and is_scene_key(key))
        if self.edited or any(key in entity_keys.entities for key in linked):
            entity_keys.scene_keys.record(entity_keys.keys)
            entity_keys.scene_keys.by_table = self.edited = False

    def put_built_in(self, entity: Entity, name: str, component: Any, encode: Callable[[], Fields | None]) -> None:
        entity_keys, key, fields = self._entity_keys, self._entity_keys.keys[entity], None
        link = self._world.try_get(entity, Parent) if name in POSE_RECORDS else None
        if link is None or not self._is_spawned_at_start(link.entity):
            given = self._given_to(entity).get(name)
            fields = difference(self._world, entity, entity_keys.specs[entity], component, given, encode)
        if self.waits_for_parent(key, name):
            if fields is None:
                return
            for each in POSE_RECORDS:
                self._records.put(key, each, None)
        self._records.put(key, name, fields)

    def is_given(self, entity: Entity, name: str) -> bool:
        return entity in self.saved and name in self._given_to(entity)

    def _is_spawned_at_start(self, parent: Entity) -> bool:
        entity_keys = self._entity_keys
        return parent in self._done_at_start and parent not in entity_keys.keys and not entity_keys.is_part(parent)

    def _note_despawned(self, entity: Entity, has_data: bool) -> None:
        world, records, key = self._world, self._records, self._entity_keys.keys[entity]
        bundle = world.resource(EntityStash).by_entity.get(entity)
        if bundle is not None and (bundle.saved or key in records.withdrawn):
            return
        was_noted = records.get(key, DESPAWNED) is not None
        records.forget(key) if bundle is None else records.withdraw(key)
        self.saved.discard(entity)
        # A prop that was despawned with its parent needs no record, if the parent gets one.
        parent, specs = self._parent_of(entity), self._entity_keys.scene.specs
        alone = parent is None or world.alive(parent) or "components" not in specs[parent].raw_table
        if was_noted or (has_data and alone):
            records.put(key, DESPAWNED, {})

    def _given_to(self, entity: Entity) -> dict[str, object]:
        if entity not in self._given:
            self._given[entity] = given_components(self._entity_keys.specs[entity], self._parent_of(entity))
        return self._given[entity]

    def _parent_of(self, entity: Entity) -> Entity | None:
        """The parent that the scene gives it."""
        if (name := self._entity_keys.specs[entity].parent) is None:
            return None
        if self._names is None:
            self._names = {spec.name: each for each, spec in self._entity_keys.scene.specs.items()}
        return self._names.get(name)
