"""Brings the plugins' passes up to date. They draw from the DrawHooks."""

from ecsworld.ecs.world import World
from ecsworld.passes.plugin_passes import PluginPasses


def passes(world: World, dt: float) -> None:
    world.resource(PluginPasses).update()
