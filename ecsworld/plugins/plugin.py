"""Disables a plugin that fails, and reloads one that is saved."""

from functools import partial

from ecsworld.core.app import App
from ecsworld.core.events import PluginLeaving
from ecsworld.core.file_watcher import FilesChanged
from ecsworld.core.providing import provide_all
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.plugins.fault_handler import PluginFaultHandler
from ecsworld.plugins.reloading import Reloader
from ecsworld.plugins.retained_resources import RetainedResources
from ecsworld.systems.plugins.plugin_care import keep_resources, plugin_care, queue_plugin_reload

requires = ("ecsworld.core",)


def setup(app: App) -> None:
    provide_all(app, PluginFaultHandler, RetainedResources, Reloader)
    ownership, handler = app.resource(Ownership), app.resource(PluginFaultHandler)
    for name in ("on_fault", "on_bad_data"):
        ownership.on_revoke(partial(setattr, ownership, name, getattr(ownership, name)))
    ownership.on_fault, ownership.on_bad_data = handler.on_fault, handler.on_bad_data
    app.on(PluginLeaving, keep_resources)
    app.on(FilesChanged, queue_plugin_reload)
    app.add_system(plugin_care, Stage.INPUT)
