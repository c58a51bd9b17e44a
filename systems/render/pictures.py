"""Answers the PictureRequests with the frame, before the HUD is drawn on it."""

from ecsworld.ecs.world import World
from ecsworld.render.pictures import PictureRequests
from ecsworld.render.post import finish_picture
from ecsworld.render.targets import Targets


def pictures(world: World, dt: float) -> None:
    requests = world.resource(PictureRequests)
    if requests:
        finish_picture(world)
        pixels = world.resource(Targets).output.read()
        while requests:
            requests.pop(0)(pixels)
