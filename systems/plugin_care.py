"""Removes plugins that have failed and reloads those that are saved. No plugin's code is running meanwhile."""

from ecsworld.ecs.world import World
from ecsworld.events import PluginLeaving
from ecsworld.plugins.care import Care
from ecsworld.plugins.keepsakes import Keepsakes
from ecsworld.plugins.reloading import Reloader


def plugin_care(world: World, dt: float) -> None:
    world.resource(Care).remove_disabled()
    world.resource(Reloader).poll(dt)


def keep_resources(world: World, leaving: PluginLeaving) -> None:
    world.resource(Keepsakes).keep(leaving.name)
