"""Finishes the picture, lays the interface over it and copies it to the window."""

from ecsworld.core.screen import Screen
from ecsworld.ecs.world import World
from ecsworld.render.post import finish_picture
from ecsworld.render.targets import Targets
from ecsworld.ui.canvas import Canvas


def post_processing(world: World, dt: float) -> None:
    screen = world.resource(Screen)
    finish_picture(world)
    world.resource(Canvas).resize(screen.width, screen.height)


def present(world: World, dt: float) -> None:
    output = world.resource(Targets).output
    output.bind()
    world.resource(Canvas).flush()
    if world.resource(Screen).in_window:
        output.copy_to(None)
