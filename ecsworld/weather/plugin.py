"""The `weather` part."""

from ecsworld.core.app import App
from ecsworld.core.events import Started
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.weather.weather import scene_weather, weather_changes
from ecsworld.weather.spells import WeatherSpell
from ecsworld.weather.weather import Weather

requires = ("ecsworld.core",)


def setup(app: App) -> None:
    app.add_resource(Weather(), saved=True)
    app.add_resource(WeatherSpell(), saved=True)
    app.on(Started, scene_weather)
    app.add_system(weather_changes, Stage.UPDATE)
    app.add_system(scene_weather, Stage.TRANSFORM)  # It runs while paused, as reloading does.
