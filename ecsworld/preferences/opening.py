"""Applies the user's settings file."""

from ecsworld.ecs.world import World


def open_preferences(world: World) -> None:
    pass
