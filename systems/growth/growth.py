"""Visits one chunk in each frame, if any is due."""

import math
from collections.abc import Callable

from ecsworld.block_ticks.block_updates import BlockUpdates
from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.blocks.edit_cause import cause_scope
from ecsworld.components import Chunk, Player, Transform
from ecsworld.core.events import Saving
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.growth.grass import tend_soil
from ecsworld.growth.leaves import drop_leaves, find_loose_leaves
from ecsworld.growth.pending import Chore, PendingGrowth
from ecsworld.growth.plants import start_generated_plants, tend_plants
from ecsworld.growth.watcher import GrowthWatcher
from ecsworld.voxel.layout import Key, chunks_touching
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.version_2 import sites_of

VILLAGE_REACH, VILLAGE_SECONDS = 32, 2.0
"""How near a player starts a village's crops, and how often that is checked."""
_CHORES: dict[Chore, Callable[[World, Key], None]] = {
    "plants": tend_plants,
    "soil": tend_soil,
    "cuts": find_loose_leaves,
    "falling": drop_leaves,
    "village": start_generated_plants,
}


def growth(world: World, dt: float) -> None:
    watcher, pending = world.resource(GrowthWatcher), world.resource(PendingGrowth)
    watcher.singles = 0
    if not (watcher.boxes or pending.visits) or world.resource(BlockUpdates).held:
        return
    watcher.search_boxes()
    while (visit := pending.pop_due()) is not None:
        chore, key = visit
        if key in world.resource(ChunkMap).entities:
            with cause_scope(world.resource(VoxelStore)):
                _CHORES[chore](world, key)
            return
        pending.villages.discard(key)


class VillageCrops:
    def __init__(self) -> None:
        self._wait = 0.0

    def __call__(self, world: World, dt: float) -> None:
        self._wait -= dt
        if self._wait > 0:
            return
        self._wait = VILLAGE_SECONDS
        if (sites := sites_of(world.resource(VoxelStore).terrain)) is None:
            return
        pending, loaded = world.resource(PendingGrowth), world.resource(ChunkMap).entities
        for _, (_, transform) in world.query(Player, Transform):
            cell = [math.floor(part) for part in transform.position]
            for key in chunks_touching(cell, cell, VILLAGE_REACH):
                if key in loaded and key not in pending.villages and sites.changes(*key):
                    pending.villages.add(key)
                    pending.visit("village", key, 0.0)


def resume_chunk(world: World, entity: Entity, chunk: Chunk) -> None:
    world.resource(PendingGrowth).resume((chunk.x, chunk.z))


def pack_before_saving(world: World, _: Saving) -> None:
    world.resource(GrowthWatcher).search_boxes()
    world.resource(PendingGrowth).pack()
