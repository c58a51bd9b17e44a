"""Advances the time of day."""

from ecsworld.core.daytime import Daytime
from ecsworld.ecs.world import World


def daytime(world: World, dt: float) -> None:
    clock = world.resource(Daytime)
    if clock.day_length > 0 and not clock.stopped:
        clock.hours = (clock.hours + 24 * (dt % clock.day_length) / clock.day_length) % 24
