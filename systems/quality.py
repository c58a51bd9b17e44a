"""Applies the quality setting. For `auto`, it starts from the kind of driver and steps down while frames are slow."""

import logging
import statistics
from dataclasses import dataclass, field

from ecsworld.ecs.world import World
from ecsworld.gpu.device import is_software
from ecsworld.resources.backlog import Backlog
from ecsworld.resources.graphics import LEVELS, Graphics
from ecsworld.resources.hud import Hud
from ecsworld.resources.settings import Settings
from ecsworld.resources.time import Time
from ecsworld.voxel.layout import MAX_RADIUS

log = logging.getLogger(__name__)

LADDER = (
    # Level, scale and the largest radius. A slow driver is held up by geometry at least as much as by pixels.
    ("high", 1.0, MAX_RADIUS),
    ("medium", 1.0, MAX_RADIUS),
    ("low", 1.0, MAX_RADIUS),
    ("low", 1.0, 8),
    ("low", 0.75, 6),
    ("low", 0.5, 5),
)
SOFTWARE_RUNG = 3
SLOW_FRAME = 1 / 27
"""Seconds. It is a little over two refreshes at 60 Hz, so a steady 30 frames a second passes."""
SAMPLE_SECONDS = 1.5
LOADING_GRACE = 4
"""While chunks load, frames are slower than they will be, so the sample is this many times as long."""


@dataclass(slots=True)
class AutoQuality:
    rung: int | None = None
    lowered: tuple[int, int] | None = None
    """The radius that it found, and the one that it set."""
    frames: list[float] = field(default_factory=list)
    said: str = ""


def quality(world: World, dt: float) -> None:
    settings, graphics, auto = world.resource(Settings), world.resource(Graphics), world.resource(AutoQuality)
    if settings.quality != "auto":
        graphics.level, graphics.scale, auto.rung = LEVELS[settings.quality], 1.0, None
        if auto.lowered is not None and settings.radius == auto.lowered[1]:
            settings.radius = auto.lowered[0]
        auto.lowered = None
    elif auto.rung is None:
        _choose(world, auto, SOFTWARE_RUNG if is_software() else 0)
    elif dt and not world.resource(Time).paused and auto.rung + 1 < len(LADDER):
        auto.frames.append(dt)
        if sum(auto.frames) > SAMPLE_SECONDS * (LOADING_GRACE if world.resource(Backlog).total else 1):
            # The median passes over one-off stalls, such as a shader compiling.
            slow = statistics.median(auto.frames) > SLOW_FRAME
            auto.frames.clear()
            if slow:
                _choose(world, auto, auto.rung + 1)


def _choose(world: World, auto: AutoQuality, rung: int) -> None:
    settings, graphics = world.resource(Settings), world.resource(Graphics)
    auto.rung = rung
    name, graphics.scale, radius = LADDER[rung]
    graphics.level = LEVELS[name]
    if not settings.radius_chosen and radius < settings.radius:
        auto.lowered = (auto.lowered or (settings.radius,))[0], radius
        settings.radius = radius
    picked = str(graphics) if settings.radius_chosen else f"{graphics}, radius {settings.radius}"
    hud = world.resource(Hud)
    hud.messages = [message for message in hud.messages if message.text != auto.said]
    auto.said = f"Quality: {picked}, chosen for this computer. The quality setting overrides it."
    log.info("%s", auto.said)
    hud.say(auto.said)
