"""Chooses the point and spot lights for this frame, draws their shadow maps, and gives them to the shaders."""

import numpy as np

from ecsworld.blocks.textures import BlockTextures
from ecsworld.components import Light
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.screen import Screen
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.render.chunks.lamplit import LamplitVoxels
from ecsworld.render.graphics import Graphics
from ecsworld.render.lamps import Lamps, LampUniforms
from ecsworld.render.programs import UNITS, Programs
from ecsworld.render.shadows.dirty_regions import DirtyShadowRegions
from ecsworld.render.shadows.lamp_shadows import LampShadows


def lamp_shadows(world: World, dt: float) -> None:
    """It runs in UPLOAD, so that settling waits for it."""
    table, transforms, regions = world.resource(Lamps), world.resource(Transforms), world.resource(DirtyShadowRegions)
    for entity in table.changed:
        table.store(entity, world.try_get(entity, Light), transforms.row_of.get(entity, -1))
    table.changed.clear()
    if (textures := world.try_resource(BlockTextures)) is not None:
        regions.follow_textures(textures.version)
    (pending := world.resource(PendingWork))["lamps"] = 0
    if not len(table) and not len(table.ranked):
        return
    level, shadows = world.resource(Graphics).level, world.resource(LampShadows)
    eye = np.array(world.resource(View).eye)
    table.choose(transforms.origins, eye, level.lamps, level.lamp_maps)
    regions.has_lamps = True
    shadows.follow(level, table, regions.take_for_lamps())
    # When no time passes, a picture may follow, so nothing is left for later. But more walls may be on their way.
    if dt == 0 and pending.total and world.resource(Time).lockstep:
        pending["lamps"] = 1
    elif shadows.redraw(level, table, eye, everything=dt == 0 and not pending.total):
        world.resource(Screen).stale = True


def lamps(world: World, dt: float) -> None:
    table, uniforms = world.resource(Lamps), world.resource(LampUniforms)
    uniforms.bind(UNITS["Lamps"])
    if len(table.strengths) or uniforms.count:
        _set_uniforms(world, table, uniforms)
    world.resource(Programs).lampless = uniforms.software and not uniforms.count


def _set_uniforms(world: World, table: Lamps, uniforms: LampUniforms) -> None:
    shadows, eye = world.resource(LampShadows), np.array(world.resource(View).eye)
    positions, origins, layers = shadows.placed(table.positions[: len(table.strengths)])
    # A lamp stays dark until its map is drawn, rather than shine through walls.
    shown = np.flatnonzero(layers >= 0)
    rows, count, positions = table.ranked[shown], len(shown), positions[shown]
    ranges = table.ranges[rows]
    axes = -world.resource(Transforms).bases[table.transform_rows[rows], :, 2]
    axes /= np.maximum(np.linalg.norm(axes, axis=1, keepdims=True), 1e-30)
    uniforms.count = count
    if shadows.atlas is not None:
        uniforms["map"][:2] = shadows.atlas.size, shadows.atlas.scale
        shadows.atlas.bind()
    uniforms["positions"][:count, :3], uniforms["positions"][:count, 3] = positions - eye, ranges**-2
    uniforms["colors"][:count, :3] = table.colors[rows] * table.strengths[shown, None]
    uniforms["cones"][:count, :3], uniforms["colors"][:count, 3] = axes * table.cones[rows, :1], table.cones[rows, 1]
    uniforms["origins"][:count, :3], uniforms["origins"][:count, 3] = origins[shown] - eye, layers[shown]
    uniforms.set_slices(positions - eye, ranges)
    uniforms.upload()
    world.resource(LamplitVoxels).fill(eye, positions, ranges, world.resource(Graphics).level.inner_leaves)


def light_moved(world: World, entity: Entity) -> None:
    if world.try_get(entity, Light) is not None:
        world.resource(Lamps).changed[entity] = None
