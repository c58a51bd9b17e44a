"""Plays what has loaded for a moment."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from ecsworld import App, Physics
from ecsworld.components import Player, Transform
from ecsworld.errors import BadValueError
from ecsworld.launch import Launch, build_app
from ecsworld.offscreen import Offscreen
from ecsworld.sandbox import PARTS

_NEED_NO_OPENGL = ("core", "controls", "hierarchy", "voxels", "block_ticks", "models", "collision", "bodies")
_NEED_NO_OPENGL += ("ground", "scene", "player", "animals", "sky", "saving")


def built(launch: Launch, drawn: bool) -> App:
    without = [] if drawn else [part for part in PARTS if part not in _NEED_NO_OPENGL]
    return build_app(replace(launch, radius=1, size=(32, 18), quality="high", without=without), lockstep=True)


@contextmanager
def played(app: App, drawn: bool) -> Iterator[None]:
    """Closes the app afterwards."""
    with Offscreen(app) if drawn else closing(app) as run:
        app.start()
        try:
            for seconds in (0.0, 1 / 60, 0.05):
                app.tick(seconds)
            for _, (_, transform) in app.world.query(Player, Transform):
                app.resource(Physics).raycast(transform.position, (0.1, -0.1, -1), 30, non_solid=True)
            if isinstance(run, Offscreen):
                run.picture()
        except BadValueError as error:
            # Sound values can add up to a place outside the world. A game shows that message, and goes on.
            if "blocks of the origin" not in str(error):
                raise
        yield
