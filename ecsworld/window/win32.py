"""Workarounds for pyglet on Windows."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pyglet


@contextmanager
def temporary_context() -> Iterator[None]:
    """WGL needs a current context to create one of a given version. With none, pyglet makes a legacy one."""
    if pyglet.gl.current_context is not None:
        yield
        return
    # It is made as pyglet's own shadow window is, with no shaders.
    bare = {"_shadow": True} | dict.fromkeys(
        ("_create_projection", "_on_internal_resize", "_on_internal_scale"), lambda *_: None
    )
    with closing(type("BareWindow", (pyglet.window.Window,), bare)(1, 1, visible=False)):
        yield


def honour_vsync(window: Any) -> None:
    """In windowed mode pyglet leaves vsync to the compositor, and then never waits for it.

    It also forgets the choice on a change to or from full screen.
    """

    def set_vsync(on: bool) -> None:
        window._vsync = window._interval = on
        window.context.set_vsync(on)

    window.set_vsync = set_vsync
    set_vsync(window.vsync)
