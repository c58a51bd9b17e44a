"""The parts of a World that only the engine uses: for registering, reloading and restoring entities."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.listeners import Listeners
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.queries import Queries
from ecsworld.ecs.resources import Resources
from ecsworld.ecs.store import Store
from ecsworld.ecs.timers import Timers


@dataclass(slots=True)
class HookRun:
    """The add hooks of one component, while they run."""

    entity: Entity
    kind: type
    counts: dict[str, int] = field(default_factory=dict)
    """By the classes given, the number of the last child spawned."""
    children: dict[Entity, dict[str, Entity]] = field(default_factory=dict)
    """By parent and slot, the children that were there already."""


class WorldInternals:
    """Kept apart from World, so that World has only the public API."""

    def __init__(self) -> None:
        self.ownership = Ownership()
        self.resources = Resources(self.ownership)
        self.handlers = Listeners(self.ownership)
        self.add_hooks = Listeners(self.ownership)
        self.remove_hooks = Listeners(self.ownership)
        self.bulk_add_hooks = Listeners(self.ownership)
        """Run with a list of the entities that have gained a component, before its other hooks."""
        self.bulk_remove_hooks = Listeners(self.ownership)
        """The same for a loss, with a list of the components too."""
        self.swap_hooks = Listeners(self.ownership)
        """Run with the entities that have gained or lost a component. A spawn runs none, so they cost it nothing."""
        self.store = Store()
        self.queries = Queries(self.store)
        self.timers = Timers(self.store)
        self.despawning: set[Entity] = set()
        self.spawns: list[tuple[str, Entity]] | None = None
        self.deriving: Entity | None = None
        """The entity whose add hook is running, or whose model has just been built."""
        self.derived: dict[Entity, Entity] = {}
        """Entities spawned while deriving was set, each with that entity. Restoring the latter spawns them again."""
        self.hook_run: HookRun | None = None
        self.spawn_in_hook: Callable[[HookRun, Sequence[object]], object] = lambda run, components: None
        """Returns an entity to use in place of a new one, or a component to add to the new one, or None."""
        self.held_errors: list[Exception] | None = None
        """While this is a list, the first error from a hook goes into it, and the other hooks still run."""
        self.deferred_hooks: list[Callable[[], None]] | None = None
        """While this is a list, add hooks go into it instead of running."""
        self.on_replace: Callable[[object, object], None] = lambda old, new: None

    def has_add_hooks(self, kind: type) -> bool:
        return bool(self.add_hooks.of(kind) or self.bulk_add_hooks.of(kind))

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

    @contextmanager
    def holding_errors(self) -> Iterator[None]:
        """For a batch, which one entity's hook must not leave half done. The first error is raised at the end."""
        if self.held_errors is not None:
            yield
            return
        errors = self.held_errors = list[Exception]()
        try:
            yield
        finally:
            self.held_errors = None
        if errors:
            raise errors[0]

    def components(self, entity: Entity) -> tuple[object, ...]:
        return tuple(self.store.components[entity].values())

    def swap(self, changes: Iterable[tuple[Entity, object, object]]) -> None:
        """Replaces components with their instances of reloaded classes. No hook runs."""
        self.queries.clear()  # They would keep the old classes, and so their modules, alive.
        for entity, old, new in changes:
            self.store.take(entity, type(old))
            self.store.put(entity, new)
        self.store.forget_unused_classes()

    def close(self) -> None:
        self.resources.close()
        self.queries.clear()
        self.store.delete_context()
