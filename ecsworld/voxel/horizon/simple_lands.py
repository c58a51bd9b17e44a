"""Samples a tile of the classic or the flat terrain."""

from ecsworld.jit import kernel
from ecsworld.maths import Array
from ecsworld.voxel.horizon.tile import SAMPLES, TileKey, TileSurface
from ecsworld.voxel.terrain.classic import WATER_LEVEL, ClassicTerrain, classic_top
from ecsworld.voxel.terrain.flat import SURFACE, FlatTerrain
from ecsworld.voxel.terrain.noise import Noise
from ecsworld.voxel.terrain.palette import Block


def sample_flat(terrain: FlatTerrain, key: TileKey) -> TileSurface:
    surface = TileSurface.empty()
    surface.heights[:], surface.blocks[:] = SURFACE, terrain.column(0, 0).at(0, SURFACE - 1, 0)
    return surface


def sample_classic(terrain: ClassicTerrain, key: TileKey) -> TileSurface:
    surface = TileSurface.empty()
    _sample_classic(terrain.noise, *key.first_sample, key.level, terrain.palette, surface)
    return surface


@kernel
def _sample_classic(noise: Noise, x0: int, z0: int, level: int, ids: Array, out: TileSurface) -> None:
    for j in range(SAMPLES):
        for i in range(SAMPLES):
            top = classic_top(noise, x0 + (i << level), z0 + (j << level))
            out.heights[j, i] = top + 1
            out.blocks[j, i] = ids[Block.GRASS.value if top >= WATER_LEVEL else Block.DIRT.value]
            if top < WATER_LEVEL:
                out.liquid_heights[j, i], out.liquids[j, i] = WATER_LEVEL + 1, ids[Block.WATER.value]
