"""Writes the player's choices to the settings file, and follows edits to it."""

from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.ecs.world import World


def preferences(world: World, dt: float) -> None:
    world.resource(Preferences).poll(dt)
