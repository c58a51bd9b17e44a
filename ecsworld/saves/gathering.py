"""Brings the records up to date with the entities and resources of the running game."""

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from ecsworld.components import Primitive, Prop
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.faults import Faults
from ecsworld.core.kept_fields import KeptFields
from ecsworld.core.saved_resources import SavedResources
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.saves.built_ins import BUILT_INS, has_plugin_data
from ecsworld.saves.changes import TRANSFORM, UNKNOWN, ChangeTracker, TransformTracker
from ecsworld.saves.file import Fields
from ecsworld.saves.identities import Identities, is_spawned
from ecsworld.saves.model_paths import ModelPaths
from ecsworld.saves.records import WORLD, Records
from ecsworld.saves.scene_keys import is_scenes
from ecsworld.saves.scene_props import SceneProps
from ecsworld.serialization.encoding import Encoder
from ecsworld.serialization.type_hints import saved_fields

NOBODY = Entity(-1)
"""Holds the resources."""


class Gatherer:
    def __init__(self, world: World, records: Records, identities: Identities, paths: ModelPaths) -> None:
        self._world = world
        self._records = records
        self._identities = identities
        self._paths = paths
        self._kept = world.resource(KeptFields)
        self._encoder = Encoder(self._kept, world.resource(Faults).show_warning)
        self._props = SceneProps(world, records, identities)
        self._derived: set[Entity] = set()
        self._touched: set[Entity] = set()
        self.built_in = {name: ChangeTracker(kind) for name, kind in BUILT_INS.items()}
        self.built_in["Transform"] = TransformTracker(world.resource(Transforms))
        self.registered: dict[str, ChangeTracker] = {}
        self.resources: dict[str, ChangeTracker] = {}

    def touch(self, world: World, entity: Entity, _: object = None) -> None:
        """Told when a built-in component comes or goes. There are too many of those to query."""
        if entity in self._identities.spawned or entity in self._props.saved:
            self._touched.add(entity)

    def follow_registries(self, take_new: bool = False) -> None:
        """Only what restores a class may give it a shelf, or its defaults would be written over its records."""
        for shelves, registry in ((self.registered, ComponentTypes), (self.resources, SavedResources)):
            kinds = {name: self._world.resource(registry)[name] for name in self._world.resource(registry)}
            for name in [name for name, shelf in shelves.items() if kinds.get(name) is not shelf.kind]:
                del shelves[name]
            if take_new:
                shelves.update({name: ChangeTracker(kind) for name, kind in kinds.items() if name not in shelves})

    def let_go(self, plugin: str) -> None:
        """Its records stay as they are now, whatever becomes of its objects."""
        for shelves in (self.registered, self.resources):
            for name in [name for name in shelves if name.rpartition(":")[0] == plugin]:
                del shelves[name]

    def gather(self, only: Collection[Entity] | None = None) -> None:
        """With only, just those entities are looked at, because they are about to go."""
        world, identities = self._world, self._identities
        self.follow_registries()
        identities.follow_player()
        if only is None:
            identities.forget_parts()
        else:
            identities.note_parts(entity for entity in only if world.try_get(entity, Primitive) is None)
        edited = identities.follow_scene(only)
        self._props.edited |= bool(edited) or any(entity in identities.specs for entity in only or ())
        holders: set[Entity] = set()
        for shelf in self.registered.values():
            holders.update(self._restock(shelf, only))
            # Its records hold the scene's own values.
            shelf.imprints.update((entity, UNKNOWN) for entity in edited if entity in shelf.imprints)
        if only is None:
            self._derived &= holders
        for entity in sorted(holders.difference(identities.keys, self._derived)):
            if identities.adopt(entity) is None:
                self._derived.add(entity)
        self._record(self.registered, only)
        if only is None:
            for shelf in self.resources.values():
                shelf.components = {NOBODY: world.resource(shelf.kind)}
            self._record(self.resources)
        props = identities.specs.keys() if only is None else identities.specs.keys() & only
        for entity, names in self._props.follow(props, edited):
            self._unshelve_built_ins(entity)
            self.touch(world, entity)
            for name in names:
                self.built_in[name].imprints[entity] = UNKNOWN
        self._record_built_ins(only)
        if only is None:
            self._prune(identities.spawned - holders)
            for entity in identities.in_scene_once.difference(
                identities.scene.specs, identities.scene.absences.members
            ):
                self._drop(entity)
                self._props.edited = True
            self._props.record_tables()

    def note_start(self) -> None:
        self._props.note_start()

    def revive(self, entity: Entity) -> None:
        """Puts back the records of one that has come out of the stash."""
        if (key := self._identities.keys.get(entity)) is not None:
            self._records.reinstate(key)
            self._identities.specs.pop(entity, None)
            self._props.edited |= is_scenes(key)
            self.touch(self._world, entity)
            # A reload makes new shelves, which would not notice the removal of a component that they never held.
            for shelf in self.registered.values():
                if self._world.try_get(entity, shelf.kind) is not None:
                    shelf.imprints.setdefault(entity, UNKNOWN)

    def _restock(self, shelf: ChangeTracker, only: Collection[Entity] | None) -> dict[Entity, Any]:
        world = self._world
        rows: list[Any] = (
            world.query(shelf.kind) if only is None else [(it, (world.try_get(it, shelf.kind),)) for it in only]
        )
        now = {entity: component for entity, (component,) in rows if component is not None}
        for entity in only or ():
            shelf.components.pop(entity, None)
        if only is None:
            shelf.components = now
        else:
            shelf.components.update(now)
        return now

    def _record_built_ins(self, only: Collection[Entity] | None) -> None:
        fresh, looking = self._identities.fresh, None if only is None else set(only)
        # Each round may bring in parents, and theirs.
        while True:
            if looking is not None:
                looking.update(fresh)
            touched = self._touched if looking is None else self._touched & looking
            for entity in (*fresh, *touched):
                for shelf in self.built_in.values():
                    if (component := self._world.try_get(entity, shelf.kind)) is None:
                        shelf.components.pop(entity, None)
                    else:
                        shelf.components[entity] = component
            fresh.clear()
            self._touched -= set(touched)
            self._record(self.built_in, looking)
            if not fresh:
                return

    def _record(self, shelves: dict[str, ChangeTracker], only: Collection[Entity] | None = None) -> None:
        keys = self._identities.keys
        for name, shelf in shelves.items():
            held = shelf.components
            if only is not None:
                held = {entity: held[entity] for entity in only if entity in held}
            for entity, component, imprint in shelf.changed(held, self._kept):
                if (key := WORLD if entity == NOBODY else keys.get(entity)) is not None:
                    self._put(key, name, entity, component, partial(self._fields, shelf, component, imprint))
                shelf.imprints[entity] = imprint
            for entity in shelf.removed() if only is None else (shelf.imprints.keys() & only) - held.keys():
                # A dead one's records are judged when it is pruned.
                if entity in keys and self._world.alive(entity):
                    self._put_removal(keys[entity], name, entity, shelf.kind)
                    del shelf.imprints[entity]
                elif entity not in self._world.resource(EntityStash).bundles:
                    del shelf.imprints[entity]

    def _put(self, key: str, name: str, entity: Entity, component: Any, encode: Callable[[], Fields | None]) -> None:
        if name in BUILT_INS and entity in self._props.saved:
            self._props.put_built_in(entity, name, component, encode)
        elif (fields := encode()) is not None:
            # A field that cannot be saved keeps its last good value.
            if lacking := saved_fields(type(component)).keys() - fields.keys() - fields.get("$kept", {}).keys():
                fields |= {field: it for field, it in (self._records.get(key, name) or {}).items() if field in lacking}
            if is_scenes(key):
                fields["$scene"] = self._identities.in_scene(entity, type(component))
            self._records.put(key, name, fields)

    def _put_removal(self, key: str, name: str, entity: Entity, kind: type) -> None:
        records = self._records
        if name in BUILT_INS:
            if entity not in self._props.saved or not self._props.waits_for_parent(key, name):
                records.put(key, name, {"$removed": True} if self._props.is_given(entity, name) else None)
        elif (written := self._identities.in_scene(entity, kind)) is not None:
            records.put(key, name, {"$removed": True, "$scene": written})
        elif (records.get(key, name) or {}).get("$scene") is None:
            records.put(key, name, None)
        else:
            records.unloaded.add((key, name))  # The scene has stopped giving it, and may give it again.

    def _fields(self, shelf: ChangeTracker, component: Any, imprint: Any) -> Fields | None:
        if not isinstance(shelf, TransformTracker):
            fields = self._encoder.fields(component)
            return self._paths.noted(component, fields) if shelf.kind is Prop else fields
        numbers = list(TRANSFORM.unpack(imprint))
        # A NaN stops the game. The save that follows keeps the last good place.
        if not (math.isfinite(sum(numbers)) and any(numbers[3:7])):
            return None
        position, rotation, scale = numbers[:3], numbers[3:7], numbers[7:]
        return {"position": {"$dvec3": position}, "rotation": {"$dquat": rotation}, "scale": {"$dvec3": scale}}

    def _prune(self, bare: set[Entity]) -> None:
        """An entity with no registered component stays while it has an absent plugin's, or something points at it."""
        records, keys = self._records, self._identities.keys
        doubtful, stashed = set(), self._world.resource(EntityStash).bundles
        for entity in bare:
            if self._world.alive(entity):
                if not has_plugin_data(records.of.get(keys[entity], ())):
                    doubtful.add(keys[entity])
            elif entity not in stashed:
                self._drop(entity)
            elif not stashed[entity].saved and keys[entity] in records.of:
                records.withdraw(keys[entity])
        if not records.unsaved:
            return
        doubtful = (doubtful | self._identities.mesh_keys) - records.spared
        pending = [*records.of.keys() - doubtful, *records.withdrawn] if doubtful else []
        while pending and doubtful:
            if reached := records.links(pending.pop()) & doubtful:
                doubtful -= reached
                pending += reached
        for key in doubtful:
            if is_spawned(key):
                self._drop(self._identities.entities[key])
            else:
                self._identities.forget_mesh(key)

    def _drop(self, entity: Entity) -> None:
        self._records.forget(self._identities.keys[entity])
        self._identities.unbind(entity)
        self._props.saved.discard(entity)
        self._unshelve_built_ins(entity)
        for shelf in self.registered.values():
            shelf.imprints.pop(entity, None)

    def _unshelve_built_ins(self, entity: Entity) -> None:
        self._touched.discard(entity)
        for shelf in self.built_in.values():
            shelf.components.pop(entity, None)
            shelf.imprints.pop(entity, None)
