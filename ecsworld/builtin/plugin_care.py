"""Disables a plugin that fails, and reloads one that is saved."""

from functools import partial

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
    ledger, care = app.resource(Ledger), app.resource(Care)
    for name in ("on_fault", "on_bad_data"):
        ledger.record(partial(setattr, ledger, name, getattr(ledger, name)))
    ledger.on_fault, ledger.on_bad_data = care.on_fault, care.on_bad_data
    app.on(PluginLeaving, keep_resources)
    app.add_system(plugin_care, Stage.INPUT)
