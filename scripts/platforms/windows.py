"""The game on Windows' Python, under Wine."""

from functools import partial

import numpy as np
from PIL import Image

from platforms.comparing import SMALL, same_chunks, same_screenshot
from platforms.wine import Wine, started_wine
from platforms.workspace import CheckFailed, Checks, Workspace

WORLD = "Île 日本"
_MOST_FRAMES = 3000
# Under Wine 8 with software OpenGL, any pyglet window stays black on the X screen. So the back buffer is read
# just before the swap.
_BUILD_AND_LOOK = """
from pathlib import Path
import numpy as np
from PIL import Image
from ecsworld import Stage, Started, Time, Voxels
from ecsworld.gpu import gl
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.screen import Screen
from ecsworld.systems.render.present import present

def look_when_loaded(world, dt):
    screen = world.resource(Screen)
    if screen.in_window and world.resource(Time).frame > 10 and not world.resource(PendingWork).total:
        pixels = np.zeros((screen.height, screen.width, 4), np.uint8)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)
        gl.glReadBuffer(gl.GL_BACK)
        gl.glReadPixels(0, 0, screen.width, screen.height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        Image.fromarray(pixels[::-1, :, :3]).save(Path(__file__).with_name("window.png"))
        screen.closing = True

def setup(app):
    app.on(Started, lambda world, _: world.resource(Voxels).set((1, 200, 1), "bricks"))
    app.add_system(look_when_loaded, Stage.UI, after=present)
"""
_READ_THE_BLOCK = """
import sys
from ecsworld.testing import Game
with Game(world=sys.argv[1], radius=1, size=(32, 18)) as game:
    print(game.voxels.get((1, 200, 1)))
"""


def checks(workspace: Workspace) -> Checks:
    with started_wine(workspace) as wine:
        yield "terrain", partial(same_chunks, workspace, wine.python, "win-amd64")
        yield "screenshot", partial(same_screenshot, workspace, wine.python, "windows", "high")
        yield "window", partial(_play_in_a_window, workspace, wine)
        yield "save", partial(_reopen_the_world, workspace, wine)
        if workspace.for_pytest is not None:
            yield "tests", partial(_run_tests, workspace, wine)


def _play_in_a_window(workspace: Workspace, wine: Wine) -> str:
    folder = workspace.empty_folder("windows/play")
    (plugin := folder / "builder.py").write_text(_BUILD_AND_LOOK, encoding="utf-8")
    flags = "--quality", "low", "--world", WORLD, "--plugin", plugin, "--frames", _MOST_FRAMES
    wine.python("-m", "ecsworld", "play", *SMALL, *flags)
    if not (path := folder / "window.png").exists():
        raise CheckFailed(f"The view was not complete after {_MOST_FRAMES} frames.")
    with Image.open(path) as window:
        red, green, blue = np.asarray(window, int).reshape(-1, 3).T
    sky, grass = (blue > red + 30).mean(), (green > np.maximum(red, blue) + 10).mean()
    if min(sky, grass) < 0.05:
        raise CheckFailed(f"{path} should show sky and grass, which are {sky:.0%} and {grass:.0%} of it.")
    return f"its back buffer holds the demo, with {sky:.0%} sky and {grass:.0%} grass"


def _reopen_the_world(workspace: Workspace, wine: Wine) -> str:
    saved = workspace.folder / "windows" / "home" / "worlds" / f"{WORLD}.world"
    if not saved.exists():
        raise CheckFailed(f"The game did not write {saved}.")
    for system, python in (("Windows", wine.python), ("Linux", workspace.python)):
        if (found := python("-c", _READ_THE_BLOCK, saved).strip()) != "bricks":
            raise CheckFailed(f"Bricks were saved, and on {system} came back as {found}.")
    return "what was built in the window is there, on Windows and on Linux"


def _run_tests(workspace: Workspace, wine: Wine) -> str:
    # These build the wheel, and Wine's Python has no build tools.
    left_out = [
        f"--deselect=tests/project/test_packaging.py::test_{name}" for name in ("the_wheel", "a_first", "the_examples")
    ]
    with wine.start("-m", "pytest", "-q", *left_out, *workspace.for_pytest or (), cwd=workspace.source) as tests:
        summary = ""
        for line in tests.stdout:
            print(line, end="", flush=True)
            summary = line.strip() if " passed" in line or " failed" in line else summary
    if tests.returncode:
        raise CheckFailed(summary or f"pytest ended with status {tests.returncode}.")
    return summary
