"""Applies the quality setting. For `auto`, it starts from the kind of driver and steps down while frames are slow."""

import logging
import statistics

from ecsworld.core.hud import Hud
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.screen import Screen
from ecsworld.core.settings import MAX_HORIZON, Settings
from ecsworld.core.time import Time
from ecsworld.ecs.ownership import BUILT_IN
from ecsworld.ecs.world import World
from ecsworld.gpu.device import is_software
from ecsworld.render.auto_quality import AutoQuality, QualityChoice
from ecsworld.render.graphics import LEVELS, Graphics
from ecsworld.voxel.layout import MAX_RADIUS

log = logging.getLogger(__name__)

GPU_START, SOFTWARE_START = QualityChoice("high", 1.0, MAX_RADIUS), QualityChoice("low", 1.0, 8, 4096)
NEARER_VIEWS = ((MAX_RADIUS, 4096), (8, 4096), (6, 2048))
"""Steps of radius and horizon. The furthest land goes first, since it is missed least."""
LAST_RESORT = QualityChoice("low", 0.5, 5, 1024)
SCALE_STEP = 0.25
DENSE_HEIGHT = 1400
"""Pixels. A picture this tall is still sharp at half the size."""
SOFTWARE_RATE = 30
"""The target frame rate of a software renderer. It seldom reaches the display's rate at any quality."""
SMOOTH_RATE = 60
"""To reach a rate above this, only resolution is lowered."""
TOLERANCE = 1.12
"""Frames may take this many times as long as they should."""
SAMPLE_SECONDS, SAMPLE_FRAMES = 1.5, 5
LOADING_GRACE = 4
"""While chunks load, frames are slower than they will be, so the sample is this many times as long."""


def quality(world: World, dt: float) -> None:
    settings, graphics, auto = world.resource(Settings), world.resource(Graphics), world.resource(AutoQuality)
    if settings.quality != "auto":
        graphics.level, graphics.scale, auto.choice = LEVELS[settings.quality], 1.0, None
        _restore_radius(settings, auto)
    elif auto.choice is None:
        auto.software, auto.first_slow, auto.accepted_time = is_software(), None, 0.0
        auto.frame_times.clear()
        _apply(world, auto, SOFTWARE_START if auto.software else GPU_START)
    elif dt and not world.resource(Time).paused:
        auto.frame_times.append(dt)
        seconds = SAMPLE_SECONDS * (LOADING_GRACE if world.resource(PendingWork).total else 1)
        if len(auto.frame_times) >= SAMPLE_FRAMES and sum(auto.frame_times) > seconds:
            _adjust(world, auto, auto.choice, _trimmed_mean(auto.frame_times))
            auto.frame_times.clear()
    _set_default_horizon(settings, MAX_HORIZON if auto.choice is None else auto.choice.horizon)


def _trimmed_mean(frame_times: list[float]) -> float:
    """The slowest tenth are left out, as one-off stalls. A median would pass a game that misses every third refresh."""
    return statistics.fmean(sorted(frame_times)[: len(frame_times) * 9 // 10])


def _adjust(world: World, auto: AutoQuality, choice: QualityChoice, frame_time: float) -> None:
    settings, screen = world.resource(Settings), world.resource(Screen)
    rate = min(screen.refresh_rate, settings.frame_cap or screen.refresh_rate)
    rate = min(rate, SOFTWARE_RATE) if auto.software else rate
    if frame_time <= TOLERANCE * max(1 / rate, auto.accepted_time):
        auto.first_slow = None
        return
    first, first_time = auto.first_slow = auto.first_slow or (choice, frame_time)
    if choice.scale > (0.5 if screen.height >= DENSE_HEIGHT else 0.75):
        _apply(world, auto, choice._replace(scale=choice.scale - SCALE_STEP))
    elif frame_time > TOLERANCE / SMOOTH_RATE and choice != LAST_RESORT:
        _apply(world, auto, _with_less_detail(world, choice))
    elif first_time < TOLERANCE * frame_time <= TOLERANCE**2 / SOFTWARE_RATE:
        # The game is playable, and drawing is not the bottleneck. So the resolution was lowered for nothing.
        auto.accepted_time, auto.first_slow = frame_time, None
        if (restored := first._replace(level=choice.level)) != choice:
            _apply(world, auto, restored)


def _with_less_detail(world: World, choice: QualityChoice) -> QualityChoice:
    if cheaper := list(LEVELS)[: list(LEVELS).index(choice.level)]:
        return choice._replace(level=cheaper[-1])
    settings = world.resource(Settings)
    for radius, horizon in NEARER_VIEWS:
        lowers_radius = not settings.radius_chosen and radius < min(choice.radius, settings.radius)
        if lowers_radius or (_controls_horizon(world) and horizon < choice.horizon):
            return choice._replace(radius=min(radius, choice.radius), horizon=min(horizon, choice.horizon))
    return LAST_RESORT


def _controls_horizon(world: World) -> bool:
    return not world.resource(Settings).horizon_chosen and BUILT_IN + "horizon" in world.resource(PluginRegistry)


def _set_default_horizon(settings: Settings, blocks: int) -> None:
    if not settings.horizon_chosen and settings.horizon != blocks:
        settings.horizon = blocks
        settings.horizon_chosen = False  # Assigning a horizon counts as choosing it.


def _apply(world: World, auto: AutoQuality, choice: QualityChoice) -> None:
    settings, graphics = world.resource(Settings), world.resource(Graphics)
    auto.choice = choice
    graphics.level, graphics.scale = LEVELS[choice.level], choice.scale
    _restore_radius(settings, auto)
    if not settings.radius_chosen and choice.radius < settings.radius:
        auto.lowered_radius = settings.radius, choice.radius
        settings.radius = choice.radius
    picked = str(graphics) if settings.radius_chosen else f"{graphics}, radius {settings.radius}"
    if _controls_horizon(world):
        picked += f", horizon {choice.horizon}"
    hud = world.resource(Hud)
    hud.messages = [message for message in hud.messages if message.text != auto.message_text]
    auto.message_text = f"Quality: {picked}, chosen for this computer. The quality setting overrides it."
    log.info("%s", auto.message_text)
    hud.say(auto.message_text)


def _restore_radius(settings: Settings, auto: AutoQuality) -> None:
    if auto.lowered_radius is not None and settings.radius == auto.lowered_radius[1] and not settings.radius_chosen:
        settings.radius = auto.lowered_radius[0]
    auto.lowered_radius = None
