"""The built-in blocks and terrains, and the chunks around the camera."""

from ecsworld.app import App
from ecsworld.components import Chunk
from ecsworld.components.chunks import MeshJob
from ecsworld.ecs.ledger import Ledger
from ecsworld.ecs.schedule import Stage
from ecsworld.events import PluginAdded, Started
from ecsworld.paths import ASSETS
from ecsworld.resources.block_behaviours import BlockBehaviours
from ecsworld.resources.block_ids import BlockIds
from ecsworld.resources.block_textures import BlockTextures
from ecsworld.resources.blocks import Blocks
from ecsworld.resources.chunk_map import ChunkMap
from ecsworld.resources.mesh_queue import MeshQueue
from ecsworld.resources.providing import provide_all
from ecsworld.resources.solids import Solids
from ecsworld.resources.terrains import Terrains
from ecsworld.resources.voxels import Voxels
from ecsworld.systems.block_changes import block_changes
from ecsworld.systems.chunk_streaming import chunk_removed, chunk_streaming
from ecsworld.systems.garbage import Heap, garbage
from ecsworld.systems.meshing import job_removed, meshing
from ecsworld.systems.terrain_changes import TerrainInUse, choose_terrain, open_store, settle_terrain, terrain_changes
from ecsworld.voxel.definitions import read_block_table
from ecsworld.voxel.store import VoxelStore
from ecsworld.voxel.terrain.classic import ClassicTerrain
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.plain import FlatTerrain, VoidTerrain

requires = ("ecsworld.hierarchy",)


def setup(app: App) -> None:
    ledger = app.resource(Ledger)
    blocks, textures, behaviours = BlockIds(ledger), BlockTextures(), BlockBehaviours(ledger)
    terrains = Terrains(ledger)
    for resource in (blocks, textures, behaviours, Blocks(blocks, textures, behaviours, ledger), terrains):
        app.add_resource(resource)
    for block in read_block_table(ASSETS / "blocks.toml"):
        blocks.define(block)
    terrains.add_native("default", DefaultTerrain)
    terrains.add_native("classic", ClassicTerrain)
    terrains.add_native("flat", FlatTerrain)
    terrains.add_native("void", VoidTerrain)

    app.provide(TerrainInUse, choose_terrain)
    app.provide(VoxelStore, open_store)
    provide_all(app, Voxels, Solids, ChunkMap, MeshQueue, Heap)
    app.on_remove(Chunk, chunk_removed)
    app.on_remove(MeshJob, job_removed)
    app.on(Started, settle_terrain)
    app.on(PluginAdded, terrain_changes)
    app.add_system(terrain_changes, Stage.STREAMING)
    app.add_system(chunk_streaming, Stage.STREAMING)
    app.add_system(block_changes, Stage.MESHING)
    app.add_system(meshing, Stage.MESHING)
    app.add_system(garbage, Stage.MESHING)
