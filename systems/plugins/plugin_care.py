"""Removes plugins that have failed and reloads those that are saved. No plugin's code is running meanwhile."""

from ecsworld.core.events import PluginLeaving
from ecsworld.ecs.world import World
from ecsworld.plugins.fault_handler import PluginFaultHandler
from ecsworld.plugins.reloading import Reloader
from ecsworld.plugins.retained_resources import RetainedResources


def plugin_care(world: World, dt: float) -> None:
    world.resource(PluginFaultHandler).remove_disabled()
    world.resource(Reloader).poll(dt)


def keep_resources(world: World, leaving: PluginLeaving) -> None:
    world.resource(RetainedResources).keep(leaving.name)
