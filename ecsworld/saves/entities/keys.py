"""Gives each saved entity a key that lasts from run to run, unlike its id, and encodes references with those keys."""

import base64
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ecsworld.components import Chunk, HorizonTile, Intent, Name, Parent, Player, Primitive, SubChunkMesh
from ecsworld.components.mesh import Mesh, mesh_from_bytes
from ecsworld.components.player import FirstPlayer, FollowsPlayer
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import grown
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, EcsworldError
from ecsworld.maths import Array
from ecsworld.props.api import Props
from ecsworld.props.placement import Placement
from ecsworld.saves.entities.copy_keys import COPY, copy_key, split_copy_key
from ecsworld.saves.entities.records import Records
from ecsworld.saves.entities.scene_keys import EXISTS, SCENE, SceneKeys, as_json, is_scene_key, key_from_table
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.spec import ObjectSpec
from ecsworld.scene_copies.copies import SceneCopies
from ecsworld.serialization.value_types import Fields

MESH = "mesh:"
_MAX_DIGITS = 18
_ROLES: dict[str, type] = {"player": Player, "camera": FollowsPlayer}


def is_spawned_key(key: str) -> bool:
    """Whether the save spawns the entity. The others are spawned by the scene or the game at each start."""
    return key.isascii() and key.isdecimal() and len(key) <= _MAX_DIGITS


