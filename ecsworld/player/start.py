"""Where players start."""

from ecsworld.blocks.solids import Solids
from ecsworld.components import Body
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.world import World
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.base import Spawn


def spawn_point(world: World) -> Spawn:
    """The scene's, or else the terrain's."""
    position, terrain = world.resource(StartOptions).position, world.resource(VoxelStore).terrain
    if position is None:
        return terrain.spawn()
    x, z = position[0], position[-1]
    ground = world.resource(Solids).surface(x, z, Body().width)
    y = position[1] if len(position) == 3 else terrain.spawn().position[1] if ground is None else ground
    return Spawn((x, y, z), flying=ground is None)
