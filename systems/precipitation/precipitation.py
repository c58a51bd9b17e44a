"""Works out the weather at the eye, and draws what falls."""

from ecsworld.core.screen import Screen
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.precipitation.precipitation_pass import PrecipitationPass
from ecsworld.precipitation.rainfall import Rainfall
from ecsworld.precipitation.roof_map import RoofMap
from ecsworld.render.frame import FrameUniforms, Overcast
from ecsworld.render.sky.sky_pass import CLOUD_HEIGHT
from ecsworld.weather.spells import WeatherSpell
from ecsworld.weather.weather import Weather

CLOUD_BAND = 40.0
"""Blocks below the clouds, over which the rain ends and the sun comes out."""
FIRST_DROPS, CLOUDS_CLOSED = 0.4, 0.7
"""The strengths at which it begins to fall, and at which the sky is fully overcast."""


def precipitation(world: World, dt: float) -> None:
    weather, overcast, rainfall = world.resource(Weather), world.resource(Overcast), world.resource(Rainfall)
    if not (weather.strength or overcast.cover):
        return
    eye, time = world.resource(View).eye, world.resource(Time)
    below_clouds = min(max((CLOUD_HEIGHT - eye.y) / CLOUD_BAND, 0.0), 1.0)
    closed = min(weather.strength / CLOUDS_CLOSED, 1.0)
    overcast.cover = closed**2 * (3 - 2 * closed)
    overcast.gloom = overcast.cover * below_clouds
    rainfall.amount = max(weather.strength - FIRST_DROPS, 0.0) / (1 - FIRST_DROPS) * below_clouds
    is_easing_off = weather.kind == "clear"
    rainfall.snows_everywhere = (
        world.resource(WeatherSpell).snows_everywhere if is_easing_off else weather.kind == "snow"
    )
    if rainfall.amount and world.resource(RoofMap).update(eye, at_once=dt == 0 or time.paused):
        world.resource(Screen).stale = True


def draw_precipitation(world: World) -> None:
    rainfall = world.resource(Rainfall)
    if rainfall.amount and not world.resource(FrameUniforms)["liquid"].item(3):
        eye, seconds = world.resource(View).eye, world.resource(Time).elapsed
        world.resource(PrecipitationPass).draw(eye, seconds, rainfall.amount, rainfall.snows_everywhere)


def clear_the_sky(world: World) -> None:
    """For a part that is removed."""
    if (overcast := world.try_resource(Overcast)) is not None:
        overcast.cover = overcast.gloom = 0.0
