"""Plays the rain: quieter under a roof, and not at all deep underground."""

import numpy as np

from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.precipitation.rainfall import Rainfall
from ecsworld.precipitation.roof_map import FALLING, FALLS, ROOF, RoofMap
from ecsworld.sound.sounds import Sounds

EARSHOT = 8
"""Blocks to each side."""
UNDER_A_ROOF = 0.35
"""The share of the volume that is left."""
FADES_FROM, SILENT_FROM = 4.0, 16.0
"""Blocks below the lowest place within earshot that the rain reaches."""
FADE_SECONDS = 0.8


def rain_sound(world: World, dt: float) -> None:
    rainfall = world.resource(Rainfall)
    if not (rainfall.amount or rainfall.sound) or (sounds := world.try_resource(Sounds)) is None:
        return
    rains = rainfall.amount > 0 and not rainfall.snows_everywhere
    wanted = rainfall.amount * _loudness(world.resource(RoofMap), world.resource(View).eye) if rains else 0.0
    if rainfall.sound is None:
        if not wanted:
            return
        rainfall.sound = sounds.play("rain", volume=0, loop=True)
    sound, step = rainfall.sound, dt / FADE_SECONDS
    sound.volume = min(max(wanted, sound.volume - step), sound.volume + step)
    if not (wanted or sound.volume):
        sound.stop()
        rainfall.sound = None


def _loudness(roofs: RoofMap, eye: Vec3) -> float:
    near = roofs.around(eye, EARSHOT)
    depths = near[..., ROOF] - eye.y
    beside = slice(EARSHOT - 1, EARSHOT + 2)
    shelter = UNDER_A_ROOF + (1 - UNDER_A_ROOF) * (depths[beside, beside] < 0).mean()
    burial = np.interp(depths.min(), (FADES_FROM, SILENT_FROM), (1, 0))
    return float((near[..., FALLS] == FALLING["rain"]).mean() * shelter * burial)
