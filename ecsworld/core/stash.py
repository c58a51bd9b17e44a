"""Keeps copies of despawned entities, to restore them on undo or when a prop returns to its scene."""

import copy
import dataclasses
from collections import deque
from collections.abc import Collection, Iterable
from typing import Any, Protocol

import numpy as np

from ecsworld.components import Parent
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.events import EntitiesRestored
from ecsworld.core.hook_children import HookChild, HookChildren
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.ecs.entity import Derived, Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.serialization.kept_fields import KeptFields
from ecsworld.serialization.type_hints import entities_in, field_hint, is_engine_class


class PropChildren(Protocol):
    """The entities of a prop's primitives and nodes. The props feature supplies it."""

    def shown(self, prop: Entity) -> list[Entity]: ...

    def nodes(self, prop: Entity) -> list[Entity]: ...

    def give_nodes(self, nodes: dict[Entity, list[Entity]]) -> None: ...


@dataclasses.dataclass(slots=True, eq=False)
class StashedEntities:
    saved: bool
    """Whether its entities stay in the save while they are stashed."""
    entities: dict[Entity, list[Any]] = dataclasses.field(default_factory=dict)
    """Each with its components, parents first."""
    nodes: dict[Entity, list[Entity]] = dataclasses.field(default_factory=dict)
    """By prop, the entities of its model's nodes."""
    derived: dict[Entity, Entity] = dataclasses.field(default_factory=dict)
    """Entities that a hook spawned, stashed only because a field refers to them. Each maps to the hook's entity."""


def with_descendants(world: World, root: Entity) -> tuple[Entity, ...]:
    """An entity and its descendants, parents first."""
    family = [root]
    for member in family:
        family += world.children(member)
    return tuple(family)


