"""The inside of a World, which its App registers things in and reloading rearranges."""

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
    """What an App registers for its World. It is kept apart so that World offers only the public verbs."""

    def __init__(self) -> None:
        self.ownership = Ownership()
        self.resources = Resources(self.ownership)
        self.handlers = Listeners(self.ownership)
        self.add_hooks = Listeners(self.ownership)
        self.remove_hooks = Listeners(self.ownership)
        self.context = f"ecsworld-{next(_context_numbers)}"
        # esper forgets every query on any change. These are forgotten only when one of their types changes.
        self.queries: dict[tuple[type, ...], list[Any]] = {}
        self.queries_using: dict[type, set[tuple[type, ...]]] = {}
        self.kinds: set[type] = set()
        """Every type of component that has been added."""
        self.spawns: list[tuple[str, Entity]] | None = None
        self.deriving: Entity | None = None
        """The entity whose add hook is running, or whose model has just been built."""
        self.derived: dict[Entity, Entity] = {}
        """What was spawned meanwhile, and for which entity. It is spawned again if that one comes back."""
        self.put_off: list[Callable[[], None]] | None = None
        """While this is a list, add hooks go into it instead of running."""
        self.on_replace: Callable[[object, object], None] = lambda old, new: None

    @contextmanager
    def noting_spawns(self) -> Iterator[list[tuple[str, Entity]]]:
        """Lists the entities spawned meanwhile, each with the plugin that spawned it."""
        outer, self.spawns = self.spawns, []
        try:
            yield self.spawns
        finally:
            self.spawns = outer

    @contextmanager
    def adding_together(self) -> Iterator[None]:
        """The hooks of what is added meanwhile run at the end, and so find all of it in place."""
        hooks: list[Callable[[], None]] = []
        self.put_off = hooks
        try:
            yield
        finally:
            self.put_off = None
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
        """Puts each new component in place of an old one. No hook runs: it is the same thing, in a reloaded class."""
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