class EntityKeys:
    def __init__(self, world: World, records: Records, highest: int, scene_keys: SceneKeys) -> None:
        self._world = world
        self._records = records
        self._plugins = world.resource(PluginRegistry)
        self._stash = world.resource(EntityStash)
        self.scene = world.try_resource(OpenScene) or OpenScene()
        self.copies = world.try_resource(SceneCopies) or SceneCopies(world, OpenScene(), world.resource(Store))
        self.scene_keys = scene_keys
        self.specs: dict[Entity, ObjectSpec] = {}
        """The scene's specs as of the last sync_scene."""
        self.scene_entities: set[Entity] = set()
        """Entities with a scene key. They keep it while they are absent from the scene."""
        self._unresolved: dict[Entity, Fields] = {}
        """Dead entities that stand for references which cannot be resolved now, so that those are saved again."""
        self._reserved: dict[str, Entity] = {}
        """Those of them that spawn_late may bring to life, by key."""
        self._parts: dict[Entity, tuple[Entity, dict[str, Any]]] = {}
        self._meshes: dict[str, Mesh] = {}
        self.mesh_keys = {key for key in records.of if key.startswith(MESH)}
        # If the file's count were too low, a new entity would take an old one's records.
        self.highest = max([highest, *map(int, filter(is_spawned_key, records.of))])
        self.keys: dict[Entity, str] = {}
        self.entities: dict[str, Entity] = {}
        self.spawned: set[Entity] = set()
        self._numbers: Array = np.zeros(1, np.int64)
        """By entity, its key if it is a spawned one, or else 0."""
        self.newly_keyed: list[Entity] = []
        """Entities that have been given a key since the recorder last emptied this list."""
        self.new_copies: list[Entity] = []
        """The same, for the scene's copies."""
        self.fill_roles()
        for entity, spec in self.scene.specs.items():
            if spec.key in scene_keys.at_start:
                self.bind(entity, scene_keys.at_start[spec.key])
        for entity, key in scene_keys.reserve_missing(self._stash).items():
            self.bind(entity, key)

    def fill_roles(self) -> list[str]:
        """Assigns the keys "player" and "camera" if no living entity has them. Returns the keys assigned."""
        given = []
        for key, kind in _ROLES.items():
            if key not in self.entities or not self._world.alive(self.entities[key]):
                for entity in self._candidates(kind)[:1]:
                    self.unbind(self.entities.get(key, entity))
                    self.bind(entity, key)
                    given.append(key)
        return given

    def bind_saved_copies(self) -> list[Entity]:
        """Gives their keys to the living copies that have records in the file. Returns all that have keys."""
        for anchor, group in self.copies.groups.items():
            saved = self.scene_keys.copies.get(self.keys.get(anchor, ""), {})
            for row in np.flatnonzero(np.isin(group.ids, list(saved))).tolist():
                key, entity = saved[group.ids.item(row)], group.entities.item(row)
                if key in self._records.of and key not in self.entities and self._world.alive(entity):
                    self.bind(entity, key)
        return sorted(filter(self._world.alive, self.copies.linked))

    def spec_of(self, entity: Entity) -> ObjectSpec | None:
        """The table that the scene gives an entity, or gives it a copy of."""
        return self.scene.specs.get(entity) if (group := self.copies.owners.get(entity)) is None else group.spec

    def last_played(self, entity: Entity) -> dict[str, Any] | None:
        """That table as it was when the world was saved."""
        return self.scene_keys.then.get(split_copy_key(self.keys[entity])[0])

    def bind(self, entity: Entity, key: str) -> None:
        self.keys[entity], self.entities[key] = key, entity
        if is_spawned_key(key):
            self.spawned.add(entity)
            if entity + 1 >= len(self._numbers):
                self._numbers = grown(self._numbers, 2 * entity + 2)
            self._numbers[entity] = int(key)
        elif key.startswith(COPY):
            self.copies.linked.add(entity)
            self.new_copies.append(entity)
        elif is_scene_key(key):
            self.scene_entities.add(entity)

    def unbind(self, entity: Entity) -> None:
        if entity in self.spawned:
            self.spawned.remove(entity)
            self._numbers[entity] = 0
        self.scene_entities.discard(entity)
        self.copies.linked.discard(entity)
        if (key := self.keys.pop(entity, None)) is not None and self.entities.get(key) == entity:
            del self.entities[key]

    def numbers_of(self, entities: Array) -> Array:
        """The keys of those that the save spawns, and 0 for any other number."""
        return self._numbers.take(entities, mode="clip")

    def sync_roles(self) -> None:
        """Moves a role's key to its successor, since a plugin may despawn the player and spawn another."""
        for key, kind in _ROLES.items():
            if key in self.entities and not self._world.alive(self.entities[key]):
                for entity in [it for it in self._candidates(kind) if not self._is_derived(it)][:1]:
                    self.unbind(self.entities[key])
                    self.bind(entity, key)

    def sync_scene(self, only: Iterable[Entity] | None = None) -> list[Entity]:
        """Catches up with edits to the scene. Returns the entities that are new or edited."""
        specs, known = self.scene.specs, self.specs
        edited = [it for it in (specs if only is None else only) if it in specs and known.get(it) is not specs[it]]
        for entity in edited:
            known[entity] = specs[entity]
            if entity not in self.keys:
                self.bind(entity, self._new_key(specs[entity]))
        for entity in known.keys() - specs.keys() if only is None else ():
            del known[entity]
        return edited

    def scene_table(self, entity: Entity, kind: type) -> Fields | None:
        """The table that the scene file gives this component, if any."""
        spec = self.spec_of(entity)
        for name, table in spec.raw_table.get("components", {}).items() if spec else ():
            with suppress(BadValueError):  # Its plugin is disabled.
                if self._world.resource(ComponentTypes)[name] is kind:
                    written: Fields = as_json(table)
                    return written
        return None

    def key_for(self, entity: Entity) -> str | None:
        """An entity's key, assigned now if it has none. None for an entity that is spawned again at each start."""
        if entity not in self.keys and entity in self.scene.specs:
            self.bind(entity, self._new_key(self.scene.specs[entity]))
        if entity not in self.keys and (group := self.copies.owners.get(entity)) is not None:
            table = self.key_for(group.anchor)
            assert table is not None
            self.bind(entity, copy_key(table, group.id_of(entity)))
        if entity not in self.keys and not self._is_derived(entity):
            self.highest += 1
            self.bind(entity, str(self.highest))
            self.newly_keyed.append(entity)
            self._records.put(self.keys[entity], EXISTS, {})
        return self.keys.get(entity)

    def refer(self, target: Entity | Mesh) -> Fields:
        """Encodes a reference. Its target is saved from now on."""
        if isinstance(target, Mesh):
            if self._records.get(mesh := MESH + target.digest, "Mesh") is None:
                self._records.put(mesh, "Mesh", {"data": target})
                self.mesh_keys.add(mesh)
            return {"$mesh": mesh}
        if target <= 0:  # No entity has such a number, so a field that cannot be None uses it for none.
            return {"$entity": None, "number": target}
        self.note_parts([target])
        entity, place = self._parts.get(target, (target, {}))
        if not self._exists(entity):
            return self._unresolved.get(target, {"$entity": None})
        # A scene's prop is followed through edits and absences only while it has a record.
        if (key := self.key_for(entity)) is not None and is_scene_key(key):
            self._records.put(key, EXISTS, {})
        return {"$entity": key, **place}

    def note_parts(self, entities: Iterable[Entity]) -> None:
        """Remembers which are parts of models, so that a reference can be encoded while their prop is stashed."""
        for entity in entities:
            if entity not in self.keys and (part := self._part_of_prop(entity)) is not None:
                self._parts[entity] = part

    def is_part(self, entity: Entity) -> bool:
        return entity in self._parts or self._part_of_prop(entity) is not None

    def forget_parts(self) -> None:
        self._parts = {entity: part for entity, part in self._parts.items() if self._exists(part[0])}

    def resolve(self, saved: Fields) -> Entity | Mesh:
        """Decodes a reference. An entity that cannot be found is replaced by a dead one."""
        if "$mesh" in saved:
            return self._mesh(saved["$mesh"])
        if type(number := saved.get("number")) is int and number <= 0:
            return Entity(number)
        entity = self.entities.get(saved["$entity"])
        if entity is not None and len(saved) == 1:
            return entity
        with suppress(EcsworldError, IndexError):  # The model has changed, or is missing.
            if entity is not None and "node" in saved:
                return self._world.resource(Props).node(entity, saved["node"])
            if entity is not None and "primitive" in saved:
                return self._world.resource(Props).primitives(entity)[int(saved["primitive"])]
        self._world.despawn(dead := self._world.spawn())
        if len(saved) == 1 and isinstance(key := saved["$entity"], str):
            dead = self._reserve(key, dead)
        self._unresolved[dead] = saved
        return dead

    def spawn_late(self, key: str) -> None:
        """Makes the entity for a key that has waited for a copy. What refers to that key then finds it."""
        if (entity := self._reserved.pop(key, None)) is None:
            entity = self._world.spawn()
        self._world.resource(Store).revive(entity)
        self.bind(entity, key)

    def move_key(self, key: str, entity: Entity) -> None:
        """Gives an entity a key that is not loaded yet. What refers to its placeholder is still saved as that key."""
        if (placeholder := self.entities.get(key)) is not None:
            self.unbind(placeholder)
            self._world.despawn(placeholder)
            self._unresolved[placeholder] = {"$entity": key}
        self.bind(entity, key)

    def forget_mesh(self, key: str) -> None:
        self._records.forget(key)
        self.mesh_keys.discard(key)
        self._meshes.pop(key, None)

    def _reserve(self, key: str, dead: Entity) -> Entity:
        """The entity that a copy, or a saved descendant of one, will be if an edit brings it back."""
        table, number = split_copy_key(key)
        if number >= 0 and (removed := self.scene_keys.removed_copies.get(table)) is not None:
            return removed.reserved.setdefault(number, dead)
        return self._reserved.setdefault(key, dead)

    def _candidates(self, kind: type) -> list[Entity]:
        """The entities that could take a role. Any other player with an Intent is saved whole, as a spawned entity."""
        world = self._world
        rows: Sequence[tuple[Entity, object]] = world.query(kind)
        first = [it for it, _ in rows if world.try_get(it, FirstPlayer) is not None]
        found = first or [it for it, _ in rows if world.try_get(it, Intent) is None]
        return [it for it in found if it not in self.keys]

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
        """Whether the engine or a plugin's setup spawns it at each start."""
        if any(self._world.try_get(entity, kind) is not None for kind in (Chunk, SubChunkMesh, HorizonTile)):
            return True
        # A plugin's setup runs at every start, and would add another.
        return entity in self._plugins.respawned or self.is_part(entity)

    def _part_of_prop(self, entity: Entity) -> tuple[Entity, dict[str, Any]] | None:
        """For a node, a primitive or a model's own light: the prop, and how to find it there."""
        world, prop = self._world, entity
        while (parent := world.try_get(prop, Parent)) is not None:
            prop = parent.entity
            if (placement := world.try_get(prop, Placement)) is None:
                continue
            if world.try_get(entity, Primitive) is not None and entity in placement.primitives:
                return prop, {"primitive": placement.primitives[entity]}
            if entity in placement.nodes.values():
                return prop, {"node": name.value if (name := world.try_get(entity, Name)) else ""}
            if entity in placement.lights:
                return prop, {"light": placement.lights[entity]}
        return None
