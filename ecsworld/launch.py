"""Builds the sandbox's App from the options of a command or a test."""

import logging
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ecsworld.blocks.terrains import Terrains
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.app import App
from ecsworld.core.daytime import Daytime
from ecsworld.core.game_mode import GameMode, to_mode
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.core.sky import Sky
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.ecs.ownership import BUILT_IN
from ecsworld.ecs.schedule import Schedule
from ecsworld.errors import EcsworldError, printable, printable_lines
from ecsworld.plugins.finding import PluginSource
from ecsworld.plugins.loading import load_plugins
from ecsworld.sandbox import add_sandbox
from ecsworld.scene.reading.scene_file import read_text
from ecsworld.scene.spec import Scene
from ecsworld.voxel.terrain.base import seed_number

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Launch:
    """The options. None means not given, and one that is given overrides the scene."""

    seed: int | str | None = None
    radius: int | None = None
    quality: str | None = None
    size: tuple[int, int] = (1280, 720)
    plugins: Sequence[PluginSource] = ()
    hours: float | None = None
    terrain: str | None = None
    scene: Path | None = None
    without: Sequence[str] = ()
    """Built-in plugins to leave out."""
    removed: Sequence[str] = ()
    """Built-in plugins to remove once they are set up, so that a user's plugin may still remove them too."""
    personal: bool = False
    """Whether the user's settings, plugin folder and installed plugins count. In a test they do not."""
    world: Path | None = None
    """The save. With none, nothing is read or written."""
    read_only: bool = False
    """Whether the save must exist, and is never changed."""
    resumed: bool = False
    """Whether the save was chosen only for being the last one played. If it cannot be opened, the demo is."""
    horizon: int | None = None
    """Blocks. If neither this nor a plugin gives one, only a personal launch has a horizon."""
    mode: str | None = None
    """It beats the save's too."""


def build_app(launch: Launch, lockstep: bool = False) -> App:
    """The sandbox with the user's plugins, set up and not yet started. It needs no OpenGL so far."""
    # Loading the parts imports numba, so the cheap checks come first.
    Settings(**_given(radius=launch.radius, quality=launch.quality, horizon=launch.horizon))
    if launch.seed is not None:
        seed_number(launch.seed)
    if launch.mode is not None:
        to_mode(launch.mode)
    app = App()
    try:
        app.resource(Time).lockstep = lockstep
        add_sandbox(app, launch.without)
        for part in launch.removed:
            app.remove_plugin(BUILT_IN + part)
        _assign(app.resource(Screen), width=launch.size[0], height=launch.size[1])
        if not launch.personal:
            app.resource(Settings).horizon = 0
        load_plugins(app, launch.plugins, launch.personal)
        if launch.personal and (preferences := app.world.try_resource(Preferences)) is not None:
            preferences.open()
        _assign(app.resource(Settings), radius=launch.radius, quality=launch.quality, horizon=launch.horizon)
        app.resource(Settings).radius_chosen |= launch.radius is not None
        open_scene_and_world(app, launch)
        _assign(app.resource(Daytime), hours=launch.hours)
        _assign(app.resource(GameMode), name=launch.mode)
        app.resource(Schedule).order()
    except BaseException:
        app.close()
        raise
    return app


def open_scene_and_world(app: App, launch: Launch) -> None:
    """Applies the scene, seed and terrain to an app that is set up and not yet started, and opens its save."""
    seed = None if launch.seed is None else seed_number(launch.seed)
    options = app.resource(StartOptions)
    # Before the scene, whose complaint about a missing terrain could not name the plugin.
    scene = launch.scene
    if (save := _if_part_present(app, "saving", launch.world)) is not None:
        from ecsworld.saves.opening import open_file, own_scene

        open_file(app, save, launch.read_only)
        scene = scene or own_scene(app)
    if (scene := _if_part_present(app, "scene", scene)) is not None:
        _apply_scene(app, read_scene_for(app, scene))
    _assign(options, seed=seed, terrain=launch.terrain)
    if (terrains := app.world.try_resource(Terrains)) is not None:
        terrains.find(options.terrain)
    if save is not None:
        from ecsworld.saves.opening import start_saving

        start_saving(app, _given(seed=seed, terrain=launch.terrain))


def close_app(app: App) -> None:
    """Writes what prop mode has changed to the scene file, and closes the app, which saves its world."""
    try:
        _save_scene_edits(app)
    finally:
        app.close()


def read_scene_for(app: App, path: Path) -> Scene:
    from ecsworld.scene.reading.reader import reader_for

    return reader_for(app.world)(read_text(path), path)


def _if_part_present(app: App, part: str, path: Path | None) -> Path | None:
    if path is not None and BUILT_IN + part not in app.plugins:
        log.info("%s is not opened, because %s has been removed.", printable(str(path)), BUILT_IN + part)
        return None
    return path


def _apply_scene(app: App, scene: Scene) -> None:
    from ecsworld.scene.entities.open_scene import OpenScene
    from ecsworld.scene.entities.start_view import start_position

    if any(problem.kind == "error" for problem in scene.problems):
        raise EcsworldError("\n".join(map(str, scene.problems)))
    app.resource(OpenScene).scene = scene
    world, player = scene.world, scene.player
    position, yaw = start_position(scene)
    look_at = None if isinstance(player.look_at, str) else player.look_at
    _assign(app.resource(StartOptions), seed=world.seed, terrain=world.terrain, flying=player.flying)
    _assign(app.resource(StartOptions), position=position, yaw=yaw, look_at=look_at)
    _assign(app.resource(Daytime), hours=world.hours, day_length=world.day_length, sun_tilt=world.sun_tilt)
    app.resource(GameMode).follow_scene(world.mode)
    _assign(app.resource(Sky), skybox=world.skybox)


def _save_scene_edits(app: App) -> None:
    from ecsworld.editor.editor import Editor
    from ecsworld.live_reload.live_scene import LiveScene

    if (live := app.world.try_resource(LiveScene)) is None or live.document is None:
        return
    try:
        try:
            if (editor := app.world.try_resource(Editor)) is not None:
                editor.end_drag()
        finally:
            if live.document.unsaved:
                print(printable_lines(live.document.save()), file=sys.stderr)
    except EcsworldError as error:
        print(printable_lines(str(error)), file=sys.stderr)


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _assign(resource: object, **values: object) -> None:
    for name, value in _given(**values).items():
        setattr(resource, name, value)
