"""Independent copies of a block entity, with its children.

A copy waits in the EntityStash under ids of its own, so that a plugin's reload migrates it as it does undo's.
"""

import copy
import dataclasses
from collections.abc import Iterable
from typing import Any

import numpy as np
from pyglm import glm

from ecsworld.components import AtBlock, Parent, Prop, Transform
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.stash import EntityStash, StashedEntities
from ecsworld.ecs.copying import copies_of
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Array, Cell, Quat, Vec3
from ecsworld.serialization.kept_fields import KeptFields
from ecsworld.serialization.type_hints import field_hint, is_engine_class, is_entity_hint, item_hints, key_value_hints


class EntityCopier:
    """Copies a set of entities. A field that refers to one of the set refers to its copy afterwards."""

    def __init__(self, world: World, members: Iterable[Entity]) -> None:
        self._world, self._stash = world, world.resource(EntityStash)
        self._members, self._new_ids = set(members), dict[Entity, Entity]()
        plugins = world.resource(PluginRegistry)
        self._shared = world, *plugins.internals.resources.made.values()
        # The real stash would take the originals' kept fields, and count them as gone.
        self._scratch = EntityStash(world, plugins, KeptFields(), world.resource(ComponentTypes))
        self._scratch.prop_children = self._stash.prop_children

    def capture(self, root: Entity) -> StashedEntities:
        """Stashes a copy of a living entity. The caller must discard it."""
        stashed = self._copy(self._scratch.pack(root, saved=False))
        self._stash.by_entity.update(dict.fromkeys(stashed.entities, stashed))
        return stashed

    def spawn(self, original: StashedEntities, cell: Cell, turn: Array) -> Entity:
        """Spawns a copy of a captured entity, for the block in a cell. turn is the matrix that its blocks went by."""
        stashed = self._copy(original)
        root, components = next(iter(stashed.entities.items()))
        (at,) = (each for each in components if isinstance(each, AtBlock))
        components[components.index(at)] = AtBlock(cell, at.block)
        if (transform := _component(components, Transform)) is not None:
            flat, base = turn * np.array([1, 0, 1]) + np.diag([0, 1, 0]), Vec3(0.5, 0, 0.5)
            transform.position -= Vec3(*at.position) + base
            # A plain root stays as BlockEntities makes it, since hooks place their children in the world's axes.
            if transform.rotation != Quat() or _component(components, Prop) is not None:
                _turn(transform, flat)
            else:
                transform.position = Vec3(*flat @ tuple(transform.position))
                for child in stashed.entities.values():
                    if _component(child, Parent) == Parent(root) and (own := _component(child, Transform)):
                        _turn(own, flat)
            transform.position += Vec3(*cell) + base
        self._stash.unpack(stashed)
        return root

    def _copy(self, original: StashedEntities) -> StashedEntities:
        self._members.update(original.entities)
        new = self._new_id
        return StashedEntities(
            saved=False,
            entities={new(entity): list(map(self._component_copy, row)) for entity, row in original.entities.items()},
            nodes={new(prop): list(map(new, nodes)) for prop, nodes in original.nodes.items()},
            derived={new(entity): new(maker) for entity, maker in original.derived.items()},
        )

    def _new_id(self, entity: Entity) -> Entity:
        if entity in self._members and entity not in self._new_ids:
            self._new_ids[entity] = self._world.spawn()
            self._world.despawn(self._new_ids[entity])
        return self._new_ids.get(entity, entity)

    def _component_copy(self, component: Any) -> Any:
        if is_engine_class(kind := type(component)):
            (made,) = copies_of(component, 1, self._shared)
        elif dataclasses.is_dataclass(kind):
            made = self._scratch.copy(component)
        else:
            made = copy.copy(component)
            getattr(made, "__dict__", {}).update(self._scratch.copy(getattr(component, "__dict__", {})))
        return self._renumbered(made, kind, set())

    def _renumbered(self, value: Any, hint: Any, seen: set[int]) -> Any:
        """The value is a copy, so whatever can be changed in place is."""
        kind = type(value)
        if kind is int:
            return self._new_id(value) if is_entity_hint(hint) else value
        if id(value) in seen or any(value is each for each in self._shared if dataclasses.is_dataclass(kind)):
            return value
        if dataclasses.is_dataclass(kind):
            seen.add(id(value))
            for name in (each.name for each in dataclasses.fields(kind) if hasattr(value, each.name)):
                old = getattr(value, name)
                if (new := self._renumbered(old, field_hint(kind, name), seen)) is not old:
                    object.__setattr__(value, name, new)
        elif kind in (list, tuple, set, frozenset):
            seen.update([id(value)] * (kind is list))
            hints = item_hints(hint, kind, len(value))
            return kind(self._renumbered(item, its, seen) for item, its in zip(value, hints, strict=True))
        elif kind is dict:
            seen.add(id(value))
            keys, values = key_value_hints(hint, kind)
            return {self._renumbered(a, keys, seen): self._renumbered(b, values, seen) for a, b in value.items()}
        return value


def _component(components: list[Any], kind: type) -> Any:
    return next((each for each in components if type(each) is kind), None)


def _turn(transform: Transform, turn: Array) -> None:
    """A mirror would turn a model inside out, so it only faces the mirrored way."""
    transform.position = Vec3(*turn @ tuple(transform.position))
    facing = turn @ np.array(glm.mat3_cast(transform.rotation)) * (round(np.linalg.det(turn)), 1, 1)
    transform.rotation = glm.quat_cast(glm.dmat3(np.ascontiguousarray(facing)))
