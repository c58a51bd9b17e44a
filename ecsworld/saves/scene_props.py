"""Records what the game has done to a scene's props, beyond their registered components."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from ecsworld.components import Parent
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.saves.built_ins import BUILT_INS, PLACE, has_plugin_data
from ecsworld.saves.file import Fields
from ecsworld.saves.identities import Identities
from ecsworld.saves.records import WORLD, Records
from ecsworld.saves.scene_keys import DESPAWNED, EXISTS, TABLES, is_scenes
from ecsworld.saves.scene_state import difference, given_components


class SceneProps:
    def __init__(self, world: World, records: Records, identities: Identities) -> None:
        self._world = world
        self._records = records
        self._identities = identities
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
        world, records, keys, specs = self._world, self._records, self._identities.keys, self._identities.specs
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
        world, specs = self._world, self._identities.scene.specs
        parents = {link.entity for entity in specs if (link := world.try_get(entity, Parent)) is not None}
        self._done_at_start = {entity for entity in specs if not world.alive(entity)} | (parents - specs.keys())

    def waits_for_parent(self, key: str, name: str) -> bool:
        """Whether a record could not be loaded because the parent that it is relative to is absent."""
        return name in PLACE and (key, "Parent") in self._records.unloaded

    def record_tables(self) -> None:
        identities, records = self._identities, self._records
        if records.get(WORLD, TABLES) is None:
            self.edited = any(identities.keys[entity] in records.of for entity in identities.in_scene_once)
        linked = (key for key, name in records.unsaved if name == EXISTS and is_scenes(key))
        if self.edited or any(key in identities.entities for key in linked):
            identities.scene_keys.record(identities.keys)
            identities.scene_keys.by_table = self.edited = False

    def put_built_in(self, entity: Entity, name: str, component: Any, encode: Callable[[], Fields | None]) -> None:
        identities, key, fields = self._identities, self._identities.keys[entity], None
        link = self._world.try_get(entity, Parent) if name in PLACE else None
        if link is None or not self._is_spawned_at_start(link.entity):
            given = self._given_to(entity).get(name)
            fields = difference(self._world, entity, identities.specs[entity], component, given, encode)
        if self.waits_for_parent(key, name):
            if fields is None:
                return
            for each in PLACE:
                self._records.put(key, each, None)
        self._records.put(key, name, fields)

    def is_given(self, entity: Entity, name: str) -> bool:
        return entity in self.saved and name in self._given_to(entity)

    def _is_spawned_at_start(self, parent: Entity) -> bool:
        identities = self._identities
        return parent in self._done_at_start and parent not in identities.keys and not identities.is_part(parent)

    def _note_despawned(self, entity: Entity, has_data: bool) -> None:
        world, records, key = self._world, self._records, self._identities.keys[entity]
        bundle = world.resource(EntityStash).by_entity.get(entity)
        if bundle is not None and (bundle.saved or key in records.withdrawn):
            return
        was_noted = records.get(key, DESPAWNED) is not None
        records.forget(key) if bundle is None else records.withdraw(key)
        self.saved.discard(entity)
        # A prop that was despawned with its parent needs no record, if the parent gets one.
        parent, specs = self._parent_of(entity), self._identities.scene.specs
        alone = parent is None or world.alive(parent) or "components" not in specs[parent].raw_table
        if was_noted or (has_data and alone):
            records.put(key, DESPAWNED, {})

    def _given_to(self, entity: Entity) -> dict[str, object]:
        if entity not in self._given:
            self._given[entity] = given_components(self._identities.specs[entity], self._parent_of(entity))
        return self._given[entity]

    def _parent_of(self, entity: Entity) -> Entity | None:
        """The parent that the scene gives it."""
        if (name := self._identities.specs[entity].parent) is None:
            return None
        if self._names is None:
            self._names = {spec.name: each for each, spec in self._identities.scene.specs.items()}
        return self._names.get(name)
