"""Takes up new textures, and has the chunks built again whose blocks have been redefined."""

from pathlib import Path

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.core.faults import Faults
from ecsworld.core.settings import Settings
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.files.watching import PollTimer, Watch
from ecsworld.voxel.block_types.textures import from_file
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


class TextureReloader:
    """Reads a plugin's or a pack's PNG again when it has been saved."""

    def __init__(self) -> None:
        self._watches: dict[Path, Watch] = {}
        self._rota = PollTimer()

    def __call__(self, world: World, dt: float) -> None:
        textures = world.try_resource(BlockTextures)
        if textures is None or not textures.files:
            return
        files = list(dict.fromkeys(textures.files.values()))
        for file in (files[place] for place in self._rota.due(len(files), dt)):
            if file not in self._watches:
                self._watches[file] = Watch()
                self._watches[file].follow([file])
            elif self._watches[file].changed():
                _reread(textures, file, world.resource(Faults))


def _reread(textures: BlockTextures, file: Path, faults: Faults) -> None:
    try:
        pixels = from_file(file)
    except BadValueError as error:
        faults.show_warning(f"{error} The texture stays as it was.")
        return
    for name in [name for name, source in textures.files.items() if source == file]:
        textures.put(name, pixels, file)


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
