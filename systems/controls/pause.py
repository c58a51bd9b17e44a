"""Pauses and resumes. The window frees the mouse while the game is paused."""

from ecsworld.core.input import Input
from ecsworld.core.time import BY_PLAYER, Time
from ecsworld.ecs.world import World


def pause(world: World, dt: float) -> None:
    actions, time = world.resource(Input), world.resource(Time)
    if actions.pressed("pause"):
        time.pauses ^= {BY_PLAYER}
    elif BY_PLAYER in time.pauses and actions.pressed("resume"):
        time.pauses.remove(BY_PLAYER)
        # The click that resumes must not also dig.
        actions.consume("resume")
