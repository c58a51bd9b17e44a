"""Registers systems, components, resources, handlers and plugins, and runs a tick."""

import dataclasses
import inspect
import itertools
import math
from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.ledger import HOST
from ecsworld.ecs.schedule import Schedule, Stage, System, SystemRef, SystemRefs
from ecsworld.ecs.world import Wiring, World
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.events import Closing, PluginAdded, PluginLeaving, Started
from ecsworld.resources.component_types import ComponentTypes
from ecsworld.resources.saved_resources import SavedResources
from ecsworld.resources.time import STEP, Time

T = TypeVar("T")

MAX_TICK = 0.25
"""Seconds. After a longer stall the game slows down rather than trying to catch up."""
_ROUNDING = 1e-6


class App:
    def __init__(self) -> None:
        self._wiring = Wiring()
        self._schedule = Schedule(self._wiring.ledger)
        self._plugins: list[str] = []
        self._started = False
        self._steps_owed = 0.0
        self.world = World(self._wiring)
        self.add_resource(self._wiring.ledger)
        self.add_resource(self._schedule)
        self.add_resource(Time())
        self.add_resource(ComponentTypes(self._wiring.ledger))
        self.add_resource(SavedResources(self._wiring.ledger))

    @property
    def plugins(self) -> tuple[str, ...]:
        return tuple(self._plugins)

    def add_plugin(self, setup: Callable[["App"], object], name: str | None = None) -> None:
        """Runs setup(app). The plugin owns what it registers; if it raises, all of that is taken back."""
        name = name or self._name_for(setup)
        if name == HOST or name in self._plugins:
            raise BadValueError(f"There is already a plugin called {name!r}. Rename one of them.")
        self._plugins.append(name)
        try:
            with self._wiring.ledger.acting_for(name):
                setup(self)
        except BaseException:
            self._revoke(name)
            raise
        if self._started:
            self.world.emit(PluginAdded(name))

    def remove_plugin(self, name: str) -> None:
        """Takes back everything that the plugin registered."""
        if name not in self._plugins:
            raise BadValueError(f"There is no plugin called {name!r}.{did_you_mean(name, self._plugins)}")
        if self._started:
            self.world.emit(PluginLeaving(name))
        self._revoke(name)

    def add_system(
        self,
        system: System,
        stage: Stage = Stage.UPDATE,
        *,
        before: SystemRefs = (),
        after: SystemRefs = (),
        name: str | None = None,
    ) -> None:
        """Runs system(world, dt) on every tick. before and after take systems or their names."""
        _require_arguments(system, "A system", "world", "dt")
        self._schedule.add(system, stage, name, before, after)

    def remove_system(self, system: SystemRef) -> None:
        self._schedule.remove(system)

    def add_component(self, kind: type) -> None:
        """Makes a dataclass known by name, for scene files. Spawning and querying need no registration."""
        if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
            raise BadValueError(f"add_component takes a class marked @dataclass, not {kind!r}.")
        self.resource(ComponentTypes).add(kind)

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

    def provide(self, kind: type[T], factory: Callable[[World], T]) -> None:
        """Like add_resource, but the resource is made on first use, when OpenGL is there."""
        self._wiring.resources.provide(kind, lambda: factory(self.world))

    def resource(self, kind: type[T]) -> T:
        return self.world.resource(kind)

    def on(self, kind: type[T], handler: Callable[[World, T], object] | Callable[[T], object]) -> None:
        """Runs handler(world, event), or handler(event), inside each emit of this type of event."""
        call: Callable[..., object] = handler
        if not _takes_one(call):
            _require_arguments(call, "A handler", "world", "event")
        self._wiring.handlers.add(kind, (lambda _, event: call(event)) if _takes_one(call) else call)

    def on_add(self, kind: type[T], hook: Callable[[World, Entity, T], object]) -> None:
        """Runs hook(world, entity, component) after a component of this type is added."""
        _require_arguments(hook, "A hook", "world", "entity", "component")
        self._wiring.add_hooks.add(kind, hook)

    def on_remove(self, kind: type[T], hook: Callable[[World, Entity, T], object]) -> None:
        """Runs hook(world, entity, component) after one is removed, replaced or despawned."""
        _require_arguments(hook, "A hook", "world", "entity", "component")
        self._wiring.remove_hooks.add(kind, hook)

    def start(self) -> None:
        """Puts the systems in order and emits Started, once. The first tick does this if need be."""
        if not self._started:
            self._schedule.order()
            self._started = True
            self.world.emit(Started())

    def tick(self, dt: float = STEP) -> None:
        """Advances the game by dt seconds and runs every stage."""
        if not dt >= 0:
            raise BadValueError(f"A tick lasts zero or more seconds, not {dt!r}.")
        self.start()
        time = self.resource(Time)
        dt = min(dt, MAX_TICK)
        self._run(Stage.INPUT, dt)
        if not time.paused:
            time.elapsed += dt
            self._run_fixed_steps(time, dt)
            self._run(Stage.UPDATE, dt)
        self.run_stages(Stage.TRANSFORM, Stage.UI, dt)
        time.frame += 1

    def run_stages(self, first: Stage, last: Stage, dt: float = 0.0) -> None:
        """Runs a part of a tick, from first to last inclusive, without advancing the clock."""
        self.start()
        for stage in self._schedule.order():
            if first <= stage <= last:
                self._run(stage, dt)

    def close(self) -> None:
        started, self._started = self._started, False
        try:
            if started:
                self.world.emit(Closing())
        finally:
            try:
                self._wiring.close()
            finally:
                while self._plugins:
                    self._revoke(self._plugins[-1])

    def _revoke(self, name: str) -> None:
        self._plugins.remove(name)
        self._wiring.ledger.revoke(name)

    def _name_for(self, setup: Callable[..., object]) -> str:
        """A module's setup function goes by the module's name, as it would if loaded from its file."""
        name = getattr(setup, "__name__", type(setup).__name__)
        if name not in ("setup", "<lambda>"):
            return name
        name = setup.__module__.rpartition(".")[2]
        return next(free for n in itertools.count(1) if (free := f"{name}_{n}" if n > 1 else name) not in self._plugins)

    def _run_fixed_steps(self, time: Time, dt: float) -> None:
        # The simulation stays up to a step ahead, so a frame never shows a state older than its own time.
        self._steps_owed += dt / STEP
        steps = math.ceil(self._steps_owed - _ROUNDING)
        self._steps_owed -= steps
        time.blend = min(1.0 + self._steps_owed, 1.0)
        time.in_fixed_step = True
        try:
            for _ in range(steps):
                self._run(Stage.FIXED_UPDATE, STEP)
                time.step += 1
        finally:
            time.in_fixed_step = False

    def _run(self, stage: Stage, dt: float) -> None:
        for system in self._schedule.order()[stage]:
            if system.removals:  # By an earlier system of this stage.
                continue
            began = perf_counter()
            system.run(self.world, dt)
            system.seconds += perf_counter() - began


def _require_arguments(function: Callable[..., Any], what: str, *names: str) -> None:
    """Said now, the mistake is traced to the plugin's line. At the first call it would not be."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return
    try:
        signature.bind(*names)
    except TypeError:
        given = f"{getattr(function, '__name__', function)}({', '.join(signature.parameters)})"
        raise BadValueError(f"{what} takes ({', '.join(names)}), which {given} does not.") from None


def _takes_one(handler: Callable[..., Any]) -> bool:
    try:
        signature = inspect.signature(handler)
    except ValueError:
        return True  # A built-in such as print.
    required = [p for p in signature.parameters.values() if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
    return len(required) == 1
