"""Entities that have been despawned but may be wanted back: by undo, or by a prop's return to its scene."""

import copy
import dataclasses
from collections import deque
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any, Protocol

import numpy as np

from ecsworld.components import Name, Parent
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.events import Revived
from ecsworld.maths import Vec3
from ecsworld.resources.component_types import ComponentTypes
from ecsworld.resources.kept_fields import KeptFields
from ecsworld.resources.roster import Roster


class ModelParts(Protocol):
    def of(self, prop: Entity) -> list[Entity]: ...

    def node(self, prop: Entity, name: str) -> Entity: ...


@dataclasses.dataclass(slots=True, eq=False)
class Bundle:
    saved: bool
    """Whether its entities stay in the world's file meanwhile."""
    entities: dict[Entity, list[Any]] = dataclasses.field(default_factory=dict)
    """Each with its components, parents first."""
    on_nodes: dict[Entity, tuple[Entity, str]] = dataclasses.field(default_factory=dict)
    """For one whose parent was a node of a model: the prop, and the node's name."""


class Stash:
    """An entity comes back under its own number, so whatever points at it is right again."""

    def __init__(self, world: World, roster: Roster, kept: KeptFields, registry: ComponentTypes) -> None:
        self._world = world
        self._wiring = roster.wiring
        self._kept = kept
        self._registry = registry
        self.bundles: dict[Entity, Bundle] = {}
        self.parts: ModelParts | None = None

    def pack(self, root: Entity, saved: bool) -> Bundle:
        """Copies an entity and its children, which the caller then despawns: hooks may empty the originals."""
        world, bundle, family = self._world, Bundle(saved), [root]
        for member in family:
            family += world.children(member)
        parts = {part: prop for prop in family for part in (self.parts.of(prop) if self.parts else ())}
        wanted = self._worth_packing(family, parts)
        for member in filter(wanted.__contains__, family):
            bundle.entities[member] = list(map(self.copy, self._wiring.components(member)))
            self.bundles[member] = bundle
            if member != root and (parent := world.get(member, Parent).entity) not in wanted:
                name = world.try_get(parent, Name)
                bundle.on_nodes[member] = parts[parent], name.value if name else ""
        return bundle

    def reserve(self, bundle: Bundle) -> Entity:
        """A number for an entity that waits in the world's file."""
        self._world.despawn(entity := self._world.spawn())
        bundle.entities[entity], self.bundles[entity] = [], bundle
        return entity

    def unpack(self, bundle: Bundle) -> None:
        """As on loading, the hooks of a plugin's components run last, and find the whole family in place."""
        world, rows = self._world, bundle.entities
        self.discard(bundle)
        for entity in rows:
            self._wiring.revive(entity)
        for entity, components in rows.items():
            self._add(entity, (each for each in components if _is_engines(each) and type(each) is not Parent))
        for entity, components in rows.items():
            parents = [each for each in components if type(each) is Parent and world.alive(each.entity)]
            self._add(entity, [Parent(self._node(*bundle.on_nodes[entity]))] if entity in bundle.on_nodes else parents)
        for entity, components in rows.items():
            self._add(entity, (each for each in components if not _is_engines(each)))
        world.emit(Revived(tuple(rows)))

    def discard(self, bundle: Bundle) -> None:
        for entity in bundle.entities:
            if self.bundles.get(entity) is bundle:
                del self.bundles[entity]

    def copy(self, value: Any, done: dict[int, Any] | None = None) -> Any:
        """Of a plugin's data. Other objects, such as a resource that a field points at, stay shared."""
        kind, done = type(value), {} if done is None else done
        if id(value) in done:
            return done[id(value)]
        if kind in self._wiring.resources.made or _is_engines(value):
            return value
        if dataclasses.is_dataclass(kind):
            made = done[id(value)] = copy.copy(value)
            for name in (each.name for each in dataclasses.fields(kind) if hasattr(value, each.name)):
                object.__setattr__(made, name, self.copy(getattr(value, name), done))
            self._kept.move(value, made)
        elif isinstance(value, list | deque | dict):
            made = done[id(value)] = copy.copy(value)
            for key in list(made) if isinstance(made, dict) else range(len(made)):
                made[key] = self.copy(made[key], done)
        elif kind is tuple:
            made = tuple(self.copy(item, done) for item in value)
        else:
            made = copy.copy(value) if isinstance(value, set | bytearray | np.ndarray | Vec3) else value
        return made

    def _worth_packing(self, family: list[Entity], parts: Collection[Entity]) -> set[Entity]:
        """Not the parts of models; nor what the family's own hooks will make again, unless it holds saved data."""
        members, registered = set(family), {self._registry[name] for name in self._registry}
        wanted, needed = set(), set()
        for member in reversed(family):
            remade = self._wiring.derived.get(member) in members and member not in needed
            if member not in parts and not (
                remade and registered.isdisjoint(map(type, self._wiring.components(member)))
            ):
                wanted.add(member)
                if (parent := self._world.try_get(member, Parent)) is not None:
                    needed.add(parent.entity)
        return wanted

    def _add(self, entity: Entity, components: Iterable[object]) -> None:
        for component in components:
            if self._world.alive(entity):  # A hook may have despawned it.
                self._world.add(entity, component)

    def _node(self, prop: Entity, name: str) -> Entity:
        """The prop itself, if its model has lost that node."""
        with suppress(EcsworldError):
            if self.parts is not None:
                return self.parts.node(prop, name)
        return prop


def _is_engines(component: object) -> bool:
    return type(component).__module__.startswith("ecsworld.")
