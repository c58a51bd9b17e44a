"""add_parts and run, for a script that builds its own App."""

import os
import sys
from contextlib import closing
from pathlib import Path

from ecsworld.components import Camera, Transform
from ecsworld.core.app import App
from ecsworld.core.faults import Faults
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings, checked_size
from ecsworld.core.time import Time
from ecsworld.ecs.ownership import BUILT_IN
from ecsworld.errors import BadValueError, did_you_mean, printable
from ecsworld.sandbox import PARTS, add_sandbox, requirements


def add_parts(app: App, *names: str) -> None:
    """Adds built-in plugins, such as "rendering", and those that they require. One that is there is left alone."""
    wanted = {"core"}.union(*(requirements(_known(name)) for name in names))
    add_sandbox(app, without=set(PARTS) - wanted)


def run(
    app: App,
    *,
    title: str = "ecsworld",
    size: tuple[int, int] = (1280, 720),
    frames: int | None = None,
    picture: str | os.PathLike[str] | None = None,
) -> None:
    """Plays the app in a window until that is closed, or for so many frames, and then closes the app.

    With picture, or with no display, it opens no window: it ticks that many times and writes the view as a PNG.
    """
    from ecsworld.images import unused_picture_path
    from ecsworld.window.display import has_display

    with closing(app):
        size = checked_size(size)
        if frames is not None and not (isinstance(frames, int) and frames >= 0):
            raise BadValueError(f"frames is a whole number from 0 up, not {frames!r}.")
        add_parts(app, "controls", "rendering")
        if picture is not None:
            _take_picture(prepare_offscreen(app, size), frames or 0, Path(picture))
        elif has_display():
            _play(app, str(title), size, frames)
        else:
            _take_picture(prepare_offscreen(app, size), frames or 0, path := unused_picture_path(Path.cwd()))
            said = f"There is no display to open a window on, so here is the view as a picture: {path}"
            print(printable(said), file=sys.stderr)


def prepare_offscreen(app: App, size: tuple[int, int], quality: str | None = None, radius: int | None = None) -> App:
    """Sets up the user's own app to run off screen, in lockstep."""
    add_parts(app)
    screen, settings = app.resource(Screen), app.resource(Settings)
    screen.width, screen.height = checked_size(size)
    settings.quality = quality or settings.quality
    if radius is not None:
        settings.radius, settings.radius_chosen = radius, True
    app.resource(Time).lockstep = True
    return app


def _play(app: App, title: str, size: tuple[int, int], frames: int | None) -> None:
    from ecsworld.onscreen import window_loop
    from ecsworld.window.signals import deferred_signals

    screen = app.resource(Screen)
    screen.width, screen.height = size
    screen.captures_pointer &= BUILT_IN + "player" in app.plugins
    with deferred_signals() as stop, window_loop(size, stop, app.close, title) as loop:
        if not loop.closed:
            loop.play(app, frames)


def _take_picture(app: App, frames: int, path: Path) -> None:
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
