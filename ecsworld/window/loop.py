"""Runs frames from pyglet's clock."""

from collections.abc import Callable
from typing import Any

import pyglet

from ecsworld.app import App
from ecsworld.gpu import gl
from ecsworld.render.programs import Programs
from ecsworld.resources.graphics import Graphics
from ecsworld.resources.input import Devices
from ecsworld.resources.screen import Screen
from ecsworld.resources.time import Time
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.loading import paint_loading
from ecsworld.window.events import EventRelay

_IDLE_INTERVAL = 1 / 20
"""Seconds between frames while loading or paused."""


class Loop:
    def __init__(self, window: Any) -> None:
        self._window = window
        self.closed = False
        window.push_handlers(on_close=self._on_close)

    def wait(self, progress: Callable[[], tuple[str, float] | None]) -> None:
        """Shows what progress reports until that is None, or the window is closed."""
        canvas = Canvas(Programs(Graphics()))
        seconds = 0.0

        def frame(dt: float) -> float | None:
            nonlocal seconds
            seconds += dt
            report = progress()
            if report is None:
                return None
            size = self._window.get_framebuffer_size()
            gl.glViewport(0, 0, *size)
            canvas.fit(*size)
            canvas.layer("loading", seconds, lambda: paint_loading(canvas, *report, seconds))
            canvas.flush()
            return _IDLE_INTERVAL

        self._run(frame)

    def play(self, app: App, frames: int | None) -> None:
        """Ticks the app until the window is closed, or for so many frames."""
        screen, time = app.resource(Screen), app.resource(Time)
        screen.in_window = True
        relay = EventRelay(self._window, app.resource(Devices))
        self._window.push_handlers(relay)

        def frame(dt: float) -> float | None:
            if frames is not None and time.frame >= frames:
                return None
            width, height = (max(side, 1) for side in self._window.get_framebuffer_size())
            if (width, height) != (screen.width, screen.height):
                screen.width, screen.height = width, height
                # The pointer is held at the window's old middle until it is captured afresh, below.
                relay.captured = False
                self._window.set_exclusive_mouse(False)
            app.tick(dt)
            if relay.captured != (screen.captures_pointer and not time.paused and not screen.pointer_free):
                relay.captured = not relay.captured
                self._window.set_exclusive_mouse(relay.captured)
            return _IDLE_INTERVAL if time.paused else 0.0

        self._run(frame)

    def _run(self, frame: Callable[[float], float | None]) -> None:
        """frame draws, and returns the seconds to wait before the next, or None to stop."""

        def step(dt: float) -> None:
            self._window.switch_to()
            delay = None if self.closed else frame(dt)
            if delay is None:
                pyglet.app.exit()
            else:
                self._window.flip()
                # Never zero, or the clock would call it again before any event is read.
                pyglet.clock.schedule_once(step, max(delay, 1e-6))

        pyglet.clock.schedule_once(step, 0)
        try:
            pyglet.app.run(None)
        finally:
            pyglet.clock.unschedule(step)

    def _on_close(self) -> bool:
        self.closed = True
        return True  # The context must outlive the app, so the window is closed later.
