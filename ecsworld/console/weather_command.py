"""The /weather command. Its docstring is its help."""

from typing import Annotated

from ecsworld.ecs.world import World
from ecsworld.weather.spells import set_weather
from ecsworld.weather.weather import KINDS, Weather

_REPORTS = {
    "clear": "The weather is clear.",
    "rain": "It is raining. Cold places get snow, and deserts stay dry.",
    "snow": "It is snowing everywhere.",
}


def weather(world: World, kind: Annotated[str, lambda world: KINDS] = "") -> str:
    """Shows or sets the weather.

    Give clear, rain or snow. It changes again by itself after some minutes, unless /time stop holds the clock.
    """
    if kind:
        set_weather(world, kind)
    return _REPORTS[world.resource(Weather).kind]
