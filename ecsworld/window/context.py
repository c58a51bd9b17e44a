"""A window with an OpenGL 3.3 core context of its own."""

import sys
from typing import Any

import pyglet

from ecsworld.gpu.device import GpuError
from ecsworld.window import cocoa, x11
from ecsworld.window.display import DRIVER_ADVICE, has_display, load_opengl


def open_window(size: tuple[int, int] | None = None) -> Any:
    """With no size the window stays hidden, and only holds the context. Closing it frees all that was drawn with."""
    load_opengl()
    on_x11 = sys.platform.startswith("linux") and has_display()
    try:
        screen = pyglet.display.get_display().get_default_screen()
        if on_x11:
            x11.accept_fractional_dpi(screen)
        template: Any = pyglet.gl.Config
        wanted = template(major_version=3, minor_version=3, forward_compatible=True, double_buffer=True)
        config: Any = screen.get_best_config(wanted)
        window = pyglet.window.Window(
            *(size or (16, 16)),
            caption="ecsworld",
            resizable=True,
            visible=size is not None,
            file_drops=size is not None,
            screen=screen,
            config=config,
            context=config.create_context(None),
        )
    except Exception as error:  # pyglet's errors here share no base class, and differ by platform.
        raise GpuError(
            f"ecsworld needs OpenGL 3.3, and the graphics driver did not provide it ({error}). {DRIVER_ADVICE}"
        ) from error
    # While a window is dragged on Windows, pyglet flips it between our frames, which would flicker.
    vars(window)["draw"] = lambda dt: None
    if sys.platform == "darwin":
        cocoa.quit_by_closing()
    if on_x11:
        x11.steady_keys(window)
        if size is not None:
            x11.accept_drops(window)
    return window


def set_full_screen(window: Any, on: bool) -> None:
    if sys.platform.startswith("linux"):
        x11.set_full_screen(window, on)
    else:
        window.set_fullscreen(on)
