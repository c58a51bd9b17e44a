"""Generates the stale chunks again, nearest first, within the frame's budget."""

from time import perf_counter

from ecsworld.core.pending_work import PendingWork
from ecsworld.core.view import View
from ecsworld.core.workers import Workers
from ecsworld.ecs.world import World
from ecsworld.voxel.layout import SIZE
from ecsworld.voxel.storage.store import VoxelStore

_SHARES = 4


def chunk_regeneration(world: World, dt: float) -> None:
    store = world.resource(VoxelStore)
    if store.stale:
        (x, _, z), deadline = world.resource(View).eye / SIZE - 0.5, world.resource(Workers).deadline(dt, _SHARES)
        for key in sorted(store.stale, key=lambda key: ((key[0] - x) ** 2 + (key[1] - z) ** 2, key)):
            store.load(key)
            if perf_counter() > deadline:
                break
    world.resource(PendingWork)["chunk_regeneration"] = len(store.stale)
