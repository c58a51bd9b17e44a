"""The UI stage: finishes the picture, lays the interface over it and copies it to the window."""

from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.ecs.world import World
from ecsworld.render.hooks import PictureRequests, shows_world
from ecsworld.render.post import finish_picture
from ecsworld.render.targets import Targets
from ecsworld.ui.canvas import Canvas


def pictures(world: World, dt: float) -> None:
    """Answers the PictureRequests with the frame, before the HUD is drawn on it."""
    requests = world.resource(PictureRequests)
    if requests:
        finish_picture(world)
        pixels = world.resource(Targets).output.read()
        while requests:
            requests.pop(0)(pixels)


def post_processing(world: World, dt: float) -> None:
    screen = world.resource(Screen)
    if shows_world(world):
        finish_picture(world)
    world.resource(Canvas).resize(screen.width, screen.height, world.resource(Settings).ui_scale)


def present(world: World, dt: float) -> None:
    output = world.resource(Targets).output
    output.bind()
    world.resource(Canvas).flush()
    if world.resource(Screen).in_window:
        output.copy_to(None)
