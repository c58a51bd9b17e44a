"""Records what the game has done to a scene's props, beyond their registered components."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.resources.stash import Stash
from ecsworld.saves.built_ins import BUILT_INS, has_plugin_data
from ecsworld.saves.file import Fields
from ecsworld.saves.identities import EXISTS, Identities
from ecsworld.saves.records import WORLD, Records
from ecsworld.saves.scene_keys import DESPAWNED, TABLES, is_scenes
from ecsworld.saves.scene_state import difference, given_components


class SceneProps:
    def __init__(self, world: World, records: Records, identities: Identities) -> None:
        self._world = world
        self._records = records
        self._identities = identities
        self.saved: set[Entity] = set()
        """Those that have a registered component, and so have their built-in ones saved too."""
        self.edited = True
        """Whether the scene may differ from the tables in the save."""
        self._given: dict[Entity, dict[str, object]] = {}
        self._names: dict[str | None, Entity] | None = None

    def follow(self, entities: Collection[Entity], edited: Collection[Entity]) -> Iterator[tuple[Entity, set[str]]]:
        """Yields each that starts or stops being saved, with the built-in components that it may have records for."""
        world, records, keys, specs = self._world, self._records, self._identities.keys, self._identities.specs
        self._given, self._names = {}, None
        self.saved.difference_update(edited)
        for entity in entities:
            rows, is_given_data = records.of.get(keys[entity], {}), "components" in specs[entity].written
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
            elif DESPAWNED not in rows and entity not in world.resource(Stash).bundles:
                records.forget(keys[entity])
                self.saved.discard(entity)
                # One that went with its parent comes back with it.
                parent = self._parent_of(entity)
                if (has_data or is_given_data) and (parent is None or world.alive(parent)):
                    records.put(keys[entity], DESPAWNED, {})
                yield entity, set()

    def record_tables(self) -> None:
        identities, records = self._identities, self._records
        if records.get(WORLD, TABLES) is None:
            self.edited = any(identities.keys[entity] in records.of for entity in identities.in_scene_once)
        linked = (key for key, name in records.unsaved if name == EXISTS and is_scenes(key))
        if self.edited or any(key in identities.entities for key in linked):
            identities.scene_keys.record(identities.keys)
            identities.scene_keys.by_table = self.edited = False

    def built_in_record(self, entity: Entity, component: Any, encode: Callable[[], Fields | None]) -> Fields | None:
        given = self._given_to(entity).get(type(component).__name__)
        return difference(self._world, entity, self._identities.specs[entity], component, given, encode)

    def is_given(self, entity: Entity, name: str) -> bool:
        return entity in self.saved and name in self._given_to(entity)

    def _given_to(self, entity: Entity) -> dict[str, object]:
        if entity not in self._given:
            self._given[entity] = given_components(self._identities.specs[entity], self._parent_of(entity))
        return self._given[entity]

    def _parent_of(self, entity: Entity) -> Entity | None:
        """In the scene."""
        if (name := self._identities.specs[entity].parent) is None:
            return None
        if self._names is None:
            self._names = {spec.name: each for each, spec in self._identities.scene.specs.items()}
        return self._names.get(name)
