"""Updates the records from the entities and resources of the running game. restorer.py does the reverse."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import chain
from typing import Any

from ecsworld.components import Primitive, Prop
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.faults import Faults
from ecsworld.core.saved_resources import SavedResources
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.timers import DelayedEvent
from ecsworld.ecs.world import World
from ecsworld.saves.entities.array_tracking import ArrayTracker
from ecsworld.saves.entities.built_ins import BUILT_INS, has_plugin_data
from ecsworld.saves.entities.change_tracking import ChangeTracker
from ecsworld.saves.entities.copy_records import CopyRecorder
from ecsworld.saves.entities.delayed_events import DELAYED_EVENT, encode_timer
from ecsworld.saves.entities.keys import EntityKeys, is_spawned_key
from ecsworld.saves.entities.model_paths import ModelPaths
from ecsworld.saves.entities.records import WORLD, Records
from ecsworld.saves.entities.scene_keys import is_scene_key
from ecsworld.saves.entities.scene_props import ScenePropRecorder
from ecsworld.serialization.encoding import Encoder
from ecsworld.serialization.kept_fields import KeptFields
from ecsworld.serialization.type_hints import saved_fields
from ecsworld.serialization.value_types import Fields

RESOURCE_OWNER = Entity(-1)
"""The entity under which trackers hold resources."""


class Recorder:
    def __init__(self, world: World, records: Records, entity_keys: EntityKeys, paths: ModelPaths) -> None:
        self._world = world
        self._records = records
        self._entity_keys = entity_keys
        self._paths = paths
        self._kept = world.resource(KeptFields)
        self._encoder = Encoder(self._kept, world.resource(Faults).show_warning)
        self.scene_props = ScenePropRecorder(world, records, entity_keys)
        self._copies = CopyRecorder(world, records, entity_keys)
        self._keyed_copies = entity_keys.copies.linked
        self._referrers: list[str] = []
        """The keys whose records kept other entities and meshes in the save at the last pruning."""
        self._store = world.resource(Store)
        self._dirty: set[Entity] = set()
        """Saved entities whose built-in components may have been added, replaced or removed."""
        self._touched: set[Entity] = set()
        """The same, before those that are not saved have been left out."""
        self._store.watch(BUILT_INS.values(), self._touched)
        self.built_in = {name: self._tracker_for(name, kind) for name, kind in BUILT_INS.items()}
        self.registered: dict[str, ChangeTracker] = {}
        """With that of DelayedEvent, since these are what make an entity a saved one."""
        self.resources: dict[str, ChangeTracker] = {}

    def mark_dirty(self, entity: Entity) -> None:
        """Makes the next recording look at which components an entity has."""
        if entity in self._entity_keys.spawned or entity in self.scene_props.saved or entity in self._keyed_copies:
            self._dirty.add(entity)

    def sync_trackers(self, add_new: bool = False) -> None:
        """Drops obsolete trackers. Only the restorer may add any, or defaults would overwrite records."""
        components, resources = self._world.resource(ComponentTypes), self._world.resource(SavedResources)
        kinds = {name: components[name] for name in components} | {DELAYED_EVENT: DelayedEvent}
        saved = {name: resources[name] for name in resources}
        self._untrack(self.registered, lambda name: kinds.get(name) is not self.registered[name].kind)
        self._untrack(self.resources, lambda name: saved.get(name) is not self.resources[name].kind)
        for name in [name for name in kinds if add_new and name not in self.registered]:
            tracker = self.registered[name] = self._tracker_for(name, kinds[name])
            self._store.watch([tracker.kind], tracker.touched)
            for entity in self._without_plain_copies(self._store.holders.get(tracker.kind, set())):
                tracker.touched.add(entity)
                tracker.force(entity)
        for name in [name for name in saved if add_new and name not in self.resources]:
            self.resources[name] = ChangeTracker(saved[name], self._kept)

    def untrack_plugin(self, plugin: str) -> None:
        """Stops tracking a plugin's classes. Their records stay as they are now."""
        for trackers in (self.registered, self.resources):
            self._untrack(trackers, lambda name: name.rpartition(":")[0] == plugin)

    def close(self) -> None:
        self._store.unwatch(BUILT_INS.values(), self._touched)
        self._untrack(self.registered, lambda _: True)
        self._copies.close()

    def record(self, only: Collection[Entity] | None = None) -> None:
        """Records what has changed. `only` limits that to some entities, which are about to be despawned."""
        world, entity_keys = self._world, self._entity_keys
        self.sync_trackers()
        self._dirty |= (self._touched & entity_keys.spawned) | (self._touched & self.scene_props.saved)
        self._dirty |= self._touched & self._keyed_copies
        self._touched.clear()
        entity_keys.sync_roles()
        if only is None:
            entity_keys.forget_parts()
        else:
            entity_keys.note_parts(entity for entity in only if world.try_get(entity, Primitive) is None)
        edited = entity_keys.sync_scene(only)
        self.scene_props.edited |= bool(edited) or any(entity in entity_keys.specs for entity in only or ())
        if only is None:
            self.key_changed_copies()
        self._track_new_copies()
        self._refresh_registered(only)
        for tracker in self.registered.values():
            for entity in filter(tracker.has_recorded, edited):
                tracker.force(entity)  # Its records hold the scene's own values.
        self._record(self.registered, only)
        if only is None:
            for tracker in self.resources.values():
                tracker.hold(RESOURCE_OWNER, world.resource(tracker.kind))
            self._record(self.resources)
        props = entity_keys.specs.keys() if only is None else entity_keys.specs.keys() & only
        for entity, names in self.scene_props.follow(props, edited):
            self._untrack_built_ins(entity)
            self.mark_dirty(entity)
            for name in names:
                self.built_in[name].force(entity)
        self._record_built_ins(only)
        if only is None:
            self._finish_copies()
            self._prune(self._unregistered())
            scene = entity_keys.scene
            for entity in entity_keys.scene_entities.difference(scene.specs, scene.removed.objects):
                for key in entity_keys.scene_keys.copies.pop(entity_keys.keys[entity], {}).values():
                    self._records.forget(key)
                self._drop(entity)
                self.scene_props.edited = True
            self.scene_props.record_tables()

    def key_changed_copies(self) -> None:
        """Gives keys to the copies that the game has changed, so that they are recorded from now on."""
        kinds = [tracker.kind for tracker in (*self.built_in.values(), *self.registered.values())]
        for entity in sorted(self._copies.take_changed(kinds)):
            self._entity_keys.key_for(entity)

    def revive(self, entity: Entity) -> None:
        """Restores the records of an entity that has come back from the stash."""
        if (key := self._entity_keys.keys.get(entity)) is not None:
            self._records.reinstate(key)
            self._entity_keys.specs.pop(entity, None)
            self.scene_props.edited |= is_scene_key(key)
            self.mark_dirty(entity)
            # A reload makes new trackers, which would not notice the removal of a component that they never held.
            for tracker in self.registered.values():
                if self._world.try_get(entity, tracker.kind) is not None:
                    tracker.force(entity)

    def _without_plain_copies(self, entities: set[Entity]) -> set[Entity]:
        owners = self._entity_keys.copies.owners
        return entities.difference(owners) | (entities & self._keyed_copies) if owners else set(entities)

    def _track_new_copies(self) -> None:
        for entity in filter(self._keyed_copies.__contains__, self._entity_keys.new_copies):
            if self._world.alive(entity):
                self._dirty.add(entity)
                kinds = {*self._copies.given_kinds(entity), *self._store.components[entity]}
                for name, tracker in chain(self.built_in.items(), self.registered.items()):
                    if tracker.kind in kinds and (self._entity_keys.keys[entity], name) not in self._records.unloaded:
                        tracker.force(entity)
                        tracker.touched.update(() if name in BUILT_INS else (entity,))
        self._entity_keys.new_copies.clear()

    def _finish_copies(self) -> None:
        stashed = self._world.resource(EntityStash).by_entity
        for entity in [it for it in self._keyed_copies if not (self._world.alive(it) or it in stashed)]:
            self._drop(entity)
        self.scene_props.edited |= self._copies.record_despawned()

    def _tracker_for(self, name: str, kind: type) -> ChangeTracker:
        if (table := self._store.table(kind)) is None:
            return ChangeTracker(kind, self._kept)
        return ArrayTracker(name, table, self._kept, self._entity_keys, self._records)

    def _untrack(self, trackers: dict[str, ChangeTracker], is_obsolete: Callable[[str], bool]) -> None:
        for name in list(filter(is_obsolete, trackers)):
            tracker = trackers.pop(name)
            self._store.unwatch([tracker.kind], tracker.touched)

    def _refresh_registered(self, only: Collection[Entity] | None) -> None:
        """Gives the trackers the components that have come and gone, and their entities keys."""
        trackers = self.registered.values()
        touched = [(it, self._without_plain_copies(it.touched if only is None else set(only))) for it in trackers]
        for tracker in trackers if only is None else ():
            tracker.touched.clear()
        holders = (entities & self._store.holders.get(tracker.kind, set()) for tracker, entities in touched)
        for entity in sorted(set[Entity]().union(*holders)):
            self._entity_keys.key_for(entity)
        for tracker, entities in touched:
            tracker.touched -= entities
            for entity in entities:
                if entity in self._entity_keys.keys:
                    tracker.hold(entity, self._world.try_get(entity, tracker.kind))
                else:
                    tracker.forget(entity)  # It is spawned again at each start, or has come and gone.

    def _unregistered(self) -> set[Entity]:
        groups = (self._store.holders.get(tracker.kind, set()) for tracker in self.registered.values())
        found = self._entity_keys.spawned
        for holders in sorted(groups, key=len, reverse=True):
            found = found - holders
        return set(found)

    def _record_built_ins(self, only: Collection[Entity] | None) -> None:
        newly_keyed, scope = self._entity_keys.newly_keyed, None if only is None else set(only)
        # Recording a Parent may give a key to another entity, which then needs a round of its own.
        while True:
            if scope is not None:
                scope.update(newly_keyed)
            # One that is about to be stashed needs a record of its own, in place of its row in the arrays.
            dirty = {*newly_keyed, *(self._dirty if scope is None else self._dirty & scope)}
            dirty |= self._entity_keys.spawned & (scope or set())
            for tracker in self.built_in.values():
                holders = self._store.holders.get(tracker.kind, set())
                for entity in dirty:
                    if entity in holders or tracker.has_recorded(entity):
                        tracker.hold(entity, self._world.try_get(entity, tracker.kind))
            newly_keyed.clear()
            self._dirty -= dirty
            self._record(self.built_in, scope)
            if not newly_keyed:
                return

    def _record(self, trackers: dict[str, ChangeTracker], only: Collection[Entity] | None = None) -> None:
        keys = self._entity_keys.keys
        for name, tracker in trackers.items():
            for entity, component in tracker.changes(only):
                if component is not None:
                    if (key := WORLD if entity == RESOURCE_OWNER else keys.get(entity)) is not None:
                        self._put(key, name, entity, component, partial(self._fields, component))
                elif entity in keys and self._world.alive(entity):
                    self._put_removal(keys[entity], name, entity, tracker.kind)
                    tracker.forget(entity)
                elif entity not in self._world.resource(EntityStash).by_entity:
                    tracker.forget(entity)  # _prune deals with the records of a dead entity.

    def _put(self, key: str, name: str, entity: Entity, component: Any, encode: Callable[[], Fields | None]) -> None:
        if name in BUILT_INS and entity in self.scene_props.saved:
            self.scene_props.put_built_in(entity, name, component, encode)
        elif name in BUILT_INS and entity in self._keyed_copies:
            self._copies.put_built_in(entity, name, component, encode)
        elif (fields := encode()) is not None:
            # A field that cannot be saved keeps its last good value.
            if lacking := saved_fields(type(component)).keys() - fields.keys() - fields.get("$kept", {}).keys():
                fields |= {field: it for field, it in (self._records.get(key, name) or {}).items() if field in lacking}
            if is_scene_key(key):
                fields["$scene"] = self._entity_keys.scene_table(entity, type(component))
            self._records.put(key, name, fields)

    def _put_removal(self, key: str, name: str, entity: Entity, kind: type) -> None:
        records = self._records
        if name in BUILT_INS:
            if entity not in self.scene_props.saved or not self.scene_props.waits_for_parent(key, name):
                is_given = self.scene_props.is_given(entity, name) or self._copies.is_given(entity, kind)
                records.put(key, name, {"$removed": True} if is_given else None)
        elif (written := self._entity_keys.scene_table(entity, kind)) is not None:
            records.put(key, name, {"$removed": True, "$scene": written})
        elif (records.get(key, name) or {}).get("$scene") is None:
            records.put(key, name, None)
        else:
            records.unloaded.add((key, name))  # The scene has stopped giving it, and may give it again.

    def _fields(self, component: Any) -> Fields | None:
        if type(component) is DelayedEvent:
            return encode_timer(component, self._encoder, self._world.resource(Faults).show_warning)
        fields = self._encoder.fields(component)
        return self._paths.with_places(component, fields) if type(component) is Prop else fields

    def _prune(self, unregistered: set[Entity]) -> None:
        """Drops entities with no registered component, unless they have an absent plugin's or are referred to."""
        records, keys = self._records, self._entity_keys.keys
        unreached, stashed = set(), self._world.resource(EntityStash).by_entity
        for entity in unregistered:
            if self._world.alive(entity):
                if not has_plugin_data(records.of.get(keys[entity], ())):
                    unreached.add(keys[entity])
            elif entity not in stashed:
                self._drop(entity)
            elif not stashed[entity].saved and keys[entity] in records.of:
                records.withdraw(keys[entity])
        if not records.has_changes:
            return
        unreached = (unreached | self._entity_keys.mesh_keys) - records.protected
        candidates = set(unreached)
        pending = list(unreached & records.links_from_arrays()) if any(map(is_spawned_key, unreached)) else []
        unreached.difference_update(pending)
        # Those that did so last time come first, which usually ends the search at once.
        others = (key for key in chain(self._referrers, records.of, records.withdrawn) if key not in candidates)
        referrers = []
        while unreached and (key := pending.pop() if pending else next(others, "")):
            if reached := records.links(key) & unreached:
                unreached -= reached
                pending += reached
                referrers.append(key)
        self._referrers = referrers
        for key in unreached:
            if is_spawned_key(key):
                self._drop(self._entity_keys.entities[key])
            else:
                self._entity_keys.forget_mesh(key)

    def _drop(self, entity: Entity) -> None:
        self._records.forget(self._entity_keys.keys[entity])
        self._entity_keys.unbind(entity)
        self.scene_props.saved.discard(entity)
        self._untrack_built_ins(entity)
        for tracker in self.registered.values():
            tracker.forget(entity)

    def _untrack_built_ins(self, entity: Entity) -> None:
        self._dirty.discard(entity)
        for tracker in self.built_in.values():
            tracker.forget(entity)
