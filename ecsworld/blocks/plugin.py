"""The built-in blocks and terrains, and the chunks around the camera and each ChunkLoader."""

from ecsworld.blocks.api import Blocks
from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.blocks.heap import CollectorState
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.solids import Solids
from ecsworld.blocks.terrain_in_use import TerrainInUse, apply_start_options, choose_terrain, open_store
from ecsworld.blocks.terrains import Terrains
from ecsworld.blocks.textures import BlockTextures
from ecsworld.blocks.traits import BlockTraits
from ecsworld.blocks.voxels import Voxels
from ecsworld.components import Chunk, ChunkLoader
from ecsworld.core.app import App
from ecsworld.core.events import PluginAdded, Started
from ecsworld.core.providing import provide_all
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.blocks.block_redefinitions import block_changes
from ecsworld.systems.blocks.chunk_changes import chunk_changes
from ecsworld.systems.blocks.chunk_streaming import chunk_removed, chunk_streaming
from ecsworld.systems.blocks.garbage import garbage
from ecsworld.systems.blocks.terrain_changes import terrain_changes
from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.base import Terrain
from ecsworld.voxel.terrain.biomes import biome_at
from ecsworld.voxel.terrain.classic import ClassicTerrain
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.flat import FlatTerrain, VoidTerrain
from ecsworld.voxel.terrain.scripted import ScriptedTerrain
from ecsworld.voxel.terrain.version_2 import DefaultTerrain2

requires = ("ecsworld.hierarchy",)


def setup(app: App) -> None:
    ownership = app.resource(Ownership)
    blocks, textures, behaviours = BlockIds(ownership), BlockTextures(), BlockBehaviours(ownership)
    traits = BlockTraits(ownership)
    terrains = Terrains(ownership, lambda x, z: _biome(app.resource(VoxelStore).terrain, x, z))
    for resource in (
        blocks,
        textures,
        behaviours,
        traits,
        Blocks(blocks, textures, behaviours, traits, ownership),
        terrains,
    ):
        app.add_resource(resource)
    for block in built_in_blocks().values():
        blocks.define(block)
    terrains.add_native("default", DefaultTerrain)
    terrains.add_native("default", DefaultTerrain2, version=2)
    terrains.add_native("classic", ClassicTerrain)
    terrains.add_native("flat", FlatTerrain)
    terrains.add_native("void", VoidTerrain)

    app.provide(TerrainInUse, choose_terrain)
    app.provide(VoxelStore, open_store)
    provide_all(app, Voxels, Solids, ChunkMap, CollectorState)
    app.add_component(ChunkLoader)
    app.on_remove(Chunk, chunk_removed)
    app.on(Started, lambda world, _: apply_start_options(world))
    app.on(PluginAdded, terrain_changes)
    app.add_system(terrain_changes, Stage.STREAMING)
    app.add_system(chunk_streaming, Stage.STREAMING)
    app.add_system(block_changes, Stage.MESHING)
    app.add_system(chunk_changes, Stage.MESHING, after=block_changes)
    app.add_system(garbage, Stage.MESHING)


def _biome(terrain: Terrain, x: int, z: int) -> str:
    native = terrain.native if isinstance(terrain, ScriptedTerrain) else terrain
    return biome_at(native, x, z) if isinstance(native, DefaultTerrain) else ""
