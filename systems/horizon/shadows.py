"""Has the land's shadows cast again when the light, the eye or the tiles change, and blends in each result."""

import math
from functools import partial

import numpy as np
from pyglm import glm

from ecsworld.components.horizon import HorizonTile, TileLand
from ecsworld.core.daytime import Daytime
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.sky import Sky
from ecsworld.core.view import View
from ecsworld.core.workers import MESH, Workers
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.gpu.texture import pair_array_texture
from ecsworld.horizon.shadows import ShadowCasting, ShadowInputs
from ecsworld.horizon.view import HorizonView
from ecsworld.maths import Vec3
from ecsworld.render.frame import LandShadows
from ecsworld.render.sky.atmosphere import key_direction_at
from ecsworld.voxel.horizon.shadow_heights import CENTER_STEP, ShadowHeights, cast_shadows, casting_heights
from ecsworld.voxel.horizon.tile import TileKey

BLEND_SECONDS, HURRIED_SECONDS = 0.5, 0.1
"""From one result to the next. The next is ready by then, so a moving sun's shadows never stop."""
SMALLEST_TURN, JUMP = math.radians(0.02), math.radians(2.0)
LOW_LIGHT, HIGH_LIGHT = 0.5, 0.75
"""Sines of the light's height, between which the shadows fade out. Under a high light they would all be short."""
SLACK = 0.75 * CENTER_STEP
"""Blocks that the eye may stray from the centre."""


def horizon_shadows(world: World, dt: float) -> None:
    """With no time passing, as in a screenshot, the shadows are exact and there is no blend."""
    view, casting, shadows = world.resource(HorizonView), world.resource(ShadowCasting), world.resource(LandShadows)
    if not view.shown and casting.inputs is None:
        return
    clock, pending = world.resource(Daytime), world.resource(PendingWork)
    light = Vec3(*key_direction_at(clock.hours, clock.sun_tilt))
    if not view.shown or light.y >= HIGH_LIGHT or world.resource(Sky).studio:
        if casting.inputs is not None:
            _forget(casting, shadows, pending)
        return
    turn = math.inf if casting.inputs is None else glm.distance(light, casting.inputs.light)
    casting.is_hurried |= turn > JUMP
    reached = shadows.blend + dt / (HURRIED_SECONDS if casting.is_hurried else BLEND_SECONDS) if dt else math.inf
    shadows.blend = min(reached, 1.0)
    inputs = ShadowInputs(light, _center(world.resource(View).eye, casting.inputs), view.shown, casting.version)
    is_stale = casting.inputs is None or turn > (SMALLEST_TURN if dt else 0) or inputs[1:] != casting.inputs[1:]
    # A screenshot needs only the shadows of the last tiles.
    is_due = shadows.blend >= 0.5 if dt else not pending.get("horizon")
    if is_stale and is_due and casting.job is None:
        casting.inputs, is_stale = inputs, False
        job = partial(_cast, inputs, casting.heights.copy(), casting.latest)
        casting.job = world.resource(Workers).submit(MESH, job)
    if casting.job is not None and shadows.blend == 1 and world.resource(Workers).is_done(casting.job):
        job_done, casting.job = casting.job, None
        _show(casting, shadows, job_done.result())
        shadows.blend = min(reached - 1.0, 1.0)
    if casting.is_hurried and shadows.blend == 1 and casting.job is None and turn <= JUMP:
        casting.is_hurried = False
    shadows.strength = 0.0 if casting.latest is None else 1.0 - glm.smoothstep(LOW_LIGHT, HIGH_LIGHT, light.y)
    # While time passes there is always more to do, and the game must not count as loading.
    pending["horizon_shadows"] = not dt and (is_stale or casting.job is not None)


def tile_land_added(world: World, entity: Entity, land: TileLand) -> None:
    if (tile := world.try_get(entity, HorizonTile)) is not None:
        casting, key = world.resource(ShadowCasting), TileKey(tile.level, tile.x, tile.z)
        heights = casting_heights(land.surface)
        casting.version += key in world.resource(HorizonView).shown and heights != casting.heights.get(key)
        casting.heights[key] = heights


def casting_tile_removed(world: World, entity: Entity, tile: HorizonTile) -> None:
    world.resource(ShadowCasting).heights.pop(TileKey(tile.level, tile.x, tile.z), None)


def stop_shadows(world: World) -> None:
    """For a part that is removed."""
    if (shadows := world.try_resource(LandShadows)) is not None:
        shadows.strength, shadows.maps = 0.0, None
    world.resource(PendingWork)["horizon_shadows"] = 0


def _center(eye: Vec3, last: ShadowInputs | None) -> tuple[int, int]:
    if last is not None and max(abs(eye.x - last.center[0]), abs(eye.z - last.center[1])) < SLACK:
        return last.center
    return round(eye.x / CENTER_STEP) * CENTER_STEP, round(eye.z / CENTER_STEP) * CENTER_STEP


def _cast(inputs: ShadowInputs, heights: dict[TileKey, bytes], before: ShadowHeights | None) -> ShadowHeights:
    # A parent comes before its children, whose heights then replace those of its quarters.
    tiles = {key: heights[key] for key in inputs.shown if key in heights}
    return cast_shadows(tiles, inputs.center, np.array(inputs.light), before)


def _show(casting: ShadowCasting, shadows: LandShadows, result: ShadowHeights) -> None:
    casting.texture = pair_array_texture(result.tops, casting.texture)
    casting.latest, shadows.center, shadows.maps = result, result.center, casting.texture


def _forget(casting: ShadowCasting, shadows: LandShadows, pending: PendingWork) -> None:
    casting.inputs = casting.job = casting.latest = None
    shadows.strength, shadows.blend, pending["horizon_shadows"] = 0.0, 1.0, 0
