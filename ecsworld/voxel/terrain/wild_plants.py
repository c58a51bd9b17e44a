"""The sea plants and berry bushes of version 2. cells is indexed [y, z, x]."""

import math

from ecsworld.jit import routine
from ecsworld.maths import Array
from ecsworld.voxel.terrain.land import REEFS, SEA, SEA_PLANTS, SNOW_TEMPERATURE, Land, tree_density
from ecsworld.voxel.terrain.noise import Noise, noise2d, random_at, smoothstep
from ecsworld.voxel.terrain.palette import Added

CORAL_TEMPERATURE = 0.2
"""Coral grows above it, and kelp below."""
CORAL_DEPTHS = 3, 12
KELP_DEPTH = 5
MAX_COVER = 0.42
"""The most of a seabed that plants take."""
BERRY_CHANCE = 0.003
BERRY_TREE_DENSITY = 0.3
SEA_PLANT_SALT, BERRY_SALT = 210, 211


@routine
def plant_seabed(noise: Noise, x0: int, z0: int, x: int, z: int, land: Land, cells: Array) -> None:
    """At one x and z of a chunk. Nothing reaches the top block of the water."""
    bed = math.floor(land.height)
    depth, roll = SEA - bed, random_at(noise.seed, SEA_PLANT_SALT, x0 + x, 0, z0 + z)
    if depth < 2 or roll > MAX_COVER or land.temperature < SNOW_TEMPERATURE:
        return
    patch = noise2d(noise, SEA_PLANTS, float(x0 + x), float(z0 + z), 31.0)
    lush = smoothstep(0.1, 0.45, patch)
    variety = random_at(noise.seed, SEA_PLANT_SALT, x0 + x, 1, z0 + z)
    if land.temperature > CORAL_TEMPERATURE:
        if CORAL_DEPTHS[0] <= depth <= CORAL_DEPTHS[1] and roll < MAX_COVER * lush:
            color = 2.5 * noise2d(noise, REEFS, float(x0 + x), float(z0 + z), 9.0) + variety
            cells[bed + 1, z, x] = Added.RED_CORAL.value + math.floor(color) % 3
            return
    elif depth >= KELP_DEPTH and roll < 0.09 * lush:
        for y in range(bed + 1, bed + 1 + min(int(depth * (0.45 + 0.5 * variety)), depth - 2)):
            cells[y, z, x] = Added.KELP
        return
    if roll < (0.025 + 0.3 * smoothstep(-0.1, -0.5, patch)) * smoothstep(24.0, 8.0, float(depth)):
        cells[bed + 1, z, x] = Added.SEAGRASS


@routine
def has_berries(seed: int, x: int, z: int, land: Land) -> bool:
    """Whether a bush stands on the grass here."""
    return random_at(seed, BERRY_SALT, x, 0, z) < BERRY_CHANCE and tree_density(land) > BERRY_TREE_DENSITY
