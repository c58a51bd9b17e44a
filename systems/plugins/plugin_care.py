"""Removes plugins that have failed and reloads those whose files have changed. No plugin's code runs meanwhile."""

from ecsworld.core.events import PluginLeaving
from ecsworld.core.file_watcher import FilesChanged
from ecsworld.ecs.world import World
from ecsworld.plugins.fault_handler import PluginFaultHandler
from ecsworld.plugins.reloading import Reloader
from ecsworld.plugins.retained_resources import RetainedResources
from ecsworld.plugins.sources import UserPlugin


def plugin_care(world: World, dt: float) -> None:
    world.resource(PluginFaultHandler).remove_disabled()
    world.resource(Reloader).update()


def queue_plugin_reload(world: World, event: FilesChanged) -> None:
    if isinstance(event.key, UserPlugin):
        world.resource(Reloader).changed.append(event.key)


def keep_resources(world: World, leaving: PluginLeaving) -> None:
    world.resource(RetainedResources).keep(leaving.name)
