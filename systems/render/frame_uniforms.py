"""Sets the per-frame uniforms: the camera, the sky and the fog."""

import math

import numpy as np
from pyglm import glm

from ecsworld.blocks.chunk_map import sight_distance
from ecsworld.blocks.solids import Solids
from ecsworld.blocks.textures import BlockTextures
from ecsworld.blocks.voxels import Voxels
from ecsworld.components.camera import FollowState
from ecsworld.core.daytime import Daytime
from ecsworld.core.faults import Faults
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.core.sky import Sky
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError, printable
from ecsworld.hierarchy.cameras import active_camera
from ecsworld.images import to_linear
from ecsworld.maths import Vec3
from ecsworld.render.frame import FOG_START, FrameUniforms, Haze, LandShadows, Overcast
from ecsworld.render.graphics import Graphics
from ecsworld.render.programs import UNITS, Programs
from ecsworld.render.sky.sky_pass import CLOUD_HEIGHT, SkyPass
from ecsworld.render.sky.skybox import read_skybox
from ecsworld.render.targets import Targets
from ecsworld.voxel.horizon.tile import FAR_FADE_START
from ecsworld.voxel.layout import CAVE_LIGHT, HEIGHT, MAX_LIGHT, WRAP
from ecsworld.voxel.storage.store import VoxelStore

CLEAR_LIQUID, THICK_LIQUID = 0.06, 1.5
"""Fog densities, per block."""
CLOUD_COVER, OVERCAST_COVER = 0.46, 0.72
OVERCAST_HAZE = 0.006
"""The density that rain adds to the air."""
WIND = 2.5
"""Blocks a second."""
LAND_SHADE = np.array([0.5, 0.4, 0.27, 0.0])
"""The share of the sky's red, green and blue that a hill's shadow loses, at most."""
FULL_SHADE_RATIO = 3.5
"""Of the key light to the sky's, from which all of that is lost."""
FLATTENS_PLANTS_WITHIN = 5.0
"""Blocks from a third-person camera, at most."""


def frame_uniforms(world: World, dt: float) -> None:
    uniforms, view, screen = world.resource(FrameUniforms), world.resource(View), world.resource(Screen)
    # Counted from this run's start: an old world's clock is too large for the GPU's 32 bits.
    targets, seconds = world.resource(Targets), world.resource(Time).elapsed - world.resource(StartOptions).elapsed
    targets.fit(screen.width, screen.height, world.resource(Graphics))
    x, y, z = map(math.floor, view.eye)
    uniforms["view_projection"] = np.array(view.view_projection)
    uniforms["clip_to_ray"] = np.array(glm.inverse(view.view_projection))
    uniforms["eye_block"] = x % WRAP, y, z % WRAP, 0
    uniforms["eye_cell"] = x, y, z, 0
    uniforms["eye_fraction"] = *(view.eye - Vec3(x, y, z)), seconds
    uniforms["screen"] = targets.scene.width, targets.scene.height, view.near, view.half_height

    sky, sky_pass, overcast = world.resource(Sky), world.resource(SkyPass), world.resource(Overcast)
    if sky.skybox != sky_pass.skybox_files:
        _load_skybox(sky, sky_pass, world.resource(Faults))
    sky_pass.update(sky, world.resource(Daytime), overcast.gloom)
    atmosphere = sky_pass.atmosphere
    uniforms["sky_rotation"][:3, :3] = atmosphere.sky_rotation
    uniforms["sun"] = *atmosphere.sky_rotation[0], atmosphere.night
    uniforms["key_direction"][:3] = atmosphere.key_direction
    for name, color in atmosphere.colors.items():
        uniforms[name] = color
    cover = 0.0 if sky.studio or sky_pass.has_skybox else CLOUD_COVER + (OVERCAST_COVER - CLOUD_COVER) * overcast.cover
    cloud_x, cloud_z = (view.eye.x + seconds * WIND) / WRAP % 1, view.eye.z / WRAP % 1
    uniforms["clouds"] = cloud_x, cloud_z, CLOUD_HEIGHT - view.eye.y, cover
    reach = sight_distance(world.resource(Settings).radius)
    # With no voxels to hide it, the sky below the horizon would be one flat grey.
    groundless = world.try_resource(Solids) is None and not sky.studio
    # A steep curve, since a little haze already hides the far land.
    haze = world.resource(Haze).density + OVERCAST_HAZE * overcast.gloom**3
    uniforms["fog"] = reach * FOG_START, reach, 0 if sky.studio else haze, groundless
    _set_liquid_uniforms(world, uniforms, view.eye)
    horizon = 0 if uniforms["liquid"].item(3) else world.resource(Haze).horizon
    uniforms["far_land"] = horizon, 0, max(FAR_FADE_START * horizon, reach * FOG_START), 0
    _set_cave_uniforms(world, uniforms, x, y, z)
    uniforms["follow"][0] = _follow_length(world)
    _set_land_shadows(world, uniforms, view.eye)
    uniforms.upload()
    uniforms.bind(UNITS["Frame"])
    uniforms.no_shadows.bind(UNITS["Shadows"])


