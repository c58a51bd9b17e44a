"""How an exported game is launched, and a trial that shows that it starts."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from ecsworld.core.faults import Faults
from ecsworld.gpu.device import GpuError
from ecsworld.launch import Launch, build_app
from ecsworld.offscreen import Offscreen
from ecsworld.plugins.finding import PluginSource
from ecsworld.sandbox import PARTS

AUTHORS_TOOLS = ("editing", "inspector", "live_reload", "plugin_care")
_TICKS = 10


def game_launch(scene: Path, plugins: Sequence[PluginSource]) -> Launch:
    return Launch(scene=scene, plugins=plugins, removed=[part for part in AUTHORS_TOOLS if part in PARTS])


def check_setup(launch: Launch) -> None:
    """Raises if a plugin cannot be set up, or the scene has an error."""
    build_app(launch, lockstep=True).close()


def try_game(launch: Launch) -> None:
    """Plays a few ticks, and raises if they fail or miss a file. With no OpenGL, it only checks the setup."""
    app = build_app(launch, lockstep=True)
    faults = app.resource(Faults)
    faults.fatal = True
    try:
        run = Offscreen(app, draw=False)
    except GpuError:
        return
    with closing(run):
        run.settle()
        for _ in range(_TICKS):
            run.tick()
        run.settle()
    faults.check()
