"""The keys that entities go by in a save, which outlast their numbers in any one run."""

import base64
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ecsworld.components import Chunk, Controlled, Intent, Name, Parent, Player, Primitive, Prop, SubChunkMesh
from ecsworld.components.mesh import Mesh, mesh_from_bytes
from ecsworld.components.player import FollowsPlayer
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, EcsworldError
from ecsworld.props.api import Props
from ecsworld.props.placements import Placements
from ecsworld.saves.file import Fields
from ecsworld.saves.records import Records
from ecsworld.saves.scene_keys import EXISTS, SCENE, SceneKeys, as_json, is_scenes, key_from_table
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.spec import ObjectSpec

MESH = "mesh:"
_MOST_DIGITS = 18
_ROLES: dict[str, type] = {"player": Player, "camera": FollowsPlayer}


def is_spawned(key: str) -> bool:
    """Whether the save owns the entity. The others are made by the scene or the game at each start."""
    return key.isascii() and key.isdecimal() and len(key) <= _MOST_DIGITS


class Identities:
    def __init__(self, world: World, records: Records, highest: int, scene_keys: SceneKeys) -> None:
        self._world = world
        self._records = records
        self._stash = world.resource(EntityStash)
        self.scene = world.try_resource(OpenScene) or OpenScene()
        self.scene_keys = scene_keys
        self.specs: dict[Entity, ObjectSpec] = {}
        """The scene's, as they were when it was last followed."""
        self.in_scene_once: set[Entity] = set()
        """Those with a scene's key, which they keep while they are absent."""
        self._stand_ins: dict[Entity, Fields] = {}
        """Dead entities, each in place of one that is absent from this run but may be back in the next."""
        self._parts: dict[Entity, tuple[Entity, dict[str, Any]]] = {}
        self._meshes: dict[str, Mesh] = {}
        self.mesh_keys = {key for key in records.of if key.startswith(MESH)}
        # Were the file's count too low, a new entity would take an old one's records.
        self.highest = max([highest, *map(int, filter(is_spawned, records.of))])
        self.keys: dict[Entity, str] = {}
        self.entities: dict[str, Entity] = {}
        self.spawned: set[Entity] = set()
        self.fresh: list[Entity] = []
        """Those given a number since the list was last emptied."""
        self.fill_roles()
        for entity, spec in self.scene.specs.items():
            if spec.key in scene_keys.at_start:
                self.bind(entity, scene_keys.at_start[spec.key])
        for entity, key in scene_keys.reserve_missing(self._stash).items():
            self.bind(entity, key)

    def fill_roles(self) -> list[str]:
        """Gives the keys of the player and the camera, where no living entity has them. Returns those given."""
        given = []
        for key, kind in _ROLES.items():
            if key not in self.entities or not self._world.alive(self.entities[key]):
                for entity in self._candidates(kind)[:1]:
                    self.unbind(self.entities.get(key, entity))
                    self.bind(entity, key)
                    given.append(key)
        return given

    def bind(self, entity: Entity, key: str) -> None:
        self.keys[entity], self.entities[key] = key, entity
        if is_spawned(key):
            self.spawned.add(entity)
        elif is_scenes(key):
            self.in_scene_once.add(entity)

    def unbind(self, entity: Entity) -> None:
        self.spawned.discard(entity)
        self.in_scene_once.discard(entity)
        if (key := self.keys.pop(entity, None)) is not None and self.entities.get(key) == entity:
            del self.entities[key]

    def follow_player(self) -> None:
        """A plugin may despawn the player and spawn another."""
        for key, kind in _ROLES.items():
            if key in self.entities and not self._world.alive(self.entities[key]):
                for entity in [it for it in self._candidates(kind) if not self._is_derived(it)][:1]:
                    self.unbind(self.entities[key])
                    self.bind(entity, key)

    def follow_scene(self, only: Iterable[Entity] | None = None) -> list[Entity]:
        """Takes up edits to the scene. Returns the entities that are new or edited."""
        specs, known = self.scene.specs, self.specs
        edited = [it for it in (specs if only is None else only) if it in specs and known.get(it) is not specs[it]]
        for entity in edited:
            known[entity] = specs[entity]
            if entity not in self.keys:
                self.bind(entity, self._new_key(specs[entity]))
        for entity in known.keys() - specs.keys() if only is None else ():
            del known[entity]
        return edited

    def in_scene(self, entity: Entity, kind: type) -> Fields | None:
        """The table that the scene file gives this component, if any."""
        spec = self.scene.specs.get(entity)
        for name, table in spec.raw_table.get("components", {}).items() if spec else ():
            with suppress(BadValueError):  # Its plugin is disabled.
                if self._world.resource(ComponentTypes)[name] is kind:
                    written: Fields = as_json(table)
                    return written
        return None

    def adopt(self, entity: Entity) -> str | None:
        """Its key, which it is given if need be. None for one that is made afresh at each start."""
        if entity not in self.keys and entity in self.scene.specs:
            self.bind(entity, self._new_key(self.scene.specs[entity]))
        if entity not in self.keys and not self._is_derived(entity):
            self.highest += 1
            self.bind(entity, str(self.highest))
            self.fresh.append(entity)
            self._records.put(self.keys[entity], EXISTS, {})
        return self.keys.get(entity)

    def refer(self, target: Entity | Mesh) -> Fields:
        if isinstance(target, Mesh):
            if self._records.get(mesh := MESH + target.digest, "Mesh") is None:
                self._records.put(mesh, "Mesh", {"data": target})
                self.mesh_keys.add(mesh)
            return {"$mesh": mesh}
        self.note_parts([target])
        entity, place = self._parts.get(target, (target, {}))
        if not self._exists(entity):
            return self._stand_ins.get(target, {"$entity": None})
        # A scene's prop is followed through edits and absences only while it has a record.
        if (key := self.adopt(entity)) is not None and is_scenes(key):
            self._records.put(key, EXISTS, {})
        return {"$entity": key, **place}

    def note_parts(self, entities: Iterable[Entity]) -> None:
        """So that a link to a part of a model can still be written while its prop is in the stash."""
        for entity in entities:
            if entity not in self.keys and (part := self._part_of_prop(entity)) is not None:
                self._parts[entity] = part

    def is_part(self, entity: Entity) -> bool:
        return entity in self._parts or self._part_of_prop(entity) is not None

    def forget_parts(self) -> None:
        self._parts = {entity: part for entity, part in self._parts.items() if self._exists(part[0])}

    def resolve(self, saved: Fields) -> Entity | Mesh:
        if "$mesh" in saved:
            return self._mesh(saved["$mesh"])
        entity = self.entities.get(saved["$entity"])
        if entity is not None and len(saved) == 1:
            return entity
        with suppress(EcsworldError, IndexError):  # The model has changed, or is missing.
            if entity is not None and "node" in saved:
                return self._world.resource(Props).node(entity, saved["node"])
            if entity is not None and "primitive" in saved:
                return self._world.resource(Props).primitives(entity)[int(saved["primitive"])]
        self._world.despawn(dead := self._world.spawn())
        self._stand_ins[dead] = saved
        return dead

    def forget_mesh(self, key: str) -> None:
        self._records.forget(key)
        self.mesh_keys.discard(key)
        self._meshes.pop(key, None)

    def _candidates(self, kind: type) -> list[Entity]:
        """For a role. A player that a script steers is saved as any other entity is."""
        world = self._world
        rows: list[tuple[Entity, tuple[object]]] = world.query(kind)
        scripted = {it for it, _ in world.query(Intent) if world.try_get(it, Controlled) is None}
        return [it for it, _ in rows if it not in self.keys and it not in scripted]

    def _exists(self, entity: Entity) -> bool:
        return self._world.alive(entity) or entity in self._stash.by_entity

    def _new_key(self, spec: ObjectSpec) -> str:
        key = key_from_table(spec)
        if self.scene_keys.by_table and key not in self.entities:
            return key
        self.highest += 1
        return f"{SCENE}{spec.name or ''}#{self.highest}"

    def _mesh(self, key: str) -> Mesh:
        data = (self._records.get(key, "Mesh") or {}).get("data")
        try:
            if data is None:
                raise BadValueError("Its mesh is missing from the file.")
            if not isinstance(data, Mesh) and key not in self._meshes:
                self._meshes[key] = mesh_from_bytes(base64.b64decode(data))
        except (ValueError, TypeError):
            self._records.set_aside((key, "Mesh"))
            raise
        return data if isinstance(data, Mesh) else self._meshes[key]

    def _is_derived(self, entity: Entity) -> bool:
        owned = any(self._world.try_get(entity, kind) is not None for kind in (Chunk, SubChunkMesh))
        # A plugin's setup runs at every start, and would add another.
        again = any(entity in plugin.spawned for plugin in self._world.resource(PluginRegistry).running.values())
        return owned or again or self.is_part(entity)

    def _part_of_prop(self, entity: Entity) -> tuple[Entity, dict[str, Any]] | None:
        """For a node, a primitive or a model's own light: the prop, and how to find it there."""
        world, prop = self._world, entity
        while (parent := world.try_get(prop, Parent)) is not None:
            prop = parent.entity
            placements = world.try_resource(Placements) if world.try_get(prop, Prop) is not None else None
            if placements is None or (placement := placements.of.get(prop)) is None:
                continue
            if world.try_get(entity, Primitive) is not None and entity in placement.primitives:
                return prop, {"primitive": placement.primitives[entity]}
            if entity in placement.nodes.values():
                return prop, {"node": name.value if (name := world.try_get(entity, Name)) else ""}
            if entity in placement.lights:
                return prop, {"light": placement.lights[entity]}
        return None
