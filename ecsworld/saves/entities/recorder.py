"""Updates the records from the entities and resources of the running game. restorer.py does the reverse."""

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from ecsworld.components import Primitive, Prop
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.faults import Faults
from ecsworld.core.saved_resources import SavedResources
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.saves.entities.built_ins import BUILT_INS, has_plugin_data
from ecsworld.saves.entities.change_tracking import TRANSFORM, UNKNOWN, ChangeTracker, TransformTracker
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
        self._derived: set[Entity] = set()
        """Entities that have a registered component but are spawned again at each start, and so are not saved."""
        self._dirty: set[Entity] = set()
        self.built_in = {name: ChangeTracker(kind) for name, kind in BUILT_INS.items()}
        self.built_in["Transform"] = TransformTracker(world.resource(Transforms))
        self.registered: dict[str, ChangeTracker] = {}
        self.resources: dict[str, ChangeTracker] = {}

    def mark_dirty(self, world: World, entity: Entity, _: object = None) -> None:
        """The hook for adding or removing a built-in component. There are too many of those to query."""
        if entity in self._entity_keys.spawned or entity in self.scene_props.saved:
            self._dirty.add(entity)

    def sync_trackers(self, add_new: bool = False) -> None:
        """Drops obsolete trackers. Only the restorer may add any, or defaults would overwrite records."""
        for trackers, registry in ((self.registered, ComponentTypes), (self.resources, SavedResources)):
            kinds = {name: self._world.resource(registry)[name] for name in self._world.resource(registry)}
            for name in [name for name, tracker in trackers.items() if kinds.get(name) is not tracker.kind]:
                del trackers[name]
            if add_new:
                trackers.update({name: ChangeTracker(kind) for name, kind in kinds.items() if name not in trackers})

    def untrack_plugin(self, plugin: str) -> None:
        """Stops tracking a plugin's classes. Their records stay as they are now."""
        for trackers in (self.registered, self.resources):
            for name in [name for name in trackers if name.rpartition(":")[0] == plugin]:
                del trackers[name]

    def record(self, only: Collection[Entity] | None = None) -> None:
        """Records what has changed. `only` limits that to some entities, which are about to be despawned."""
        world, entity_keys = self._world, self._entity_keys
        self.sync_trackers()
        entity_keys.sync_roles()
        if only is None:
            entity_keys.forget_parts()
        else:
            entity_keys.note_parts(entity for entity in only if world.try_get(entity, Primitive) is None)
        edited = entity_keys.sync_scene(only)
        self.scene_props.edited |= bool(edited) or any(entity in entity_keys.specs for entity in only or ())
        holders: set[Entity] = set()
        for tracker in self.registered.values():
            holders.update(self._refresh(tracker, only))
            # Its records hold the scene's own values.
            tracker.fingerprints.update((entity, UNKNOWN) for entity in edited if entity in tracker.fingerprints)
        if only is None:
            self._derived &= holders
        for entity in sorted(holders.difference(entity_keys.keys, self._derived)):
            if entity_keys.key_for(entity) is None:
                self._derived.add(entity)
        self._record(self.registered, only)
        if only is None:
            for tracker in self.resources.values():
                tracker.components = {RESOURCE_OWNER: world.resource(tracker.kind)}
            self._record(self.resources)
        props = entity_keys.specs.keys() if only is None else entity_keys.specs.keys() & only
        for entity, names in self.scene_props.follow(props, edited):
            self._untrack_built_ins(entity)
            self.mark_dirty(world, entity)
            for name in names:
                self.built_in[name].fingerprints[entity] = UNKNOWN
        self._record_built_ins(only)
        if only is None:
            self._prune(entity_keys.spawned - holders)
            scene = entity_keys.scene
            for entity in entity_keys.scene_entities.difference(scene.specs, scene.removed.objects):
                self._drop(entity)
                self.scene_props.edited = True
            self.scene_props.record_tables()

    def revive(self, entity: Entity) -> None:
        """Restores the records of an entity that has come back from the stash."""
        if (key := self._entity_keys.keys.get(entity)) is not None:
            self._records.reinstate(key)
            self._entity_keys.specs.pop(entity, None)
            self.scene_props.edited |= is_scene_key(key)
            self.mark_dirty(self._world, entity)
            # A reload makes new trackers, which would not notice the removal of a component that they never held.
            for tracker in self.registered.values():
                if self._world.try_get(entity, tracker.kind) is not None:
                    tracker.fingerprints.setdefault(entity, UNKNOWN)

    def _refresh(self, tracker: ChangeTracker, only: Collection[Entity] | None) -> dict[Entity, Any]:
        """Refreshes the components that a tracker holds, and returns them."""
        world = self._world
        if only is None:
            rows: list[Any] = world.query(tracker.kind)
            tracker.components = {entity: component for entity, (component,) in rows}
            return tracker.components
        now = {entity: it for entity in only if (it := world.try_get(entity, tracker.kind)) is not None}
        for entity in only:
            tracker.components.pop(entity, None)
        tracker.components.update(now)
        return now

    def _record_built_ins(self, only: Collection[Entity] | None) -> None:
        newly_keyed, scope = self._entity_keys.newly_keyed, None if only is None else set(only)
        # Recording a Parent may give a key to another entity, which then needs a round of its own.
        while True:
            if scope is not None:
                scope.update(newly_keyed)
            dirty = self._dirty if scope is None else self._dirty & scope
            for entity in (*newly_keyed, *dirty):
                for tracker in self.built_in.values():
                    if (component := self._world.try_get(entity, tracker.kind)) is None:
                        tracker.components.pop(entity, None)
                    else:
                        tracker.components[entity] = component
            newly_keyed.clear()
            self._dirty -= set(dirty)
            self._record(self.built_in, scope)
            if not newly_keyed:
                return

    def _record(self, trackers: dict[str, ChangeTracker], only: Collection[Entity] | None = None) -> None:
        keys = self._entity_keys.keys
        for name, tracker in trackers.items():
            held = tracker.components
            if only is not None:
                held = {entity: held[entity] for entity in only if entity in held}
            for entity, component, fingerprint in tracker.changed(held, self._kept):
                if (key := WORLD if entity == RESOURCE_OWNER else keys.get(entity)) is not None:
                    self._put(key, name, entity, component, partial(self._fields, tracker, component, fingerprint))
                tracker.fingerprints[entity] = fingerprint
            for entity in tracker.removed() if only is None else (tracker.fingerprints.keys() & only) - held.keys():
                # _prune deals with the records of a dead entity.
                if entity in keys and self._world.alive(entity):
                    self._put_removal(keys[entity], name, entity, tracker.kind)
                    del tracker.fingerprints[entity]
                elif entity not in self._world.resource(EntityStash).by_entity:
                    del tracker.fingerprints[entity]

    def _put(self, key: str, name: str, entity: Entity, component: Any, encode: Callable[[], Fields | None]) -> None:
        if name in BUILT_INS and entity in self.scene_props.saved:
            self.scene_props.put_built_in(entity, name, component, encode)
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
                records.put(key, name, {"$removed": True} if self.scene_props.is_given(entity, name) else None)
        elif (written := self._entity_keys.scene_table(entity, kind)) is not None:
            records.put(key, name, {"$removed": True, "$scene": written})
        elif (records.get(key, name) or {}).get("$scene") is None:
            records.put(key, name, None)
        else:
            records.unloaded.add((key, name))  # The scene has stopped giving it, and may give it again.

    def _fields(self, tracker: ChangeTracker, component: Any, fingerprint: Any) -> Fields | None:
        if not isinstance(tracker, TransformTracker):
            fields = self._encoder.fields(component)
            return self._paths.with_places(component, fields) if tracker.kind is Prop else fields
        numbers = list(TRANSFORM.unpack(fingerprint))
        # A NaN stops the game. The save that follows keeps the last good place.
        if not (math.isfinite(sum(numbers)) and any(numbers[3:7])):
            return None
        position, rotation, scale = numbers[:3], numbers[3:7], numbers[7:]
        return {"position": {"$dvec3": position}, "rotation": {"$dquat": rotation}, "scale": {"$dvec3": scale}}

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
        if not records.unsaved:
            return
        unreached = (unreached | self._entity_keys.mesh_keys) - records.protected
        pending = [*records.of.keys() - unreached, *records.withdrawn] if unreached else []
        while pending and unreached:
            if reached := records.links(pending.pop()) & unreached:
                unreached -= reached
                pending += reached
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
            tracker.fingerprints.pop(entity, None)

    def _untrack_built_ins(self, entity: Entity) -> None:
        self._dirty.discard(entity)
        for tracker in self.built_in.values():
            tracker.components.pop(entity, None)
            tracker.fingerprints.pop(entity, None)
