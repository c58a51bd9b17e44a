"""The main loop: runs frames from pyglet's clock."""

import sys
from collections.abc import Callable
from functools import cache, partial
from time import perf_counter
from typing import Any

import pyglet

from ecsworld.core.app import App
from ecsworld.core.file_watcher import FileWatcher
from ecsworld.core.input import Devices, Input
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.core.time import STEP, Time
from ecsworld.gpu import gl
from ecsworld.render.graphics import Graphics
from ecsworld.render.precompiling import precompile
from ecsworld.render.programs import Programs, create_canvas
from ecsworld.ui.canvas import Canvas
from ecsworld.window import cocoa
from ecsworld.window.context import refresh_rate, set_full_screen
from ecsworld.window.events import EventRelay
from ecsworld.window.gamepads import Gamepads
from ecsworld.window.idle import BUSY_INTERVAL, IdleTicker
from ecsworld.window.loading_screen import paint_loading
from ecsworld.window.signals import StopRequest

_LOADING_INTERVAL = 1 / 20
_WAKE_EVENTS = (
    *("on_key_press", "on_key_release", "on_text", "on_file_drop", "on_mouse_scroll"),
    *("on_mouse_press", "on_mouse_release", "on_mouse_motion", "on_mouse_drag"),
)


class MainLoop:
    """One window can play one app after another."""

    def __init__(self, window: Any, stop: StopRequest | None = None) -> None:
        self._window, self._stop = window, StopRequest() if stop is None else stop
        self._close_requested = self._hidden = self._exposed = self._idle = self._full_screen = False
        self._moved = False
        self._vsync: bool = window.vsync
        self._began = self._due = 0.0
        self._frame: Callable[[float], float | None] = lambda dt: None
        self._may_close: Callable[[], bool] = lambda: True
        self._error: BaseException | None = None
        self._gamepads = Gamepads(window, self._wake)
        window.push_handlers(
            on_close=self._on_close,
            on_hide=lambda: setattr(self, "_hidden", True),
            on_move=lambda *_: setattr(self, "_moved", True),
            on_show=self._on_show,
            on_expose=self._on_expose,
            on_resize=self._on_expose,
        )

    @property
    def closed(self) -> bool:
        """Whether the close button or a signal has asked to stop."""
        return self._close_requested or bool(self._stop)

    def show_progress(self, progress: Callable[[], tuple[str, float] | None]) -> None:
        """Shows the loading screen until progress returns None, or the window is closed."""
        canvas = create_canvas(Programs(Graphics(), FileWatcher()))
        seconds = 0.0

        def frame(dt: float) -> float | None:
            nonlocal seconds
            seconds += dt
            report = progress()
            if report is None:
                return None
            self._draw_loading(canvas, report, seconds)
            return _LOADING_INTERVAL

        self._run(frame)

    def _draw_loading(self, canvas: Canvas, report: tuple[str, float], seconds: float) -> None:
        size = self._window.get_framebuffer_size()
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        gl.glViewport(0, 0, *size)
        canvas.resize(*size)
        canvas.layer("loading", seconds, lambda: paint_loading(canvas, *report, seconds))
        canvas.flush()
        self._window.flip()

    def _draw_while_starting(self, app: App) -> None:
        """The first tick places the scene's copies, which may take seconds."""
        from ecsworld.scene_copies.scheduling import CopyScheduler  # It is too slow to import before the window.

        canvas = cache(lambda: create_canvas(Programs(Graphics(), FileWatcher())))
        if (copies := app.world.try_resource(CopyScheduler)) is not None:
            copies.draw_loading = lambda text: self._draw_loading(canvas(), (text, 1.0), perf_counter())

    def play(self, app: App, frames: int | None, may_close: Callable[[], bool] = lambda: True) -> None:
        """Ticks the app until the window is closed or Screen.closing is set, or for `frames` frames."""
        screen, time, settings = app.resource(Screen), app.resource(Time), app.resource(Settings)
        screen.in_window = self._moved = True
        programs, compiled_for = app.world.try_resource(Programs), settings.quality
        if programs is not None:
            programs.land_shadows = settings.horizon > 0  # Until the first frame knows.
            reports = (("Compiling shaders", done) for done in precompile(programs, compiled_for, settings.horizon > 0))
            self.show_progress(partial(next, reports, None))
        self._draw_while_starting(app)
        relay, idle = EventRelay(self._window, app.resource(Devices)), IdleTicker(app)

        def frame(dt: float) -> float | None:
            nonlocal compiled_for
            if screen.closing or (frames is not None and time.frame >= frames):
                return None
            relay.tick(dt)
            self._apply_settings(settings, relay)
            if programs is not None and compiled_for != settings.quality:
                compiled_for = settings.quality
                list(precompile(programs, compiled_for, settings.horizon > 0))
            if self._moved:
                self._moved, screen.refresh_rate = False, refresh_rate(self._window) or screen.refresh_rate
            width, height = (max(side, 1) for side in self._window.get_framebuffer_size())
            if (width, height) != (screen.width, screen.height):
                screen.width, screen.height = width, height
                # A captured pointer stays at the window's old centre, so release it. It is captured again below.
                relay.capture(False)
            was_idle, self._idle = self._idle, time.paused or self._hidden
            if self._idle:
                screen.stale, self._exposed = screen.stale or self._exposed or not was_idle, False
                delay = idle.tick(dt, None if self._hidden else self._window.flip)
            else:
                app.tick(min(dt, STEP) if was_idle else dt)
                self._window.flip()
                delay = 1 / settings.frame_cap if settings.frame_cap else 0.0
            actions = app.world.try_resource(Input)
            relay.capture(actions is not None and actions.capture and not self._hidden)
            return 0.0 if screen.closing else delay

        with self._gamepads.feeding(app.resource(Devices), settings):
            self._window.push_handlers(relay)
            self._window.push_handlers(**dict.fromkeys(_WAKE_EVENTS, self._wake))
            self._may_close = may_close
            try:
                self._run(frame)
            finally:
                self._idle, self._may_close = False, lambda: True
                relay.capture(False)
                self._window.pop_handlers()
                self._window.pop_handlers()

    def _apply_settings(self, settings: Settings, relay: EventRelay) -> None:
        if self._vsync != settings.vsync:
            self._vsync = settings.vsync
            self._window.set_vsync(settings.vsync)
        if self._full_screen != settings.full_screen:
            self._full_screen = settings.full_screen
            relay.expect_refocus()
            # On macOS the window is recreated, and would lose the captured pointer.
            relay.capture(False)
            set_full_screen(self._window, settings.full_screen)

    def _run(self, frame: Callable[[float], float | None]) -> None:
        """frame returns the seconds until the next frame, counted from its own start, or None to stop."""
        self._frame, self._began = frame, perf_counter()
        self._schedule(self._began)
        try:
            pyglet.app.run(None)
        finally:
            self._stop.in_frame = False
            pyglet.clock.unschedule(self._step)
        error, self._error = self._error, None
        if error is not None:
            raise error

    def _step(self, _: float) -> None:
        now = perf_counter()
        # pyglet counts a delay from its own last tick, so it may call early.
        if now < self._due and not self.closed:
            self._schedule(self._due)
            return
        dt, self._began = now - self._began, now
        self._window.switch_to()
        self._stop.in_frame = True
        try:
            delay = None if self.closed else self._frame(dt)
        except BaseException as error:
            # On macOS and Windows this may be a callback from C, which would swallow it and leave the game frozen.
            delay, self._error = None, error
        self._stop.in_frame = False
        if delay is None:
            pyglet.app.exit()
        else:
            # Counting from when it was due keeps a frame cap exact, though every wait runs a little over.
            self._schedule(max(self._due, now - delay / 2) + delay)

    def _schedule(self, due: float) -> None:
        self._due = due
        pyglet.clock.unschedule(self._step)
        # Never zero, or the clock would call it again before any event is read.
        delay = max(due - perf_counter(), 1e-6)
        pyglet.clock.schedule_once(self._step, delay)
        if sys.platform == "darwin":
            cocoa.sleep_for(delay)

    def _wake(self, *_: object) -> None:
        if self._idle and self._due > self._began + BUSY_INTERVAL:
            self._schedule(self._began + BUSY_INTERVAL)

    def _on_show(self) -> None:
        self._hidden = False
        self._on_expose()

    def _on_expose(self, *_: object) -> None:
        self._exposed = True
        self._wake()

    def _on_close(self) -> bool:
        self._close_requested = self._close_requested or self._may_close()
        self._wake()
        return True  # The context must outlive the app, so the window is closed later.
