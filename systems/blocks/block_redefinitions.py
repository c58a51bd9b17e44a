"""Loads the chosen texture pack, and marks the chunks whose blocks have been redefined as changed."""

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.core.faults import Faults
from ecsworld.core.settings import Settings
from ecsworld.ecs.world import World
from ecsworld.voxel.layout import NEIGHBOURS
from ecsworld.voxel.storage.store import VoxelStore

MOST_SHOWN = 3


def block_changes(world: World, dt: float) -> None:
    textures, pack = world.resource(BlockTextures), str(world.resource(Settings).texture_pack or "")
    if pack != textures.pack:
        faults = world.resource(Faults)
        for number, problem in enumerate(textures.use_pack(pack)):
            (faults.show_warning if number < MOST_SHOWN else faults.warning)(problem)
    ids = world.resource(BlockIds)
    if ids.redefined:
        _mark_redefined_chunks(world.resource(VoxelStore), ids)


def _mark_redefined_chunks(store: VoxelStore, ids: BlockIds) -> None:
    redefined = np.zeros(len(ids.states), bool)
    redefined[list(ids.redefined)] = True
    ids.redefined.clear()
    for (x, z), column in store.loaded.items():
        if redefined.take(column.values()).any():
            for dx, dz in NEIGHBOURS:
                store.light.pop((x + dx, z + dz), None)
                if (x + dx, z + dz) in store.loaded:
                    store.changed.setdefault((x + dx, z + dz), False)
