"""The terrain that the loaded chunks were generated with."""

from dataclasses import dataclass

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.terrains import Recipe, Terrains
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.world import World
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.landscape import Landscape


@dataclass(slots=True)
class TerrainInUse:
    recipe: Recipe
    seed: int
    missing: bool = False
    """Whether its plugin has gone, so that no more chunks can be generated."""


def choose_terrain(world: World) -> TerrainInUse:
    options, terrains = world.resource(StartOptions), world.resource(Terrains)
    source = terrains.find(options.terrain, options.terrain_version)
    return TerrainInUse(terrains.recipe(source.name, source.version) or Recipe(source, ()), options.seed)


def open_store(world: World) -> VoxelStore:
    blocks, in_use = world.resource(BlockIds), world.resource(TerrainInUse)
    terrain = in_use.recipe.make(in_use.seed, blocks)
    return VoxelStore(Landscape(terrain, blocks.states, blocks.id("stone")))
