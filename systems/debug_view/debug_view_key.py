"""Switches the debug view on and off."""

from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.ecs.world import World


def debug_view_key(world: World, dt: float) -> None:
    if world.resource(Input).pressed("debug_view"):
        world.resource(Hud).colliders ^= True