def _set_land_shadows(world: World, uniforms: FrameUniforms, eye: Vec3) -> None:
    land = world.resource(LandShadows)
    # Even while the light is too high for any, since a change has shaders compiled.
    world.resource(Programs).land_shadows = world.resource(Haze).horizon > 0
    uniforms["land_shadow"] = land.center[0] - eye.x, land.center[1] - eye.z, land.blend, land.strength
    # It goes with the key light, which is black when the moon takes over and every shadow swings round.
    key, sky = uniforms["key_color"].item(0), uniforms["sky_ambient"].item(0)
    uniforms["land_shade"] = LAND_SHADE * min(key / (FULL_SHADE_RATIO * sky), 1.0) if land.strength else 0
    (land.maps or uniforms.no_land_shadows).bind(UNITS["land_shadow_maps"])


def _follow_length(world: World) -> float:
    camera = active_camera(world) if world.query(FollowState) else None
    state = None if camera is None else world.try_get(camera, FollowState)
    return 0.0 if state is None else min(state.length, FLATTENS_PLANTS_WITHIN)


def _load_skybox(sky: Sky, sky_pass: SkyPass, faults: Faults) -> None:
    faults.clear("skybox")
    try:
        faces = read_skybox(sky.skybox or ())
    except EcsworldError as error:
        faces = []
        faults.pin("skybox", printable(str(error)))
    sky_pass.load_skybox(sky.skybox, faces)


def _set_cave_uniforms(world: World, uniforms: FrameUniforms, x: int, y: int, z: int) -> None:
    """While the eye's chunk is being relit, the last value is kept."""
    store = world.try_resource(VoxelStore)
    uniforms["cave"][1] = CAVE_LIGHT / MAX_LIGHT
    # The eye sees a little light in the dark as a lot, so this makes the slider's steps look even.
    uniforms["cave"][2] = world.resource(Settings).brightness ** 1.5
    if store is None or not 0 <= y < HEIGHT:
        uniforms["cave"][0] = 0
    elif (light := store.light.get((x >> 4, z >> 4))) is not None:
        uniforms["cave"][0] = min(max(2 - (light.at(x, y, z) >> 4) / CAVE_LIGHT, 0.0), 1.0)


def _set_liquid_uniforms(world: World, uniforms: FrameUniforms, eye: Vec3) -> None:
    solids = world.try_resource(Solids)
    if solids is None or (liquid := solids.liquid_at(*eye)) is None:
        uniforms["liquid"] = 0
        return
    pixels = world.resource(BlockTextures).pixels(liquid.faces[0].texture)
    stride = max(len(pixels) // 16, 1)
    color = to_linear(pixels[::stride, ::stride, :3].mean(axis=(0, 1)) / 255)
    if not liquid.type.light:
        daylight = uniforms["sky_ambient"][:3] * (0.7, 1.25, 0.8)
        color *= daylight * (0.06 + 0.9 * world.resource(Voxels).light(eye)[0] / MAX_LIGHT)
    uniforms["liquid"] = *color, CLEAR_LIQUID if liquid.type.draw == "blended" else THICK_LIQUID
    uniforms["liquid_top"][0] = solids.liquid_top(*eye) - eye.y
