"""Steps that several test files take."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
EYE = 1.62
PATIENCE = 600
"""Seconds after which a child process counts as hung."""
OUTPUT = {"capture_output": True, "text": True, "errors": "surrogateescape"}
"""For subprocess.run. A path that a child prints may not be in the locale's encoding."""

linux_only = pytest.mark.skipif(not sys.platform.startswith("linux"), reason="needs Linux")


def tool(name):
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def python(*arguments, cwd=None, **variables):
    command = [sys.executable, "-P", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=os.environ | variables, timeout=PATIENCE, check=False, **OUTPUT)


def hold(game, *keys, ticks):
    for key in keys:
        game.press(key)
    game.tick(ticks)
    for key in keys:
        game.release(key)


def tap(game, key):
    game.press(key)
    game.release(key)
    game.tick()


def view(game, eye, target):
    """The picture from an eye."""
    game.teleport((eye[0], eye[1] - EYE, eye[2]), look_at=target)
    return game.screenshot()


def middle(pixels, reach=3):
    """The mean colour at the centre of a picture."""
    y, x = pixels.shape[0] // 2, pixels.shape[1] // 2
    return pixels[y - reach : y + reach, x - reach : x + reach].mean(axis=(0, 1))


def gl_objects():
    """How many of each kind the current context has."""
    from ecsworld.gpu import gl

    asks = gl.glIsProgram, gl.glIsShader, gl.glIsBuffer, gl.glIsTexture, gl.glIsVertexArray, gl.glIsFramebuffer
    return [sum(map(ask, range(1, 300))) for ask in asks]


def frame(game):
    """Ticks once and returns what a window would show, HUD and all. Unlike screenshot, it waits for nothing."""
    from ecsworld.core.ticker import Ticker
    from ecsworld.render.targets import Targets

    assert game.world.resource(Ticker).draws, "This game draws no frames: mark the test with @pytest.mark.draws."
    game.tick()
    return game.world.resource(Targets).output.read()
