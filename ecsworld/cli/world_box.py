"""Reads a box of a saved world, as a player would find it, with no window and no change to the save."""

import logging
from dataclasses import replace
from pathlib import Path

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.build_tools.limits import require_in_world
from ecsworld.core.faults import Faults
from ecsworld.errors import printable
from ecsworld.history.boxes import BlockBox
from ecsworld.history.jobs import complete
from ecsworld.history.slices import LandLoader, require_terrain
from ecsworld.launch import Launch, build_app
from ecsworld.maths import Cell
from ecsworld.offscreen import Offscreen
from ecsworld.saves.catalogue import scene_of
from ecsworld.voxel.region import Region, structure_blocks, take_ids
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.structures.converting.blocks import StructureBlocks
from ecsworld.voxel.structures.structure import Progress

log = logging.getLogger(__name__)


def read_world_box(world: Path, first: Cell, second: Cell, plugins: list[Path], progress: Progress) -> StructureBlocks:
    require_in_world(box := BlockBox.between(first, second))
    region, parts = Region(box.size), box.slices()
    # The quality "auto" would ask OpenGL for the graphics card.
    launch = Launch(radius=1, horizon=0, quality="low", plugins=plugins, personal=True, read_only=True)
    app = build_app(replace(launch, world=world, scene=scene_of(world)), lockstep=True)
    faults = app.resource(Faults)
    faults.fatal = True
    with Offscreen(app, draw=False, opengl=False) as run:
        run.settle()  # The scene's props level the ground once they have loaded.
        store, ids = app.resource(VoxelStore), app.resource(BlockIds)
        land = LandLoader(store, parts)
        for number, part in enumerate(parts):
            complete(land.load(number))
            require_terrain(store, [part])
            region.cells[part.within(box)] = store.read(*part)
            progress((number + 1) / len(parts))
        faults.check()
        take_ids(region, region.cells, ids.states, ids.id, app.resource(BlockTextures).pixels)
        blocks = structure_blocks(region)
    kinds = [blocks.shown_state(text).type for text in blocks.palette]
    if missing := ", ".join(sorted({kind.name for kind in kinds if kind.placeholder})):
        log.warning("The plugin of %s is missing, so its look is not known. Give it with --plugin.", printable(missing))
    return blocks
