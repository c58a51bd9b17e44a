"""The parts of a World that only the engine uses: for registering, reloading and restoring entities."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import esper

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.listeners import Listeners
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.resources import Resources

_context_numbers = itertools.count()


class WorldInternals:
    """Kept apart from World, so that World has only the public API."""

    def __init__(self) -> None:
        self.ownership = Ownership()
        self.resources = Resources(self.ownership)
        self.handlers = Listeners(self.ownership)
        self.add_hooks = Listeners(self.ownership)
        self.remove_hooks = Listeners(self.ownership)
        self.context = f"ecsworld-{next(_context_numbers)}"
        # esper clears every cached query on any change. These are cleared only when one of their types changes.
        self.queries: dict[tuple[type, ...], list[Any]] = {}
        self.queries_using: dict[type, set[tuple[type, ...]]] = {}
        self.kinds: set[type] = set()
        """Every type of component that has been added."""
        self.spawns: list[tuple[str, Entity]] | None = None
        self.deriving: Entity | None = None
        """The entity whose add hook is running, or whose model has just been built."""
        self.derived: dict[Entity, Entity] = {}
        """Entities spawned while deriving was set, each with that entity. Restoring the latter spawns them again."""
        self.deferred_hooks: list[Callable[[], None]] | None = None
        """While this is a list, add hooks go into it instead of running."""
        self.on_replace: Callable[[object, object], None] = lambda old, new: None

    @contextmanager
    def recording_spawns(self) -> Iterator[list[tuple[str, Entity]]]:
        """Lists the entities spawned inside the block, each with the plugin that spawned it."""
        outer, self.spawns = self.spawns, []
        try:
            yield self.spawns
        finally:
            self.spawns = outer

    @contextmanager
    def deferring_hooks(self) -> Iterator[None]:
        """Add hooks run at the end of the block, when all the components are in place."""
        hooks: list[Callable[[], None]] = []
        self.deferred_hooks = hooks
        try:
            yield
        finally:
            self.deferred_hooks = None
        for hook in hooks:
            hook()

    def holders(self, kind: type) -> list[tuple[Entity, object]]:
        esper.switch_world(self.context)
        found: list[Any] = esper.get_component(kind)
        return list(found)

    def components(self, entity: Entity) -> tuple[object, ...]:
        esper.switch_world(self.context)
        return esper.components_for_entity(entity)

    def revive(self, entity: Entity) -> None:
        """Makes a despawned entity exist again, with no components. esper has no call for that."""
        esper.switch_world(self.context)
        esper._entities.setdefault(entity, {})

    def swap(self, changes: Iterable[tuple[Entity, object, object]]) -> None:
        """Replaces components with their instances of reloaded classes. No hook runs."""
        esper.switch_world(self.context)
        for entity, old, new in changes:
            esper.remove_component(entity, type(old))
            esper.add_component(entity, new)
            self.kinds.discard(type(old))
            self.kinds.add(type(new))
        # The caches would keep the old classes, and so their modules, alive.
        self.kinds = {kind for kind in self.kinds if esper.get_component(kind)}
        self.queries.clear()
        self.queries_using.clear()
        esper.clear_cache()

    def close(self) -> None:
        self.resources.close()
        if esper.current_world == self.context:
            esper.switch_world("default")
        if self.context in esper.list_worlds():
            esper.delete_world(self.context)
