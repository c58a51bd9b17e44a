"""Changes the weather as the day's clock runs, and when the scene asks."""

from ecsworld.core.daytime import Daytime
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.screen import Screen
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.ownership import BUILT_IN
from ecsworld.ecs.world import World
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.weather.spells import WeatherSpell, set_weather
from ecsworld.weather.weather import Weather

EASE_SECONDS = 12.0
_SKY = BUILT_IN + "sky"


def weather_changes(world: World, dt: float) -> None:
    weather, spell, clock = world.resource(Weather), world.resource(WeatherSpell), world.resource(Daytime)
    spell.follow(weather.kind)
    if not (weather.held or clock.stopped) and clock.day_length > 0 and _SKY in world.resource(PluginRegistry):
        spell.age += dt
        if spell.age >= spell.length(world.resource(StartOptions).seed, clock.day_length):
            weather.kind = "rain" if weather.kind == "clear" else "clear"
            spell.follow(weather.kind)
    if weather.strength != (wet := weather.kind != "clear"):
        weather.strength = min(max(weather.strength + (dt if wet else -dt) / EASE_SECONDS, 0.0), 1.0)


def scene_weather(world: World, _: object) -> None:
    """Applies the scene's key when it changes, so a save keeps what the game has made of the weather since."""
    opened, spell = world.try_resource(OpenScene), world.resource(WeatherSpell)
    wanted = (opened and opened.scene and opened.scene.world.weather) or "changing"
    if wanted != spell.in_scene:
        spell.in_scene = wanted
        set_weather(world, "clear" if wanted == "changing" else wanted)
        world.resource(Weather).held = wanted != "changing"
        world.resource(Screen).stale = True
