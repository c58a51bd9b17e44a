"""The built-in blocks and terrains, and the chunks around the camera."""

from ecsworld.app import App
from ecsworld.components import Chunk
from ecsworld.components.chunks import MeshJob
from ecsworld.ecs.ledger import Ledger
from ecsworld.ecs.schedule import Stage
from ecsworld.ecs.world import World
from ecsworld.paths import ASSETS
from ecsworld.resources.blocks import Blocks
from ecsworld.resources.chunk_map import ChunkMap
from ecsworld.resources.opening import Opening
from ecsworld.resources.providing import provide_all
from ecsworld.resources.solids import Solids
from ecsworld.resources.terrains import Terrains
from ecsworld.resources.voxels import Voxels
from ecsworld.systems.chunk_streaming import chunk_removed, chunk_streaming
from ecsworld.systems.meshing import job_removed, meshing
from ecsworld.voxel.definitions import read_block_table
from ecsworld.voxel.landscape import Landscape
from ecsworld.voxel.store import VoxelStore
from ecsworld.voxel.terrain.classic import ClassicTerrain
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.plain import FlatTerrain, VoidTerrain

requires = ("ecsworld.hierarchy",)


def setup(app: App) -> None:
    blocks, terrains = Blocks(app.resource(Ledger)), Terrains(app.resource(Ledger))
    app.add_resource(blocks)
    app.add_resource(terrains)
    for block in read_block_table(ASSETS / "blocks.toml"):
        blocks.add(block)
    terrains.add_native("default", DefaultTerrain)
    terrains.add_native("classic", ClassicTerrain)
    terrains.add_native("flat", FlatTerrain)
    terrains.add_native("void", VoidTerrain)

    def store(world: World) -> VoxelStore:
        opening = world.resource(Opening)
        terrain = terrains.find(opening.terrain, getattr(opening, "terrain_version", None)).make(
            opening.seed, blocks.id
        )
        return VoxelStore(Landscape(terrain, blocks.states, blocks.id("stone")))

    app.provide(VoxelStore, store)
    provide_all(app, Voxels, Solids, ChunkMap)
    app.on_remove(Chunk, chunk_removed)
    app.on_remove(MeshJob, job_removed)
    app.add_system(chunk_streaming, Stage.STREAMING)
    app.add_system(meshing, Stage.MESHING)
