"""Draws the world: opaque things, the sky, then blended things from far to near with depth writes off."""

from ecsworld.blocks.chunk_map import sight_distance
from ecsworld.core.settings import Settings
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.gpu import gl
from ecsworld.gpu.state import set_state
from ecsworld.render.blended.order import BlendQueue, QuadStep
from ecsworld.render.blended.triangle_order import TriangleOrders
from ecsworld.render.chunks.block_interior import draw_block_interior
from ecsworld.render.chunks.cave_pass import CavePass
from ecsworld.render.chunks.crossed_quads import CrossedQuads
from ecsworld.render.chunks.lamplit import LamplitVoxels
from ecsworld.render.chunks.queue import VoxelQueue
from ecsworld.render.chunks.voxel_pass import VoxelPass
from ecsworld.render.depth_bias import DepthBias, biased_depth, set_depth_bias
from ecsworld.render.graphics import Graphics
from ecsworld.render.hooks import DrawHooks
from ecsworld.render.particles.particle_pass import ParticlePass
from ecsworld.render.post import apply_ambient_occlusion
from ecsworld.render.programs import Programs
from ecsworld.render.props.prop_pass import ALL_HEIGHTS, Blending, PropPass
from ecsworld.render.props.queue import BlendedProps, SolidProps
from ecsworld.render.sky.sky_pass import CLOUD_HEIGHT, SkyPass
from ecsworld.render.targets import Targets
from ecsworld.voxel.visibility.culling import BLENDED, MASKED, OPAQUE


def render(world: World, dt: float) -> None:
    targets, view, sky = world.resource(Targets), world.resource(View), world.resource(SkyPass)
    targets.scene.bind()
    set_state(depth="write", cull=True)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
    for draw in world.resource(DrawHooks).depth:
        draw()
    with biased_depth(clamp=not view.cuts_away):
        _draw_solid(world)
    world.resource(CavePass).draw_under(view.eye, sight_distance(world.resource(Settings).radius))
    for draw in world.resource(DrawHooks).backdrop:
        draw()
    sky.draw_under()
    if world.resource(Graphics).level.fine:
        apply_ambient_occlusion(targets, world.resource(Programs))
    clouds = CLOUD_HEIGHT - view.eye.y
    _draw_blended(world, ALL_HEIGHTS[0], clouds if clouds < 0 else ALL_HEIGHTS[1])
    if clouds < 0:
        sky.draw_clouds("over")
        for draw in world.resource(DrawHooks).over_clouds:
            draw()
        _draw_blended(world, clouds, ALL_HEIGHTS[1], voxels=False)
    draw_block_interior(world, view.eye)
    with biased_depth(clamp=not view.cuts_away):
        set_depth_bias(DepthBias.DECALS)
        for draw in world.resource(DrawHooks).blended:
            draw()
        world.resource(ParticlePass).draw_puffs()


def _draw_solid(world: World) -> None:
    props, solid = world.resource(PropPass), world.resource(SolidProps)
    set_depth_bias(DepthBias.PROPS)
    props.draw_depth(solid)
    # Leaves hide much of the ground, which then need not be shaded.
    set_state(depth="write", cull=True, srgb=False)  # voxel.frag encodes these itself.
    set_depth_bias(DepthBias.BLOCKS)
    _draw_voxels(world, "masked", MASKED)
    _draw_voxels(world, "opaque", OPAQUE)
    _, counts, bases = world.resource(CrossedQuads).near(world.resource(View).eye)
    if len(counts):
        world.resource(VoxelPass).draw("crossed_voxel", counts, bases)
    set_state(depth="write", cull=True)
    props.draw_solid(solid)
    set_depth_bias(DepthBias.PROPS)
    for draw in world.resource(DrawHooks).solid:
        draw()
    world.resource(ParticlePass).draw_chips()


def _draw_voxels(world: World, kind: str, which: int) -> None:
    """An app with no voxels has no VoxelPass to ask for."""
    for program, draws in world.resource(LamplitVoxels).parts or [("voxel", world.resource(VoxelQueue).draws)]:
        if draws.totals[which]:
            world.resource(VoxelPass).draw_list(f"{program}_{kind}", draws, which)


def _blended_voxel_program(world: World) -> str:
    parts = world.resource(LamplitVoxels).parts
    return "lampless_voxel_blended" if parts and not parts[0][1].totals[BLENDED] else "voxel_blended"


def _draw_blended(world: World, low: float, high: float, voxels: bool = True) -> None:
    """Props are drawn between two heights, which are relative to the eye."""
    queue, orders = world.resource(BlendedProps), world.resource(TriangleOrders)
    set_state(depth="test", blend="over", cull=True)
    with biased_depth(clamp=not world.resource(View).cuts_away):
        for step in world.resource(BlendQueue):
            if isinstance(step, QuadStep):
                if voxels and len(step.counts):
                    set_depth_bias(DepthBias.BLOCKS)
                    world.resource(VoxelPass).draw(_blended_voxel_program(world), *step)
            else:
                indices = orders.indices(queue.rows.item(step.first)) if step.end == step.first + 1 else None
                slab = max(step.slab[0], low), min(step.slab[1], high)
                set_depth_bias(DepthBias.DECALS)
                world.resource(PropPass).draw(queue, queue.runs(step.first, step.end), Blending(slab, indices))
