"""For a script that builds its own App from the built-in parts."""

import importlib

from ecsworld.app import App
from ecsworld.ecs.ledger import BUILT_IN
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.resources.screen import Screen
from ecsworld.resources.settings import Settings, checked_size
from ecsworld.resources.time import Time
from ecsworld.resources.workers import Workers
from ecsworld.sandbox import PARTS


def add_parts(app: App, *names: str) -> None:
    """Adds built-in plugins, such as "rendering", and those that they require. One that is there is left alone."""
    wanted = {"core"}.union(*(requirements(_known(name)) for name in names))
    for part in PARTS:
        if part in wanted and BUILT_IN + part not in app.plugins:
            app.add_plugin(importlib.import_module(f"ecsworld.builtin.{part}").setup, BUILT_IN + part)


def requirements(part: str) -> set[str]:
    """A part, and all that it needs."""
    required = getattr(importlib.import_module(f"ecsworld.builtin.{part}"), "requires", ())
    return {part}.union(*(requirements(name.removeprefix(BUILT_IN)) for name in required))


def made_repeatable(app: App, size: tuple[int, int], quality: str | None = None, radius: int | None = None) -> App:
    """Readies an app that the user built to be run off screen."""
    add_parts(app)
    screen, settings = app.resource(Screen), app.resource(Settings)
    screen.width, screen.height = checked_size(size)
    settings.quality = quality or settings.quality
    if radius is not None:
        settings.radius, settings.radius_chosen = radius, True
    # The workers exist already if a prop has been spawned.
    app.resource(Time).lockstep = app.resource(Workers).lockstep = True
    return app


def _known(name: str) -> str:
    if not isinstance(name, str):
        raise BadValueError(f'Parts go by name, as in add_parts(app, "rendering", "sky"), not as {name!r}.')
    if (part := name.casefold().removeprefix(BUILT_IN)) not in PARTS:
        raise BadValueError(
            f"There is no part called {name!r}.{did_you_mean(part, PARTS)} They are: {', '.join(PARTS)}."
        )
    return part
