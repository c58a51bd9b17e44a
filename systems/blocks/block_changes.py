"""Takes up new textures, and has the chunks built again whose blocks have been redefined."""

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
        for place, problem in enumerate(textures.use_pack(pack)):
            (faults.show_warning if place < MOST_SHOWN else faults.warning)(problem)
    ids = world.resource(BlockIds)
    if ids.restyled:
        _rebuild(world.resource(VoxelStore), ids)


def _rebuild(store: VoxelStore, ids: BlockIds) -> None:
    restyled = np.zeros(len(ids.states), bool)
    restyled[list(ids.restyled)] = True
    ids.restyled.clear()
    for (x, z), column in store.loaded.items():
        if restyled.take(column.values()).any():
            for dx, dz in NEIGHBOURS:
                store.light.pop((x + dx, z + dz), None)
                if (x + dx, z + dz) in store.loaded:
                    store.changed.setdefault((x + dx, z + dz), False)
