"""Draws the world: opaque, masked, sky, then blended from far to near."""

from ecsworld.ecs.world import World
from ecsworld.gpu import gl
from ecsworld.gpu.state import set_state
from ecsworld.render.programs import Programs
from ecsworld.render.queue import VoxelQueue
from ecsworld.render.targets import Targets
from ecsworld.render.voxel_pass import VoxelPass
from ecsworld.resources.screen import Screen
from ecsworld.resources.settings import Settings
from ecsworld.voxel.culling import BLENDED, MASKED, OPAQUE


def render(world: World, dt: float) -> None:
    screen, targets, programs = world.resource(Screen), world.resource(Targets), world.resource(Programs)
    voxels, queue = world.resource(VoxelPass), world.resource(VoxelQueue)
    targets.fit(screen.width, screen.height, world.resource(Settings).quality)
    targets.scene.bind()

    set_state(depth_test=True, depth_write=True, blend=False, cull=True)
    gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
    programs.use("voxel_opaque")
    voxels.draw(queue, OPAQUE)
    programs.use("voxel_masked")
    voxels.draw(queue, MASKED)
    programs.use("sky")
    targets.draw_generated(3)

    set_state(depth_test=True, depth_write=False, blend=True, cull=True)
    programs.use("voxel_blended")
    voxels.draw(queue, BLENDED)
