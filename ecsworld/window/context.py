"""A window with an OpenGL 3.3 core context of its own."""

from typing import Any

import pyglet

from ecsworld.gpu.device import GpuError
from ecsworld.window.display import DRIVER_ADVICE, load_opengl


def open_window(size: tuple[int, int] | None = None) -> Any:
    """With no size the window stays hidden, and only holds the context. Closing it frees all that was drawn with."""
    load_opengl()
    try:
        screen = pyglet.display.get_display().get_default_screen()
        template: Any = pyglet.gl.Config
        wanted = template(major_version=3, minor_version=3, forward_compatible=True, double_buffer=True)
        config: Any = screen.get_best_config(wanted)
        window = pyglet.window.Window(
            *(size or (16, 16)),
            caption="ecsworld",
            resizable=True,
            visible=size is not None,
            config=config,
            context=config.create_context(None),
        )
    except Exception as error:  # pyglet's errors here share no base class, and differ by platform.
        raise GpuError(
            f"ecsworld needs OpenGL 3.3, and the graphics driver did not provide it ({error}). {DRIVER_ADVICE}"
        ) from error
    return window
