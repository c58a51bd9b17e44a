"""Pauses and resumes. The window frees the mouse while the game is paused."""

from ecsworld.core.input import Input
from ecsworld.core.time import Time
from ecsworld.ecs.world import World


def pause(world: World, dt: float) -> None:
    actions, time = world.resource(Input), world.resource(Time)
    if actions.pressed("pause"):
        time.paused = not time.paused
    elif time.paused and actions.pressed("resume"):
        time.paused = False
        # The click that resumes must not also dig.
        actions.consume("resume")
