"""Brings the records up to date with the entities and resources of the running game."""

import math
from typing import Any

from ecsworld import components as public
from ecsworld.components.wander import Stroll
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.resources.component_types import ComponentTypes
from ecsworld.resources.faults import Faults
from ecsworld.resources.saved_resources import SavedResources
from ecsworld.resources.transforms import Transforms
from ecsworld.saves.changes import TRANSFORM, UNKNOWN, Shelf, TransformShelf
from ecsworld.saves.encoding import Encoder
from ecsworld.saves.file import Fields
from ecsworld.saves.hints import saved_fields
from ecsworld.saves.identities import EXISTS, SCENE, UNNAMED, Identities, is_spawned
from ecsworld.saves.model_paths import ModelPaths
from ecsworld.saves.records import WORLD, Records

BUILT_INS: dict[str, type] = {
    kind.__name__: kind
    for kind in (
        *(public.Transform, public.Name, public.Prop, public.Material, public.Animation, public.Light),
        *(public.Body, public.Collider, public.Camera, public.Hotbar, Stroll, public.Parent),
    )
}
"""What a spawned entity is saved with, besides its registered components."""
_NOT_REGISTERED = {*BUILT_INS, EXISTS}
NOBODY = Entity(-1)
"""Holds the resources."""


class Gatherer:
    def __init__(self, world: World, records: Records, identities: Identities, paths: ModelPaths) -> None:
        self._world = world
        self._records = records
        self._identities = identities
        self._paths = paths
        self._encoder = Encoder(identities.refer, world.resource(Faults).advise)
        self._derived: set[Entity] = set()
        self._touched: set[Entity] = set()
        self.built_in = {name: Shelf(kind) for name, kind in BUILT_INS.items()}
        self.built_in["Transform"] = TransformShelf(world.resource(Transforms))
        self.registered: dict[str, Shelf] = {}
        self.resources: dict[str, Shelf] = {}

    def touch(self, world: World, entity: Entity, _: object = None) -> None:
        """Told when a built-in component comes or goes. There are too many of those to query."""
        if entity in self._identities.spawned:
            self._touched.add(entity)

    def follow_registries(self, take_new: bool = False) -> None:
        """Only what restores a class may give it a shelf, or its defaults would be written over its records."""
        for shelves, registry in ((self.registered, ComponentTypes), (self.resources, SavedResources)):
            kinds = {name: self._world.resource(registry)[name] for name in self._world.resource(registry)}
            for name in [name for name, shelf in shelves.items() if kinds.get(name) is not shelf.kind]:
                del shelves[name]
            if take_new:
                shelves.update({name: Shelf(kind) for name, kind in kinds.items() if name not in shelves})

    def let_go(self, plugin: str) -> None:
        """Its records stay as they are now, whatever becomes of its objects."""
        for shelves in (self.registered, self.resources):
            for name in [name for name in shelves if name.rpartition(":")[0] == plugin]:
                del shelves[name]

    def gather(self) -> None:
        world, identities = self._world, self._identities
        self.follow_registries()
        identities.follow_player()
        self._follow_scene()
        holders: set[Entity] = set()
        for shelf in self.registered.values():
            rows: list[tuple[Entity, tuple[object]]] = world.query(shelf.kind)
            shelf.components = {entity: component for entity, (component,) in rows}
            holders.update(shelf.components)
        self._derived &= holders
        for entity in sorted(holders.difference(identities.keys, self._derived)):
            if identities.adopt(entity) is None:
                self._derived.add(entity)
        for shelf in self.resources.values():
            shelf.components = {NOBODY: world.resource(shelf.kind)}
        self._record(self.registered)
        self._record(self.resources)
        self._record_built_ins()
        self._prune(identities.spawned - holders)

    def _follow_scene(self) -> None:
        """A prop's records hold the scene's own values, and any record may hold a renamed prop's key."""
        edited, renamed = self._identities.follow_scene()
        for shelf in (*self.built_in.values(), *self.registered.values(), *self.resources.values()):
            stale = list(shelf.imprints) if renamed else [entity for entity in edited if entity in shelf.imprints]
            shelf.imprints.update(dict.fromkeys(stale, UNKNOWN))

    def _record_built_ins(self) -> None:
        fresh = self._identities.fresh
        # Each round may bring in parents, and theirs.
        while True:
            for entity in (*fresh, *self._touched):
                for shelf in self.built_in.values():
                    if (component := self._world.try_get(entity, shelf.kind)) is None:
                        shelf.components.pop(entity, None)
                    else:
                        shelf.components[entity] = component
            fresh.clear()
            self._touched.clear()
            self._record(self.built_in)
            if not fresh:
                return

    def _record(self, shelves: dict[str, Shelf]) -> None:
        keys = self._identities.keys
        for name, shelf in shelves.items():
            for entity, component, imprint in shelf.changed():
                key = WORLD if entity == NOBODY else keys.get(entity, UNNAMED)
                fields = None if key.startswith(UNNAMED) else self._fields(shelf, component, imprint)
                if fields is not None:
                    if lacking := saved_fields(shelf.kind).keys() - fields.keys():
                        # A field that cannot be saved keeps its last good value.
                        before = self._records.get(key, name) or {}
                        fields |= {field: value for field, value in before.items() if field in lacking}
                    if key.startswith(SCENE):
                        fields["$scene"] = self._identities.in_scene(entity, shelf.kind)
                    self._records.put(key, name, fields)
                shelf.imprints[entity] = imprint
            for entity in shelf.removed():
                # The scene brings back a prop that a plugin has despawned, so its records stay.
                if entity in keys and self._world.alive(entity):
                    written = self._identities.in_scene(entity, shelf.kind) if shelves is self.registered else None
                    kept = written is not None and keys[entity].startswith(SCENE)
                    self._records.put(keys[entity], name, {"$removed": True, "$scene": written} if kept else None)
                del shelf.imprints[entity]

    def _fields(self, shelf: Shelf, component: Any, imprint: Any) -> Fields | None:
        if not isinstance(shelf, TransformShelf):
            fields = self._encoder.fields(component)
            return self._paths.noted(component, fields) if shelf.kind is public.Prop else fields
        numbers = list(TRANSFORM.unpack(imprint))
        # A NaN stops the game. The save that follows keeps the last good place.
        if not (math.isfinite(sum(numbers)) and any(numbers[3:7])):
            return None
        position, rotation, scale = numbers[:3], numbers[3:7], numbers[7:]
        return {"position": {"$dvec3": position}, "rotation": {"$dquat": rotation}, "scale": {"$dvec3": scale}}

    def _prune(self, bare: set[Entity]) -> None:
        """An entity with no registered component stays while it has an absent plugin's, or something points at it."""
        records, keys = self._records, self._identities.keys
        doubtful = set()
        for entity in bare:
            if not self._world.alive(entity):
                self._drop(entity)
            elif records.of.get(keys[entity], {}).keys() <= _NOT_REGISTERED:
                doubtful.add(keys[entity])
        if not records.unsaved:
            return
        doubtful = (doubtful | self._identities.mesh_keys) - records.spared
        pending = list(records.of.keys() - doubtful) if doubtful else []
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
        for shelf in self.built_in.values():
            shelf.components.pop(entity, None)
        for shelf in (*self.built_in.values(), *self.registered.values()):
            shelf.imprints.pop(entity, None)
