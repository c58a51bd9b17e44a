"""Takes up a new texture pack, and has the chunks built again whose blocks have been redefined."""

import numpy as np

from ecsworld.ecs.world import World
from ecsworld.resources.block_ids import BlockIds
from ecsworld.resources.block_textures import BlockTextures
from ecsworld.resources.faults import Faults
from ecsworld.resources.settings import Settings
from ecsworld.voxel.layout import NEIGHBOURS
from ecsworld.voxel.store import VoxelStore

MOST_SHOWN = 3


def block_changes(world: World, dt: float) -> None:
    textures, pack = world.resource(BlockTextures), str(world.resource(Settings).texture_pack or "")
    if pack != textures.pack:
        faults = world.resource(Faults)
        for place, problem in enumerate(textures.use_pack(pack)):
            (faults.advise if place < MOST_SHOWN else faults.warning)(problem)
    ids = world.resource(BlockIds)
    if ids.restyled:
        _rebuild(world.resource(VoxelStore), ids)


def _rebuild(store: VoxelStore, ids: BlockIds) -> None:
    restyled = np.zeros(len(ids.states), bool)
    restyled[list(ids.restyled)] = True
    first = min(ids.restyled)
    ids.restyled.clear()
    for (x, z), column in store.loaded.items():
        # Plugins' ids come after the built-in ones, so the maximum rules out most chunks at little cost.
        mixed = column.pages.max(initial=0) >= first and restyled.take(column.pages).any()
        if mixed or restyled[~column.table[column.table < 0]].any():
            for dx, dz in NEIGHBOURS:
                store.light.pop((x + dx, z + dz), None)
                if (x + dx, z + dz) in store.loaded:
                    store.changed.setdefault((x + dx, z + dz), False)
