"""Lays the interface over the finished picture and copies it to the window."""

from ecsworld.ecs.world import World
from ecsworld.render.targets import Targets
from ecsworld.resources.screen import Screen
from ecsworld.ui.canvas import Canvas


def resolve(world: World, dt: float) -> None:
    screen = world.resource(Screen)
    world.resource(Targets).resolve()
    world.resource(Canvas).fit(screen.width, screen.height)


def present(world: World, dt: float) -> None:
    output = world.resource(Targets).output
    output.bind()
    world.resource(Canvas).flush()
    if world.resource(Screen).in_window:
        output.copy_to(0)
