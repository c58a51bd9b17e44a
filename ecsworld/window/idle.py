"""Ticks a paused or hidden game with very little CPU."""

from collections.abc import Callable
from dataclasses import astuple
from time import perf_counter, process_time

from ecsworld.controls.analog import PRESS_AT
from ecsworld.controls.modals import Modals
from ecsworld.core.app import App
from ecsworld.core.hud import Hud
from ecsworld.core.input import Devices, Pointer, Typed
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.core.time import Time
from ecsworld.ecs.schedule import Stage

IDLE_INTERVAL = 0.2
"""Seconds between ticks while nothing happens. Changed files are still reloaded."""
BUSY_INTERVAL = 1 / 60
"""Seconds between ticks during input or loading."""
IDLE_CPU_SHARE, LOADING_CPU_SHARE = 0.01, 0.25
"""The fraction of a core spent on redrawing in case something changed: when idle, and while loading."""


class IdleTicker:
    """Each tick reads input and streams. It draws only if the picture is stale, or the CPU share allows."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._drawn_state: object = None
        self._drawn_at = self._draw_cost = 0.0
        self._loading = False

    def tick(self, dt: float, flip: Callable[[], object] | None) -> float:
        """Returns the seconds until the next tick. With no flip, nothing is drawn."""
        app = self._app
        screen, modals = app.resource(Screen), app.world.try_resource(Modals)
        screen.stale |= any(
            not isinstance(event, Pointer | Typed) and event[1] >= PRESS_AT for event in app.resource(Devices).events
        )
        app.run_stages(Stage.INPUT, Stage.INPUT, dt)
        app.run_stages(Stage.TRANSFORM, Stage.UPLOAD, dt)
        loading = bool(app.resource(PendingWork).total)
        if flip is not None and (
            screen.stale
            or self._drawn_state != self._visible_state()
            or (self._loading and not loading)
            or perf_counter() - self._drawn_at > self._draw_cost / (LOADING_CPU_SHARE if loading else IDLE_CPU_SHARE)
        ):
            screen.stale, began = False, process_time()
            app.run_stages(Stage.RENDER_QUEUE, Stage.UI)
            flip()  # A software renderer does much of the work here.
            self._drawn_state, self._drawn_at = self._visible_state(), perf_counter()
            self._draw_cost = max(process_time() - began, IDLE_INTERVAL * IDLE_CPU_SHARE)
        self._loading = loading
        app.resource(Time).frame += 1
        resumed = flip is not None and not app.resource(Time).paused
        return BUSY_INTERVAL if loading or resumed or (modals is not None and modals.repeating) else IDLE_INTERVAL

    def _visible_state(self) -> object:
        screen, hud = self._app.resource(Screen), self._app.resource(Hud)
        texts = [message.text for message in hud.messages]
        return screen.width, screen.height, astuple(self._app.resource(Settings)), texts, self._app.plugins
