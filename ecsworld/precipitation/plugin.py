"""The `precipitation` part: rain and snow, their sound, and the overcast sky."""

from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.precipitation.precipitation_pass import PrecipitationPass
from ecsworld.precipitation.rainfall import Rainfall
from ecsworld.precipitation.roof_map import RoofMap
from ecsworld.render.hooks import DrawHooks
from ecsworld.systems.precipitation.precipitation import clear_the_sky, draw_precipitation, precipitation
from ecsworld.systems.precipitation.rain_sound import rain_sound

requires = ("ecsworld.weather", "ecsworld.rendering")


def setup(app: App) -> None:
    provide_all(app, Rainfall, RoofMap, PrecipitationPass)
    app.add_system(rain_sound, Stage.UPDATE)
    app.add_system(precipitation, Stage.MESHING)
    hooks = app.resource(DrawHooks)
    hooks.add(hooks.blended, lambda: draw_precipitation(app.world))
    app.resource(Ownership).on_revoke(lambda: clear_the_sky(app.world))
