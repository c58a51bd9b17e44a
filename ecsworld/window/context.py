"""Creates a window with its own OpenGL 3.3 core context."""

import functools
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import pyglet

from ecsworld.gpu.device import GpuError
from ecsworld.window import cocoa, win32, x11
from ecsworld.window.display import DRIVER_ADVICE, has_display, load_opengl


def open_window(size: tuple[int, int] | None = None) -> Any:
    """With no size the window stays hidden, and only holds the context. Closing it frees all its GL objects."""
    load_opengl()
    on_x11 = sys.platform.startswith("linux") and has_display()
    try:
        screen = pyglet.display.get_display().get_default_screen()
        if on_x11:
            x11.accept_fractional_dpi(screen)
        with _events_queued(), win32.temporary_context() if sys.platform == "win32" else nullcontext():
            window = _new_window(screen, size)
    except Exception as error:  # pyglet's errors here share no base class, and differ by platform.
        raise GpuError(
            f"ecsworld needs OpenGL 3.3, and the graphics driver did not provide it ({error}). {DRIVER_ADVICE}"
        ) from error
    # While a window is dragged on Windows, pyglet flips it between our frames, which would flicker.
    vars(window)["draw"] = lambda dt: None
    if sys.platform == "darwin":
        cocoa.quit_by_closing()
    if sys.platform == "win32":
        win32.honour_vsync(window)
    if on_x11:
        x11.fix_key_names(window)
        if size is not None:
            x11.accept_drops(window)
    return window


@contextmanager
def _events_queued() -> Iterator[None]:
    """pyglet's loop turns the queue off for good, and a later window would then get events before it is made."""
    windows: Any = pyglet.window.Window
    before, windows._enable_event_queue = windows._enable_event_queue, True
    try:
        yield
    finally:
        windows._enable_event_queue = before


def _new_window(screen: Any, size: tuple[int, int] | None) -> Any:
    template: Any = pyglet.gl.Config
    wanted = template(major_version=3, minor_version=3, forward_compatible=True, double_buffer=True)
    config = screen.get_best_config(wanted)
    return pyglet.window.Window(
        *(size or (16, 16)),
        caption="ecsworld",
        resizable=True,
        visible=size is not None,
        file_drops=size is not None,
        screen=screen,
        config=config,
        context=config.create_context(None),
    )


def refresh_rate(window: Any) -> float | None:
    """Of the monitor under the window's top left corner. Virtual monitors and some laptops report none."""
    try:
        x, y = window.get_location()
        under = (s for s in _screens(window.display) if 0 <= x - s.x < s.width and 0 <= y - s.y < s.height)
        return float(next(under, window.screen).get_mode().rate) or None
    except Exception:  # pyglet's errors differ by platform, and where there is no mode it gives None.
        return None


@functools.cache
def _screens(display: Any) -> list[Any]:
    """Cached, since on X11 listing them probes the hardware."""
    return list(display.get_screens())


def set_full_screen(window: Any, on: bool) -> None:
    if sys.platform.startswith("linux"):
        x11.set_full_screen(window, on)
    else:
        window.set_fullscreen(on)
