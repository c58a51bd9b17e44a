"""Draws the shadow casters into one of the sun's maps."""

import math

from ecsworld.ecs.world import World
from ecsworld.gpu import gl
from ecsworld.gpu.state import set_state
from ecsworld.gpu.target import DepthTarget
from ecsworld.maths import Array, frustum_planes
from ecsworld.render.chunks.queue import VoxelQueue
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.render.chunks.voxel_pass import VoxelPass
from ecsworld.render.props.kernels import CASTS
from ecsworld.render.props.prop_pass import PropPass
from ecsworld.render.props.queue import PropQueue
from ecsworld.voxel.visibility.culling import MASKED, OPAQUE

_PLANT_TEXEL = 0.11
"""Plants cast only into maps whose texels are smaller than this."""


class Casters:
    def __init__(self, world: World, tables: ChunkTables, props: PropPass, prop_queue: PropQueue) -> None:
        self._world = world
        self._tables = tables
        self._props = props
        self._voxel_queue = VoxelQueue()
        self._prop_queue = prop_queue

    def draw(self, target: DepthTarget, to_clip: Array, eye: Array, light: Array, texel: float) -> None:
        """to_clip takes positions relative to the eye. texel is the map's, in blocks."""
        target.bind()
        set_state(depth="write")
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        planes, tables, voxels = frustum_planes(to_clip), self._tables, self._voxel_queue
        if len(tables):
            voxels.fill_casters(tables, tables.sunlit, eye, planes, light, plants=texel < _PLANT_TEXEL)
            self._world.resource(VoxelPass).draw_list("voxel_shadow_opaque", voxels.draws, OPAQUE, to_clip)
            self._world.resource(VoxelPass).draw_list("voxel_shadow_masked", voxels.draws, MASKED, to_clip)
        self._prop_queue.fill(CASTS, eye, planes, math.inf, texel)
        self._props.draw_casters(self._prop_queue, to_clip)
