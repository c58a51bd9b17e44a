"""Runs the stages of a tick, and keeps the clock."""

import math
from collections import deque
from time import perf_counter

from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.time import STEP, Time
from ecsworld.ecs.ownership import is_built_in, is_user_plugin
from ecsworld.ecs.schedule import Schedule, Stage, SystemEntry
from ecsworld.ecs.timers import DelayedEvent
from ecsworld.ecs.tracebacks import mark_engine_bug
from ecsworld.ecs.world import World
from ecsworld.ecs.world_internals import WorldInternals

MAX_TICK = 0.25
"""Seconds. After a longer stall the game slows down rather than trying to catch up."""
STEPS_SHARE = 0.75
"""The most of a frame's time that is spent on catching up with fixed steps."""
_STEPS_TIMED = 5
_ROUNDING = 1e-6
_TICKS_BETWEEN_SWEEPS = 20
_DATA_ERRORS = ArithmeticError, AttributeError, LookupError, TypeError, ValueError
"""What a wrong value in a component can make a system raise."""


class Ticker:
    def __init__(self, world: World, schedule: Schedule, internals: WorldInternals) -> None:
        self._world = world
        self._schedule = schedule
        self._internals = internals
        self._ownership = internals.ownership
        self._steps_owed = 0.0
        self._step_seconds = deque([0.0] * _STEPS_TIMED, _STEPS_TIMED)
        self.waiting = False
        """While set, no game time passes, as in a pause, but the picture goes on."""
        self.draws = True
        """If not, nothing is meshed, and a tick ends before UPLOAD."""

    def tick(self, dt: float) -> None:
        time = self._world.resource(Time)
        dt = min(dt, MAX_TICK) if time.lockstep else self._affordable(min(dt, MAX_TICK))
        time.span = time.elapsed, time.elapsed + dt * (not (time.paused or self.waiting))
        try:
            self._run(Stage.INPUT, dt)
            runs = not (time.paused or self.waiting)
            time.span = time.elapsed, time.elapsed + dt * runs
            if runs:
                time.elapsed += dt
                self._run_fixed_steps(time, dt)
                self._emit_due_events()
                self._run(Stage.UPDATE, dt)
            self.run_stages(Stage.TRANSFORM, Stage.UI if self.draws else Stage.MESHING, dt)
        finally:
            time.span = time.elapsed, time.elapsed
        time.frame += 1
        if not time.frame % _TICKS_BETWEEN_SWEEPS:
            self._internals.queries.sweep()

    def run_stages(self, first: Stage, last: Stage, dt: float) -> None:
        for stage in self._schedule.order():
            if first <= stage <= last:
                self._run(stage, dt)

    def _affordable(self, dt: float) -> float:
        """Slows game time when steps are slow. Catching up would make each frame longer, and so owe more steps."""
        if dt <= STEP:
            return dt
        # The median, so that one hitch slows nothing.
        seconds = sorted(self._step_seconds)[_STEPS_TIMED // 2]
        return dt if seconds <= STEPS_SHARE * STEP else max(dt * STEPS_SHARE * STEP / seconds, STEP)

    def _emit_due_events(self) -> None:
        for entity, timer in self._internals.timers.due():
            if not self._waits_for_plugin(timer):
                self._world.despawn(entity)
                self._world.emit(timer.event)

    def _waits_for_plugin(self, timer: DelayedEvent) -> bool:
        """An absent plugin's event is kept, as its other data is, unless another plugin handles it."""
        if timer.owner in self._ownership.disabled:
            return True
        is_absent = is_user_plugin(timer.owner) and timer.owner not in self._world.resource(PluginRegistry)
        return is_absent and not self._internals.handlers.of(type(timer.event))

    def _run_fixed_steps(self, time: Time, dt: float) -> None:
        # The simulation stays up to a step ahead, so a frame never shows a state older than its own time.
        self._steps_owed += dt / STEP
        steps = math.ceil(self._steps_owed - _ROUNDING)
        self._steps_owed -= steps
        time.blend = min(1.0 + self._steps_owed, 1.0)
        time.in_fixed_step = True
        try:
            for _ in range(steps):
                start = perf_counter()
                self._run(Stage.FIXED_UPDATE, STEP)
                self._step_seconds.append(perf_counter() - start)
                time.step += 1
        finally:
            time.in_fixed_step = False

    def _run(self, stage: Stage, dt: float) -> None:
        ownership, world = self._ownership, self._world
        outer, disabled = ownership.owner, ownership.disabled
        try:
            systems, start = self._schedule.order()[stage], perf_counter()
            for system in systems:
                if system.removals or system.owner in disabled:  # By an earlier system of this stage.
                    continue
                ownership.owner = system.owner
                try:
                    if system.condition is None or system.condition(world):
                        system.run(world, dt)
                except (Exception, SystemExit) as error:
                    self._fail(system, error)
                end = perf_counter()
                system.seconds += end - start
                start = end
        finally:
            ownership.owner = outer

    def _fail(self, system: SystemEntry, error: Exception | SystemExit) -> None:
        ownership = self._ownership
        built_in = is_built_in(system.owner)
        if built_in and isinstance(error, _DATA_ERRORS) and ownership.on_bad_data(system.name, error):
            return
        try:
            ownership.fail(system.owner, error)
        except Exception as unhandled:
            if built_in:
                mark_engine_bug(unhandled, system.name)
            raise
