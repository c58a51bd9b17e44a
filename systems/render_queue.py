"""Culls, and fills the queues that the passes draw."""

import numpy as np

from ecsworld.ecs.world import World
from ecsworld.render.chunk_tables import ChunkTables
from ecsworld.render.instances import BLENDED, SOLID
from ecsworld.render.prop_queue import BlendedProps, SolidProps
from ecsworld.render.queue import VoxelQueue
from ecsworld.resources.chunk_map import sight_distance
from ecsworld.resources.graphics import Graphics
from ecsworld.resources.settings import Settings
from ecsworld.resources.view import View


def render_queue(world: World, dt: float) -> None:
    view, reach = world.resource(View), sight_distance(world.resource(Settings).radius)
    eye = np.array(view.eye)
    world.resource(VoxelQueue).fill(
        world.resource(ChunkTables), view, reach, world.resource(Graphics).level.inner_leaves
    )
    world.resource(SolidProps).fill(SOLID, eye, view.planes, reach)
    world.resource(BlendedProps).fill(BLENDED, eye, view.planes, reach, far_to_near=True)
