"""A player's hearts and bubbles."""

import math

from ecsworld import Entity, Time, World
from ecsworld.components import Health
from ecsworld.survival.components import FULL_BREATH, Survivor
from ecsworld.widgets import Image, Row

ICONS = 10
LOW_HALVES = 6
"""With no more half hearts than this, they flash."""
_HURT_SECONDS, _HURT_BLINK, _LOW_BLINK = 0.6, 0.15, 0.4
_HEARTS = ("ecsworld:heart_empty", "ecsworld:heart_half", "ecsworld:heart")
_HURT_COLOR, _LOW_COLOR = "#ffffffd0", "#ffe0d080"


class Meters:
    """Two widgets, which update keeps current. It assigns to them only when they are to look different."""

    def __init__(self) -> None:
        self._hearts = [Image(_HEARTS[0]) for _ in range(ICONS)]
        self._bubbles = [Image("ecsworld:bubble") for _ in range(ICONS)]
        self.hearts = Row(self._hearts, gap=0, padding=1)
        self.bubbles = Row(self._bubbles, gap=0, padding=1, visible=False)
        self._points, self._hurt_at = 0.0, -math.inf
        self._shown: object = None

    def update(self, world: World, player: Entity) -> None:
        health, survivor = world.try_get(player, Health), world.try_get(player, Survivor)
        now, points = world.resource(Time).elapsed, 0.0 if health is None else health.points
        self._hurt_at, self._points = now if points < self._points else self._hurt_at, points
        halves = None if health is None else _share(points, health.most, 2 * ICONS)
        underwater = survivor is not None and survivor.breath < FULL_BREATH
        bubbles = _share(survivor.breath, FULL_BREATH, ICONS) if survivor is not None and underwater else 0
        flash = None
        if 0 <= now - self._hurt_at < _HURT_SECONDS:
            flash = None if (now - self._hurt_at) // _HURT_BLINK % 2 else _HURT_COLOR
        elif halves is not None and halves <= LOW_HALVES:
            flash = None if now // _LOW_BLINK % 2 else _LOW_COLOR
        if (halves, bubbles, flash) == self._shown:
            return
        self._shown = halves, bubbles, flash
        self.hearts.visible, self.hearts.background, self.bubbles.visible = halves is not None, flash, bubbles > 0
        for number, (heart, bubble) in enumerate(zip(self._hearts, self._bubbles, strict=True)):
            heart.source = _HEARTS[min(max((halves or 0) - 2 * number, 0), 2)]
            bubble.visible = number < bubbles


def _share(amount: float, most: float, steps: int) -> int:
    """Rounded up, so that the last shows until nothing is left."""
    return min(max(math.ceil(round(amount / most * steps, 6)), int(amount > 0)), steps) if most > 0 else 0
