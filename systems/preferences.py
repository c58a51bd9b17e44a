"""Writes the player's choices to the settings file, and follows edits to it."""

from ecsworld.ecs.world import World
from ecsworld.preferences.preferences import Preferences


def preferences(world: World, dt: float) -> None:
    world.resource(Preferences).poll(dt)
