"""How long each spell of weather lasts."""

import functools
from dataclasses import dataclass
from random import Random

from ecsworld.ecs.world import World
from ecsworld.weather.weather import Weather

CLEAR_SECONDS, WET_SECONDS = (600.0, 1500.0), (120.0, 300.0)
"""The shortest and the longest. On average it is wet for a sixth of the time."""
FIRST_DAY = 1200.0
"""Seconds that a world stays clear at least, however short its days are."""


@dataclass(slots=True)
class WeatherSpell:
    """What the saved weather needs beside `Weather`."""

    number: int = 0
    kind: str = "clear"
    """A new spell begins when Weather.kind differs from this."""
    age: float = 0.0
    """Seconds for which the day's clock has run in it."""
    snows_everywhere: bool = False
    """Of the last wet spell, which goes on falling as it eases off."""
    in_scene: str = "changing"
    """The scene's key, when it was last applied."""

    def follow(self, kind: str) -> None:
        if kind != self.kind:
            self.number, self.kind, self.age = self.number + 1, kind, 0.0
            self.snows_everywhere = self.snows_everywhere if kind == "clear" else kind == "snow"

    def length(self, seed: int, day_length: float) -> float:
        shortest, longest = CLEAR_SECONDS if self.kind == "clear" else WET_SECONDS
        extra = (longest - shortest) * _roll(seed, self.number)
        return extra + (shortest if self.number else max(day_length, FIRST_DAY))


@functools.lru_cache(maxsize=16)
def _roll(seed: int, number: int) -> float:
    return Random(f"weather {seed} {number}").random()


def set_weather(world: World, kind: str) -> None:
    """At once, with no easing, and for a whole spell."""
    weather, spell = world.resource(Weather), world.resource(WeatherSpell)
    weather.kind = kind
    weather.strength = float(weather.kind != "clear")
    spell.follow(weather.kind)
    spell.age = 0.0
