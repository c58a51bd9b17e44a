"""Disables a plugin that fails, and reloads one that is saved."""

from ecsworld.app import App
from ecsworld.ecs.ledger import Ledger
from ecsworld.ecs.schedule import Stage
from ecsworld.events import PluginLeaving
from ecsworld.plugins.care import Care
from ecsworld.plugins.keepsakes import Keepsakes
from ecsworld.plugins.reloading import Reloader
from ecsworld.resources.providing import provide_all
from ecsworld.systems.plugin_care import keep_resources, plugin_care

requires = ("ecsworld.core",)


def setup(app: App) -> None:
    provide_all(app, Care, Keepsakes, Reloader)
    ledger = app.resource(Ledger)
    previous, ledger.on_fault = ledger.on_fault, app.resource(Care).on_fault
    ledger.record(lambda: setattr(ledger, "on_fault", previous))
    app.on(PluginLeaving, keep_resources)
    app.add_system(plugin_care, Stage.INPUT)
