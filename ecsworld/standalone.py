"""add_parts and run, for a script that builds its own App."""

import os
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeAlias

from ecsworld.components import Camera, Transform
from ecsworld.core.app import App
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.events import StartFinished
from ecsworld.core.faults import Faults
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.saved_resources import SavedResources
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings, checked_size
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.ownership import BUILT_IN, HOST, Ownership
from ecsworld.errors import BadValueError, did_you_mean, printable
from ecsworld.sandbox import PARTS, add_sandbox, requirements

PathLike: TypeAlias = str | os.PathLike[str]

_SCRIPT = "__main__"
"""The name under which a world notes that the script's own handlers of Started have run in it."""
SURVIVAL_PARTS = ("survival", "homes", "doors", "growth", "creatures", "animals", "item_view", "interface")
"""The rules run without the others, but the game is not whole."""


def add_parts(app: App, *names: str) -> None:
    """Adds built-in plugins, such as "rendering", and those that they require. One that is there is left alone."""
    wanted = {"core"}.union(*(requirements(_known(name)) for name in names))
    # A part that is added later, as by run, still takes its usual place: before the script's own handlers.
    for part in PARTS:
        with app.resource(Ownership).setting_up(BUILT_IN + part):
            pass
    add_sandbox(app, without=set(PARTS) - wanted)


def run(
    app: App,
    *,
    title: str = "ecsworld",
    size: tuple[int, int] = (1280, 720),
    frames: int | None = None,
    picture: PathLike | None = None,
    scene: PathLike | None = None,
    world: PathLike | None = None,
) -> None:
    """Plays the app in a window until that is closed, or for so many frames, and then closes the app.

    With picture, or with no display, it opens no window: it ticks that many times and writes the view as a PNG.
    scene is a scene file. world is a save, which is made if need be: a name, as --world takes it, or a path.
    """
    from ecsworld.images import unused_picture_path
    from ecsworld.window.display import has_display

    with closing(app):
        size = checked_size(size)
        if frames is not None and not (isinstance(frames, int) and frames >= 0):
            raise BadValueError(f"frames is a whole number from 0 up, not {frames!r}.")
        add_parts(app, "controls", "rendering")
        world = _named_world(world) if isinstance(world, str) else world
        if picture is None and has_display():
            _open(app, scene, world)
            play(app, str(title), size, frames)
            return
        path = unused_picture_path(Path.cwd()) if picture is None else Path(picture)
        take_picture(prepare_offscreen(app, size, scene=scene, world=world), frames or 0, path)
        if picture is None:
            said = f"There is no display to open a window on, so here is the view as a picture: {path}"
            print(printable(said), file=sys.stderr)


def prepare_offscreen(
    app: App,
    size: tuple[int, int],
    quality: str | None = None,
    radius: int | None = None,
    scene: PathLike | None = None,
    world: PathLike | None = None,
    horizon: int | None = None,
) -> App:
    """Sets up the user's own app to run off screen, in lockstep. world is a path."""
    add_parts(app)
    screen, settings = app.resource(Screen), app.resource(Settings)
    screen.width, screen.height = checked_size(size)
    settings.quality = quality or settings.quality
    if radius is not None:
        settings.radius, settings.radius_chosen = radius, True
    if horizon is not None:
        settings.horizon = horizon
    app.resource(Time).lockstep = True
    try:
        _open(app, scene, world)
    except BaseException:
        app.close()  # It may hold the world's lock.
        raise
    _free_pointer_without_player(app)
    return app


def _free_pointer_without_player(app: App) -> None:
    app.resource(Screen).captures_pointer &= BUILT_IN + "player" in app.plugins


