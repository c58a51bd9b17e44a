"""Brings the sun's shadow maps up to date."""

import numpy as np

from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.render.graphics import Graphics
from ecsworld.render.shadows.dirty_regions import DirtyShadowRegions
from ecsworld.render.shadows.sun_shadows import SunShadows
from ecsworld.render.sky.sky_pass import SkyPass


def shadow(world: World, dt: float) -> None:
    level, eye = world.resource(Graphics).level, np.array(world.resource(View).eye)
    changes, light = world.resource(DirtyShadowRegions).take(), world.resource(SkyPass).atmosphere.key_direction
    # A frame in which no time passes is a screenshot, so no work can be left for a later one.
    world.resource(SunShadows).update(level, eye, light, changes, dt == 0 or world.resource(Time).lockstep)
