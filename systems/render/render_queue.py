"""Culls, and fills the queues that the passes draw."""

import numpy as np

from ecsworld.blocks.chunk_map import sight_distance
from ecsworld.core.settings import Settings
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.render.chunks.queue import VoxelQueue
from ecsworld.render.chunks.see_through import sees_through_blocks
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.render.graphics import Graphics
from ecsworld.render.props.kernels import BLENDED, SOLID
from ecsworld.render.props.queue import BlendedProps, SolidProps


def render_queue(world: World, dt: float) -> None:
    view, reach = world.resource(View), sight_distance(world.resource(Settings).radius)
    eye = np.array(view.eye)
    inner_leaves, occlude = world.resource(Graphics).level.inner_leaves, not sees_through_blocks(world, view.eye)
    world.resource(VoxelQueue).fill(world.resource(ChunkTables), view, reach, inner_leaves, occlude)
    world.resource(SolidProps).fill(SOLID, eye, view.planes, reach)
    world.resource(BlendedProps).fill(BLENDED, eye, view.planes, reach, far_to_near=True)
