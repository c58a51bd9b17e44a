"""Brings the shadow maps up to date."""

import numpy as np

from ecsworld.blocks.textures import BlockTextures
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.render.graphics import Graphics
from ecsworld.render.lamps import Lamps, LampUniforms
from ecsworld.render.shadows.dirty_regions import DirtyShadowRegions
from ecsworld.render.shadows.lamp_shadow import LampShadow
from ecsworld.render.shadows.sun_shadows import SunShadows
from ecsworld.render.sky.sky_pass import SkyPass


def shadow(world: World, dt: float) -> None:
    level, eye = world.resource(Graphics).level, np.array(world.resource(View).eye)
    if (textures := world.try_resource(BlockTextures)) is not None:
        world.resource(DirtyShadowRegions).follow_textures(textures.version)
    changes = world.resource(DirtyShadowRegions).take()
    # A frame in which no time passes is a screenshot, so no work can be left for a later one.
    still = dt == 0
    light = world.resource(SkyPass).atmosphere.key_direction
    world.resource(SunShadows).update(level, eye, light, changes, still or world.resource(Time).lockstep)
    lamp_shadow = world.resource(LampShadow)
    if level.fine:
        lamp_shadow.update(world.resource(Lamps), world.resource(LampUniforms), eye, changes, None if still else dt)
    else:
        lamp_shadow.forget()
