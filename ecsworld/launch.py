"""Puts an app together from what a command or a test asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ecsworld.app import App
from ecsworld.ecs.schedule import Schedule
from ecsworld.plugins.loading import PluginSource, load_plugins
from ecsworld.resources.backlog import Backlog
from ecsworld.resources.daytime import Daytime
from ecsworld.resources.hud import Hud
from ecsworld.resources.opening import Opening
from ecsworld.resources.screen import Screen
from ecsworld.resources.settings import Settings
from ecsworld.resources.terrains import Terrains
from ecsworld.resources.workers import Workers
from ecsworld.voxel.terrain.base import seed_number


@dataclass(frozen=True, slots=True)
class Launch:
    """None stands for "not asked for"."""

    seed: int | str | None = None
    radius: int | None = None
    quality: str | None = None
    size: tuple[int, int] = (1280, 720)
    plugins: Sequence[PluginSource] = ()
    hours: float | None = None
    terrain: str | None = None


def build_app(launch: Launch, lockstep: bool = False) -> App:
    """The sandbox with the user's plugins, set up and not yet started. It needs no OpenGL so far."""
    settings = Settings(**_given(radius=launch.radius, quality=launch.quality))
    seed = None if launch.seed is None else seed_number(launch.seed)
    opening = Opening(**_given(seed=seed, terrain=launch.terrain))
    daytime = Daytime(**_given(hours=launch.hours))
    # This imports numba, so the cheap checks come first.
    from ecsworld import sandbox

    app = App()
    try:
        for resource in (settings, opening, daytime, Screen(*launch.size), Backlog(), Hud()):
            app.add_resource(resource)
        app.provide(Workers, lambda _: Workers(lockstep))
        for plugin in sandbox.PLUGINS:
            app.add_plugin(plugin)
        load_plugins(app, launch.plugins)
        app.resource(Terrains)[opening.terrain]
        app.resource(Schedule).order()
    except BaseException:
        app.close()
        raise
    return app


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
