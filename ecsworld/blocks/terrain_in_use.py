"""The terrain that the loaded chunks were generated with."""

from dataclasses import dataclass

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.terrains import TerrainRecipe, Terrains
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.world import World
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.landscape import Landscape


@dataclass(slots=True)
class TerrainInUse:
    recipe: TerrainRecipe
    seed: int
    missing: bool = False
    """Whether its plugin has gone, so that no more chunks can be generated."""


def choose_terrain(world: World) -> TerrainInUse:
    options, terrains = world.resource(StartOptions), world.resource(Terrains)
    source = terrains.find(options.terrain, options.terrain_version)
    return TerrainInUse(terrains.recipe(source.name, source.version) or TerrainRecipe(source, ()), options.seed)


def open_store(world: World) -> VoxelStore:
    blocks, in_use = world.resource(BlockIds), world.resource(TerrainInUse)
    terrain = in_use.recipe.make(in_use.seed, blocks)
    return VoxelStore(Landscape(terrain, blocks.states, blocks.joins, blocks.id("stone")))


def apply_start_options(world: World) -> None:
    """Switches to the final seed and terrain. A plugin's setup may have read blocks before those were known."""
    in_use, wanted = world.resource(TerrainInUse), choose_terrain(world)
    if in_use != wanted:
        in_use.recipe, in_use.seed = wanted.recipe, wanted.seed
        world.resource(VoxelStore).set_terrain(wanted.recipe.make(wanted.seed, world.resource(BlockIds)))
    options, source = world.resource(StartOptions), wanted.recipe.source
    options.terrain, options.terrain_version = source.name, source.version