def _open(app: App, scene: PathLike | None, world: PathLike | None) -> None:
    """Adds the parts that the scene and the save need, and opens them."""
    if scene is None and world is None:
        return
    from ecsworld.launch import Launch, open_scene_and_world

    launch = Launch(scene=_path(scene, "scene"), world=_path(world, "world"))
    registry = app.resource(PluginRegistry)
    if registry.started:
        raise BadValueError("A scene or a world opens only in an app that has not started. Do not tick it first.")
    # The script spawns these again at each start, as a plugin's setup does, so they are not saved.
    spawned = set[Entity]().union(*registry.internals.store.holders.values())
    registry.respawned.update(dict.fromkeys(sorted(spawned - registry.respawned.keys()), HOST))
    if launch.scene is not None:
        add_parts(app, "scene", "ground", "scene_blocks", "scene_copies")
        add_parts(app, *_parts_for_scene(app, launch.scene))
    if launch.world is not None:
        add_parts(app, "saving")
    open_scene_and_world(app, launch)
    known = app.resource(SavedResources).known_plugins
    if _SCRIPT in known:
        known.add(HOST)
    app.on(StartFinished, lambda _: known.add(_SCRIPT))


def _parts_for_scene(app: App, path: Path) -> set[str]:
    """Those that give a meaning to what the scene file has in it. Its mistakes are reported when it is opened."""
    from ecsworld.files.toml.limits import SCENE, check_toml_size
    from ecsworld.scene.reading.scene_file import read_text
    from ecsworld.scene.reading.sections import parse_sections, to_valid_toml

    check_toml_size(text := read_text(path), path, SCENE)
    document, _ = parse_sections(to_valid_toml(text), path, {})
    parts = {"player"} & document.keys()
    for table, key, part in (("player", "model", "avatar"), ("world", "day_length", "sky")):
        if key in _table(document.get(table)):
            parts.add(part)
    if "weather" in _table(document.get("world")):
        parts.add("precipitation")
    if str(_table(document.get("world")).get("mode")).casefold() == "survival":
        parts.update(SURVIVAL_PARTS)
    rows = (row for array in document.values() if isinstance(array, list) for row in array)
    named = {_short(name) for row in rows for name in _table(_table(row).get("components"))}
    if unknown := named - set(map(_short, app.resource(ComponentTypes))):
        with closing(App()) as sandbox:
            add_sandbox(sandbox)
            parts.update(name.partition(":")[0] for name in sandbox.resource(ComponentTypes) if _short(name) in unknown)
    return parts


def _table(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}


def _short(component: str) -> str:
    return component.rpartition(":")[2].casefold()


def _named_world(text: str) -> Path:
    from ecsworld.saves.catalogue import named_or_path

    return named_or_path(text)


def _path(given: PathLike | None, name: str) -> Path | None:
    if given is not None and not isinstance(given, str | os.PathLike):
        raise BadValueError(f"{name} is the path of a file, not {given!r}.")
    return None if given is None else Path(given)


def play(app: App, title: str, size: tuple[int, int], frames: int | None) -> None:
    """Plays the app in a window, and closes it."""
    from ecsworld.launch import close_app
    from ecsworld.menus.leave_world import may_close_window
    from ecsworld.onscreen import window_loop
    from ecsworld.window.signals import deferred_signals

    screen = app.resource(Screen)
    screen.width, screen.height = size
    _free_pointer_without_player(app)
    with deferred_signals() as stop, window_loop(size, stop, partial(close_app, app), title) as loop:
        if not loop.closed:
            loop.play(app, frames, partial(may_close_window, app.world))


def take_picture(app: App, frames: int, path: Path) -> None:
    """Takes over an app that was built in lockstep, and closes it."""
    from ecsworld.images import write_png
    from ecsworld.offscreen import Offscreen

    faults = app.resource(Faults)
    faults.fatal = True
    if (settings := app.resource(Settings)).quality == "auto":
        settings.quality = "high"
    with Offscreen(app) as offscreen:
        offscreen.settle()
        for _ in range(frames):
            offscreen.tick()
        pixels = offscreen.picture()
        if not app.world.query(Camera, Transform):
            raise BadValueError("There is no camera to take the picture with. Spawn a Camera with a Transform.")
    faults.check()
    write_png(pixels, path)


def _known(name: str) -> str:
    if not isinstance(name, str):
        raise BadValueError(f'Parts go by name, as in add_parts(app, "rendering", "sky"), not as {name!r}.')
    if (part := name.casefold().removeprefix(BUILT_IN)) not in PARTS:
        raise BadValueError(
            f"There is no part called {name!r}.{did_you_mean(part, PARTS)} They are: {', '.join(PARTS)}."
        )
    return part
