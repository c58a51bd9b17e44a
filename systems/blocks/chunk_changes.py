"""Announces the chunks that were edited in this tick."""

from ecsworld.blocks.events import ChunksChanged
from ecsworld.ecs.world import World
from ecsworld.voxel.storage.store import VoxelStore


def chunk_changes(world: World, dt: float) -> None:
    store = world.resource(VoxelStore)
    writes, store.writes = store.writes, 0
    if store.changed:
        changed, store.changed = store.changed, {}
        world.emit(ChunksChanged(changed, writes))
