"""A player who flies through blocks sees out of them, to the rooms and caves around."""

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Player
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, to_cell
from ecsworld.player.local import local_component
from ecsworld.player.noclip import is_noclipping
from ecsworld.voxel.storage.store import VoxelStore


def sees_through_blocks(world: World, eye: Vec3) -> bool:
    store = world.try_resource(VoxelStore)
    if store is None or not is_noclipping(local_component(world, Player)):
        return False
    block = store.loaded_block(*to_cell(eye))
    return block is not None and bool(world.resource(BlockIds).states[block].collision)