class EntityStash:
    """An entity is restored with its old id, so references to it are valid again."""

    def __init__(
        self, world: World, plugins: PluginRegistry, kept: KeptFields, component_types: ComponentTypes
    ) -> None:
        self._world = world
        self._internals = plugins.internals
        self._kept = kept
        self._component_types = component_types
        self.by_entity: dict[Entity, StashedEntities] = {}
        self.hook_children = HookChildren(world, self._internals, component_types, self.copy)
        self.prop_children: PropChildren | None = None

    def pack(self, root: Entity, saved: bool) -> StashedEntities:
        """Copies an entity and its children, which the caller then despawns: hooks may empty the originals."""
        stashed, family = StashedEntities(saved), with_descendants(self._world, root)
        shown: set[Entity] = set()
        if (children := self.prop_children) is not None:
            shown = {part for prop in family for part in children.shown(prop)}
            stashed.nodes = {prop: nodes for prop in family if (nodes := children.nodes(prop))}
        wanted = self._needing_copies([member for member in family if member not in shown], stashed)
        for member in filter(wanted.__contains__, family):
            components = self._internals.components(member)
            stashed.entities[member] = [self.copy(each) for each in components if not isinstance(each, Derived)]
            self.by_entity[member] = stashed
        return stashed

    def reserve(self, stashed: StashedEntities) -> Entity:
        """Allocates an id for a stashed entity whose components are only in the save."""
        self._world.despawn(entity := self._world.spawn())
        stashed.entities[entity], self.by_entity[entity] = [], stashed
        return entity

    def unpack(self, stashed: StashedEntities) -> None:
        """Restores entities. As on loading, the hooks of plugins' components run last, with all else in place."""
        world, rows = self._world, stashed.entities
        self.discard(stashed)
        for entity in rows:
            self._internals.store.revive(entity)
        self._internals.derived.update(stashed.derived)
        if self.prop_children is not None:
            self.prop_children.give_nodes(stashed.nodes)
        with self.hook_children.restoring():
            self._add_components(rows)
        for entity in stashed.derived.keys() - self._referenced_by(rows):
            world.despawn(entity)
        world.emit(EntitiesRestored(tuple(rows)))

    def _add_components(self, rows: dict[Entity, list[Any]]) -> None:
        world = self._world
        # Before any hook looks for the children that it has made.
        for entity, components in rows.items():
            if marks := [each for each in components if type(each) is HookChild]:
                self._add(entity, marks + [it for it in components if type(it) is Parent and world.alive(it.entity)])
        # Children first, so that a model finds its nodes named.
        for entity, components in reversed(rows.items()):
            self._add(entity, (each for each in components if is_engine_class(type(each)) and type(each) is not Parent))
        for entity, components in rows.items():
            self._add(entity, (each for each in components if type(each) is Parent and world.alive(each.entity)))
        with self._internals.deferring_hooks():
            for entity, components in rows.items():
                self._add(entity, (each for each in components if not is_engine_class(type(each))))
        # A hook may have put a fresh one in place of saved data, or made another child and pointed at that.
        for entity, components in rows.items():
            current = [(each, world.try_get(entity, type(each))) for each in components]
            replaced = [each for each, found in current if found is not None and found is not each]
            self._add(entity, [each for each in replaced if self._component_types.any_in([each])])

    def discard(self, stashed: StashedEntities) -> None:
        for entity in stashed.entities:
            if self.by_entity.get(entity) is stashed:
                del self.by_entity[entity]

    def copy(self, value: Any, done: dict[int, Any] | None = None) -> Any:
        """Deep-copies a plugin's data. Other objects, such as a resource that a field refers to, stay shared."""
        kind, done = type(value), {} if done is None else done
        if id(value) in done:
            return done[id(value)]
        if kind in self._internals.resources.made or is_engine_class(kind):
            return value
        if dataclasses.is_dataclass(kind):
            self._kept.of(value)
            made = done[id(value)] = copy.copy(value)
            for name in (each.name for each in dataclasses.fields(kind) if hasattr(value, each.name)):
                object.__setattr__(made, name, self.copy(getattr(value, name), done))
            self._kept.move(value, made)
        elif isinstance(value, list | deque | dict):
            made = done[id(value)] = copy.copy(value)
            for key in list(made) if isinstance(made, dict) else range(len(made)):
                made[key] = self.copy(made[key], done)
        elif isinstance(value, tuple):
            made = tuple.__new__(kind, (self.copy(item, done) for item in value))
            self._kept.move(value, made)
        else:
            made = copy.copy(value) if isinstance(value, set | bytearray | np.ndarray | Vec3) else value
        return made

    def _needing_copies(self, family: list[Entity], stashed: StashedEntities) -> set[Entity]:
        """Leaves out what the family's hooks will spawn again, unless it has saved data or a field refers to it."""
        members, referenced = set(family), self._referenced_by(family)
        wanted: set[Entity] = set()
        needed = {node for nodes in stashed.nodes.values() for node in nodes}
        for member in reversed(family):
            respawned = self._internals.derived.get(member) in members and member not in needed
            if respawned and not self._component_types.any_in(self._internals.components(member)):
                if member not in referenced:
                    continue
                stashed.derived[member] = self._internals.derived[member]
            wanted.add(member)
            if (parent := self._world.try_get(member, Parent)) is not None:
                needed.add(parent.entity)
        return wanted

    def _referenced_by(self, entities: Collection[Entity]) -> set[int]:
        """The ids in those fields of their plugin components that are annotated as Entity."""
        found: set[int] = set()
        for entity in filter(self._world.alive, entities):
            for each in self._internals.components(entity):
                if dataclasses.is_dataclass(kind := type(each)) and not is_engine_class(kind):
                    for field in dataclasses.fields(kind):
                        found.update(entities_in(getattr(each, field.name, None), field_hint(kind, field.name)))
        return found

    def _add(self, entity: Entity, components: Iterable[object]) -> None:
        for component in components:
            # A hook may have despawned it.
            if self._world.alive(entity) and self._world.try_get(entity, type(component)) is not component:
                self._world.add(entity, component)
