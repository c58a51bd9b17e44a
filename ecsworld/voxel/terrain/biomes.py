"""Names the default terrain's biomes, from the values that choose its ground cover and trees."""

from ecsworld.jit import kernel
from ecsworld.maths import Array
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.land import DESERT_TEMPERATURE, SEA, ground_cover, land_at, tree_density
from ecsworld.voxel.terrain.noise import Noise
from ecsworld.voxel.terrain.palette import Block

BIOMES = ("sea", "desert", "snow", "beach", "mountains", "forest", "plains")
_SEA, _DESERT, _SNOW, _BEACH, _MOUNTAINS, _FOREST, _PLAINS = range(len(BIOMES))
_FOREST_DENSITY = 0.25
_MOUNTAIN_RUGGEDNESS = 0.2
_MOUNTAIN_HEIGHT = 85.0


def biome_at(terrain: DefaultTerrain, x: int, z: int) -> str:
    """Rivers and lakes are sea, and a snowy peak is snow."""
    # numba takes longer to find the type of a Noise than the kernel takes to run.
    return BIOMES[_biome(*terrain.noise, x + terrain.origin[0], z + terrain.origin[2])]


@kernel
def _biome(seed: int, permutation: Array, gradients: Array, x: int, z: int) -> int:
    noise = Noise(seed, permutation, gradients)
    land = land_at(noise, x, z)
    if land.height < SEA:
        return _SEA
    if land.temperature > DESERT_TEMPERATURE:
        return _DESERT
    cover = ground_cover(noise, x, z, land, 0.0)
    if cover == Block.SNOW or cover == Block.SNOWY_GRASS:
        return _SNOW
    if cover != Block.GRASS:
        return _BEACH
    if land.rugged > _MOUNTAIN_RUGGEDNESS and land.height > _MOUNTAIN_HEIGHT:
        return _MOUNTAINS
    return _FOREST if tree_density(land) > _FOREST_DENSITY else _PLAINS
