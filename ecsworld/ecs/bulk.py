"""Spawns, adds to, removes from and despawns many entities in one pass each."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from ecsworld.ecs.entity import Entity, RemovedLast
from ecsworld.ecs.world_internals import HookRun, WorldInternals

_MANY_OBJECTS = 50_000
_NOTHING: dict[type, Any] = {}


@contextmanager
def collector_paused() -> Iterator[None]:
    """The cycle collector would walk the growing heap again and again: 40% more time for a million entities."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            if gc.get_count()[0] > _MANY_OBJECTS:
                gc.collect(1)  # One walk makes them old. Left alone, a second would come in some later frame.
            gc.enable()


def removal_order(kinds: Iterable[type]) -> list[type]:
    """How a despawn takes an entity's components: the newest first, but each RemovedLast after the others."""
    return sorted(kinds, key=lambda kind: not issubclass(kind, RemovedLast))[::-1]


class Bulk:
    """Only the engine uses it, so it checks nothing. It holds no state of its own."""

    def __init__(self, world: object, internals: WorldInternals) -> None:
        self._world, self._internals = world, internals
        self._store, self._components = internals.store, internals.store.components

    def spawn(self, count: int) -> list[Entity]:
        """New entities with no components."""
        entities = self._store.create_many(count, (), {})
        self.note_spawned(entities)
        return entities

    def add(self, entities: list[Entity], components: Sequence[object]) -> None:
        """Gives each entity its component, of one class that none of them has. No add hook runs yet."""
        if entities:
            self._store.put_many(entities, components)
            self._run_swap_hooks(entities, type(components[0]))

    def remove(self, entities: Iterable[Entity], kind: type) -> None:
        """Takes a component off those that have it. The hooks run once all have lost it."""
        if not (holders := self._store.having(kind, entities)):
            return
        removed = self._store.take_many(holders, kind)
        self._run_swap_hooks(holders, kind)
        for hook in self._internals.bulk_remove_hooks.of(kind):
            hook(self._world, holders, removed)
        for hook in self._internals.remove_hooks.of(kind):
            for entity, component in zip(holders, removed, strict=True):
                self._call(hook, entity, component)

    def despawn(self, entities: Iterable[Entity]) -> None:
        """Each generation goes before its parents, and one class of component at a time."""
        despawning, generations = self._internals.despawning, self._generations(entities)
        for generation in generations:
            despawning.update(generation)
        with self._internals.holding_errors():
            try:
                for generation in reversed(generations):
                    # A hook may add components, so look again after each round.
                    while groups := self._by_classes(generation):
                        for kinds, group in groups.items():
                            for kind in removal_order(kinds):
                                self.remove(group, kind)
                    self._store.delete_many(generation)
                    for entity in self._internals.derived.keys() & generation:
                        del self._internals.derived[entity]
            finally:
                for generation in generations:
                    despawning.difference_update(generation)

    def note_spawned(self, entities: list[Entity]) -> None:
        internals = self._internals
        if internals.spawns is not None:
            internals.spawns += [(internals.ownership.owner, entity) for entity in entities]
        if internals.deriving is not None:
            internals.derived.update(dict.fromkeys(entities, internals.deriving))

    def run_add_hooks(self, entities: Sequence[Entity], added: Mapping[type, Sequence[object]]) -> None:
        """added has, by class, the component that each entity was given. The bulk hooks run first."""
        internals = self._internals
        if internals.deferred_hooks is not None:
            internals.deferred_hooks.append(partial(self.run_add_hooks, entities, added))
            return
        held = self._components
        for kind, components in added.items():
            for hook in internals.bulk_add_hooks.of(kind):
                # An earlier hook may have despawned an entity or replaced its component.
                pairs = zip(entities, components, strict=True)
                if holders := [entity for entity, it in pairs if held.get(entity, _NOTHING).get(kind) is it]:
                    hook(self._world, holders)
        if hooked := [components for kind, components in added.items() if internals.add_hooks.of(kind)]:
            for entity, *components in zip(entities, *hooked, strict=True):
                for component in components:
                    self._run_single_add_hooks(entity, component)

    def run_add_hooks_of(self, entity: Entity, component: object) -> None:
        """run_add_hooks for one component."""
        internals, kind = self._internals, type(component)
        if internals.deferred_hooks is not None:
            internals.deferred_hooks.append(partial(self.run_add_hooks_of, entity, component))
            return
        for hook in internals.bulk_add_hooks.of(kind):
            if self._components.get(entity, _NOTHING).get(kind) is component:
                hook(self._world, [entity])
        self._run_single_add_hooks(entity, component)

    def _run_single_add_hooks(self, entity: Entity, component: object) -> None:
        internals, kind = self._internals, type(component)
        if not (hooks := internals.add_hooks.of(kind)):
            return
        outer = internals.deriving, internals.hook_run
        internals.deriving, internals.hook_run = entity, HookRun(entity, kind)
        try:
            for hook in hooks:
                if self._components.get(entity, _NOTHING).get(kind) is component:
                    self._call(hook, entity, component)
        finally:
            internals.deriving, internals.hook_run = outer

    def _call(self, hook: Callable[..., object], entity: Entity, component: object) -> None:
        # What the hook itself calls raises as usual.
        errors, self._internals.held_errors = self._internals.held_errors, None
        try:
            hook(self._world, entity, component)
        except Exception as error:
            if errors is None:
                raise
            errors[:] = errors or [error]
        finally:
            self._internals.held_errors = errors

    def _run_swap_hooks(self, entities: list[Entity], kind: type) -> None:
        for hook in self._internals.swap_hooks.of(kind):
            hook(self._world, entities)

    def _generations(self, entities: Iterable[Entity]) -> list[list[Entity]]:
        """Those of the entities that descend from no other, then their children, and so on."""
        children, despawning = self._store.children, self._internals.despawning
        generation = [entity for entity in dict.fromkeys(entities) if entity in self._components]
        generations, seen = list[list[Entity]](), set[Entity]()
        descendants = [child for entity in generation if entity in children for child in children[entity]]
        for entity in descendants:
            if entity not in seen:
                seen.add(entity)
                descendants += children.get(entity, ())
        generation = [entity for entity in generation if entity not in seen]
        while generation := [entity for entity in generation if entity not in despawning]:
            generations.append(generation)
            generation = [child for entity in generation if entity in children for child in children[entity]]
        return generations

    def _by_classes(self, entities: list[Entity]) -> dict[tuple[type, ...], list[Entity]]:
        groups, components = defaultdict(list), self._components
        for entity in entities:
            if held := components[entity]:
                groups[tuple(held)].append(entity)
        return groups
