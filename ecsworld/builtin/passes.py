"""Render passes that plugins add."""

from ecsworld.app import App
from ecsworld.ecs.ledger import Ledger
from ecsworld.ecs.schedule import Stage
from ecsworld.render.hooks import DrawHooks
from ecsworld.render.plugin_passes import PluginPasses
from ecsworld.resources.passes import Passes
from ecsworld.resources.providing import provide_all
from ecsworld.systems.passes import passes

requires = ("ecsworld.rendering",)


def setup(app: App) -> None:
    app.add_resource(Passes(app.resource(Ledger)))
    provide_all(app, PluginPasses)
    hooks = app.resource(DrawHooks)
    hooks.add(hooks.solid, lambda: app.resource(PluginPasses).draw_geometry(solid=True))
    hooks.add(hooks.blended, lambda: app.resource(PluginPasses).draw_geometry(solid=False))
    hooks.add(hooks.effects, lambda: app.resource(PluginPasses).draw_effects())
    app.add_system(passes, Stage.UPLOAD)
