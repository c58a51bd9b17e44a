"""Culls, and fills the queues that the passes draw."""

from ecsworld.ecs.world import World
from ecsworld.render.chunk_tables import ChunkTables
from ecsworld.render.queue import VoxelQueue
from ecsworld.resources.chunk_map import sight_distance
from ecsworld.resources.settings import Settings
from ecsworld.resources.view import View


def render_queue(world: World, dt: float) -> None:
    reach = sight_distance(world.resource(Settings).radius)
    world.resource(VoxelQueue).fill(world.resource(ChunkTables), world.resource(View), reach)
