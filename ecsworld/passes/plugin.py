"""Render passes that plugins add."""

from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.passes.passes import Passes
from ecsworld.passes.plugin_passes import PluginPasses
from ecsworld.render.hooks import DrawHooks
from ecsworld.systems.passes.passes import passes

requires = ("ecsworld.rendering",)


def setup(app: App) -> None:
    app.add_resource(Passes(app.resource(Ownership)))
    provide_all(app, PluginPasses)
    hooks = app.resource(DrawHooks)
    hooks.add(hooks.solid, lambda: app.resource(PluginPasses).draw_geometry(solid=True))
    hooks.add(hooks.blended, lambda: app.resource(PluginPasses).draw_geometry(solid=False))
    hooks.add(hooks.effects, lambda: app.resource(PluginPasses).draw_effects())
    app.add_system(passes, Stage.UPLOAD)
