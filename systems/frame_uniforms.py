"""Tells the shaders about the camera, the sky and the fog."""

import math

import numpy as np
from pyglm import glm

from ecsworld.ecs.world import World
from ecsworld.images import to_linear
from ecsworld.maths import Vec3
from ecsworld.render.atmosphere import atmosphere_at
from ecsworld.render.block_textures import block_pixels
from ecsworld.render.frame import FrameUniforms
from ecsworld.render.programs import UNITS
from ecsworld.resources.chunk_map import sight_distance
from ecsworld.resources.daytime import Daytime
from ecsworld.resources.screen import Screen
from ecsworld.resources.settings import Settings
from ecsworld.resources.solids import Solids
from ecsworld.resources.time import Time
from ecsworld.resources.view import View
from ecsworld.resources.voxels import Voxels
from ecsworld.voxel.layout import MAX_LIGHT, WRAP, Array

FOG_START = 0.6
"""Of the distance at which fog is total."""
HAZE = 0.0007
CLEAR_LIQUID, THICK_LIQUID = 0.07, 1.5
"""Fog densities, per block."""


def frame_uniforms(world: World, dt: float) -> None:
    uniforms, view, screen = world.resource(FrameUniforms), world.resource(View), world.resource(Screen)
    x, y, z = map(math.floor, view.eye)
    uniforms["view_projection"] = np.array(view.view_projection)
    uniforms["clip_to_ray"] = np.array(glm.inverse(view.view_projection))
    uniforms["eye_block"] = x % WRAP, y, z % WRAP, 0
    uniforms["eye_fraction"] = *(view.eye - Vec3(x, y, z)), world.resource(Time).elapsed
    uniforms["screen"] = screen.width, screen.height, 0, 0

    clock = world.resource(Daytime)
    air = atmosphere_at(clock.hours, clock.sun_tilt)
    uniforms["sun"] = *air.sun, 0
    uniforms["key_direction"] = *air.key_direction, 0
    for name, color in air.colors.items():
        uniforms[name] = color
    reach = sight_distance(world.resource(Settings).radius)
    uniforms["fog"] = reach * FOG_START, reach, HAZE, 0
    uniforms["liquid"] = _liquid(world, view, air.colors["sky_ambient"][:3])
    uniforms.upload()
    uniforms.bind(UNITS["Frame"])


def _liquid(world: World, view: View, daylight: Array) -> tuple[float, ...]:
    liquid = world.resource(Solids).liquid_at(*view.eye)
    if liquid is None:
        return 0, 0, 0, 0
    color = to_linear(block_pixels(liquid.faces[0].texture)[..., :3].mean(axis=(0, 1)) / 255)
    if not liquid.type.light:
        color *= daylight * (0.1 + 0.8 * world.resource(Voxels).light(view.eye)[0] / MAX_LIGHT)
    return *color, CLEAR_LIQUID if liquid.type.draw == "blended" else THICK_LIQUID
