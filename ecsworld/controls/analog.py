"""Dead zones for sticks and triggers, and the thresholds at which they count as keys."""

import math

from ecsworld.core.keys import PAD_STICKS
from ecsworld.core.settings import Settings

PRESS_AT, RELEASE_AT = 0.5, 0.35
"""They differ, so that a stick that trembles at one of them does not press again and again."""
_STICKS = {key: stick for stick in (PAD_STICKS[:4], PAD_STICKS[4:]) for key in stick}


class AnalogKeys:
    """The state of the sticks and triggers, whether or not a screen has them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._raw: dict[str, float] = {}
        self.amounts: dict[str, float] = {}
        """With the dead zone taken out. Those at rest are left out."""
        self.down: set[str] = set()

    def move(self, key: str, amount: float) -> list[tuple[str, bool]]:
        """Returns the keys that this takes down (True) or up. It may be another way of the same stick."""
        self._raw[key] = float(amount)
        ways = {way: self._raw.get(way, 0.0) for way in _STICKS.get(key, (key,))}
        gain = _gain(math.hypot(*ways.values()), self._settings.dead_zone)
        crossings = []
        for way, raw in ways.items():
            self.amounts.pop(way, None)
            if pushed := raw * gain:
                self.amounts[way] = pushed
            if (pushed >= (RELEASE_AT if way in self.down else PRESS_AT)) != (way in self.down):
                self.down ^= {way}
                crossings.append((way, way in self.down))
        return crossings

    def clear(self) -> None:
        self._raw.clear()
        self.amounts.clear()
        self.down.clear()


def _gain(distance: float, dead_zone: float) -> float:
    """The dead zone is round. From its edge the amount rises from 0, and is the true one at twice as far out."""
    return 0.0 if distance <= dead_zone else min(2 * (distance - dead_zone) / distance, 1.0)
