"""The App, with which plugins register systems, components, resources, handlers and other plugins."""

import dataclasses
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.events import Closed, Closing, RegisteredLate
from ecsworld.core.plugin_entry import PluginEntry, folder_of, plugin_name, requirements_of
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.saved_resources import SavedResources
from ecsworld.core.ticker import Ticker
from ecsworld.core.time import STEP, Time
from ecsworld.ecs.bulk import Bulk
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.ownership import HOST, is_user_plugin
from ecsworld.ecs.schedule import Condition, Schedule, Stage, System, SystemRef, SystemRefs
from ecsworld.ecs.signatures import require_arguments, takes_one
from ecsworld.ecs.world import World
from ecsworld.ecs.world_internals import WorldInternals
from ecsworld.errors import BadValueError

T = TypeVar("T")


class App:
    def __init__(self) -> None:
        self._internals = WorldInternals()
        self._schedule = Schedule(self._internals.ownership)
        self.world: World = World(self._internals)
        self._registry = PluginRegistry(self._internals, self.world)
        self._ticker = Ticker(self.world, self._schedule, self._internals)
        time, store = Time(), self._internals.store
        self._internals.timers.now = lambda: time.elapsed
        for resource in (self._internals.ownership, store, self._registry, self._schedule, self._ticker, time):
            self.add_resource(resource)
        self.add_resource(Bulk(self.world, self._internals))
        self.add_resource(ComponentTypes(self._internals.ownership))
        self.add_resource(SavedResources(self._internals.ownership))

    @property
    def plugins(self) -> tuple[str, ...]:
        return tuple(self._registry)

    def add_plugin(self, setup: Callable[["App"], object], name: str | None = None) -> None:
        """Runs setup(app). The plugin owns what it registers; if it raises, all of that is undone."""
        require_arguments(setup, "A plugin's setup", "app")
        owner = self._internals.ownership.owner
        name = name or plugin_name(setup, self._registry)
        parent = owner if is_user_plugin(owner) else HOST
        self._registry.add(PluginEntry(name, partial(setup, self), requirements_of(setup), parent, folder_of(setup)))
        if not self._registry.depth:
            self._registry.announce()

    def remove_plugin(self, name: str) -> None:
        """Undoes everything that the plugin registered, and removes the plugins that require it too."""
        self._registry.remove(name)

    def replace_plugin(self, name: str, setup: Callable[["App"], object]) -> None:
        """Removes a plugin and runs setup(app) to do its work.

        The plugins that require it stay. Built-in ones go too if it has resources, since they depend on those.
        """
        require_arguments(setup, "A plugin's setup", "app")
        self._registry.remove(name, replaced=True)
        setup(self)

    def add_system(
        self,
        system: System,
        stage: Stage = Stage.UPDATE,
        *,
        before: SystemRefs = (),
        after: SystemRefs = (),
        name: str | None = None,
        run_if: Condition | None = None,
    ) -> None:
        """Runs system(world, dt) on each tick, if run_if(world) is true. before and after take systems or names."""
        require_arguments(system, "A system", "world", "dt")
        if run_if is not None:
            require_arguments(run_if, "A run condition", "world")
        self._schedule.add(system, stage, name, before, after, run_if)

    def remove_system(self, system: SystemRef) -> None:
        self._schedule.remove(system)

    def replace_system(self, old: SystemRef, new: System) -> None:
        """Runs new in old's place and under its name, so that all that is ordered around it stays in order."""
        require_arguments(new, "A system", "world", "dt")
        self._schedule.replace(old, new)

    def add_component(self, kind: type) -> None:
        """Makes a dataclass known by name, for scene files. Spawning and querying need no registration."""
        if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
            raise BadValueError(f"add_component takes a class marked @dataclass, not {kind!r}.")
        self.resource(ComponentTypes).add(kind)
        self._emit_if_late()

    def add_resource(self, resource: object, *, saved: bool = False) -> None:
        """Shares an object by its type. Its close method, if it has one, runs when the app closes.

        With saved, it is a dataclass whose fields are kept with the world.
        """
        if isinstance(resource, type):
            name = resource.__name__
            raise BadValueError(f"A resource is an instance: write {name}(...), not {name}.")
        if saved:
            self.resource(SavedResources).add(type(resource))
        self.provide(type(resource), lambda _: resource)
        self.resource(type(resource))
        if saved:
            self._emit_if_late()

    def provide(self, kind: type[T], factory: Callable[[World], T]) -> None:
        """Like add_resource, but the resource is made on first use, when OpenGL is there."""
        self._internals.resources.provide(kind, lambda: factory(self.world))

    def resource(self, kind: type[T]) -> T:
        return self.world.resource(kind)

    def on(self, kind: type[T], handler: Callable[[World, T], object] | Callable[[T], object]) -> None:
        """Runs handler(world, event), or handler(event), inside each emit of this type of event."""
        call: Callable[..., object] = handler
        if not isinstance(kind, type):
            raise BadValueError(f"on takes the class of an event and then a handler, not {kind!r}.")
        require_arguments(call, "A handler", *(("event",) if takes_one(call) else ("world", "event")))
        self._internals.handlers.add(kind, (lambda _, event: call(event)) if takes_one(call) else call)

    def on_add(self, kind: type[T], hook: Callable[[World, Entity, T], object]) -> None:
        """Runs hook(world, entity, component) after a component of this type is added."""
        require_arguments(hook, "A hook", "world", "entity", "component")
        self._internals.add_hooks.add(kind, hook)

    def on_remove(self, kind: type[T], hook: Callable[[World, Entity, T], object]) -> None:
        """Runs hook(world, entity, component) after one is removed, replaced or despawned."""
        require_arguments(hook, "A hook", "world", "entity", "component")
        self._internals.remove_hooks.add(kind, hook)

    def start(self) -> None:
        """Puts the systems in order and emits Started, once. The first tick does this if need be."""
        self._schedule.order()
        if self._registry.restore_due:
            self._registry.restore()
            self._registry.announce()
        if not self._registry.started:
            self._registry.start()

    def tick(self, dt: float = STEP) -> None:
        """Advances the game by dt seconds and runs every stage."""
        if not dt >= 0:
            raise BadValueError(f"A tick lasts zero or more seconds, not {dt!r}.")
        self.start()
        self._ticker.tick(dt)

    def run_stages(self, first: Stage, last: Stage, dt: float = 0.0) -> None:
        """Runs a part of a tick, from first to last inclusive, without advancing the clock."""
        self.start()
        self._ticker.run_stages(first, last, dt)

    def close(self) -> None:
        started, self._registry.started = self._registry.started, False
        # Last first, and each even if an earlier one raises.
        with ExitStack() as steps:
            steps.callback(self._registry.clear)
            steps.callback(self._internals.close)
            if started:
                steps.callback(self.world.emit, Closed())
                self.world.emit(Closing())

    def _emit_if_late(self) -> None:
        if self._registry.started and not self._registry.depth:
            self.world.emit(RegisteredLate())
