"""A real window on Windows, or under Wine."""

import importlib
import sys
from contextlib import closing

import pytest
from window_steps import played

from ecsworld import Time
from ecsworld.core.settings import Settings
from ecsworld.gpu import gl
from ecsworld.gpu.device import get_integer
from ecsworld.window.context import open_window

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@pytest.fixture
def window():
    with closing(open_window((320, 180))) as window:
        yield window


def swap_interval():
    return importlib.import_module("pyglet.gl.wglext_arb").wglGetSwapIntervalEXT()


def test_each_context_is_a_core_one_whether_or_not_another_is_open():
    for _ in range(2):
        with closing(open_window()):
            assert get_integer(gl.GL_CONTEXT_PROFILE_MASK) == gl.GL_CONTEXT_CORE_PROFILE_BIT
            with closing(open_window()):
                assert get_integer(gl.GL_CONTEXT_PROFILE_MASK) == gl.GL_CONTEXT_CORE_PROFILE_BIT


@pytest.mark.parametrize("vsync", [True, False])
def test_vsync_holds_in_and_out_of_full_screen_and_the_game_plays_on(window, vsync):
    def script(app):
        settings = app.resource(Settings)
        settings.vsync = vsync
        for full_screen in (False, True, False):
            settings.full_screen = full_screen
            yield from range(60)
            assert (window.fullscreen, swap_interval(), app.resource(Time).paused) == (full_screen, vsync, False)

    played(window, script)
