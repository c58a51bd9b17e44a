"""Saves a screenshot on F2."""

import logging

from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError, printable
from ecsworld.images import unused_picture_path, write_png
from ecsworld.maths import Array
from ecsworld.paths import pictures_folder
from ecsworld.render.hooks import PictureRequests

log = logging.getLogger(__name__)


def picture_key(world: World, dt: float) -> None:
    def save(pixels: Array) -> None:
        path = unused_picture_path(pictures_folder())
        try:
            write_png(pixels, path)
            outcome = f"Saved {path}"
        except EcsworldError as error:
            outcome = str(error)
        log.info("%s", printable(outcome))
        world.resource(Hud).say(outcome)

    if world.resource(Input).pressed("picture"):
        world.resource(PictureRequests).append(save)
