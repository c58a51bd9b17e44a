"""The shape and climate of the default terrain, as functions of x and z alone."""

import math
from typing import NamedTuple

from ecsworld.jit import routine
from ecsworld.voxel.terrain.noise import Noise, fractal, noise2d, random_at, smoothstep
from ecsworld.voxel.terrain.palette import Block

SEA = 62
"""The y of the highest water block."""
HIGHEST = 236
CLIFF_STEP = 13.0
DESERT_TEMPERATURE = 0.30
SNOW_TEMPERATURE = -0.42
CONIFER_TEMPERATURE = -0.2

# Noise layers. A fractal takes one for each octave.
WARP, CONTINENT, RANGES, RIDGES, HILLS, RELIEF = 1, 3, 7, 9, 14, 17
RIVERS, TEMPERATURE, HUMIDITY, CLIFFS, LAKES = 19, 21, 23, 26, 40
PATCHES, GROVES, FLOWERS, MOUTHS, CRAGS, BUMPS, CAVES = 27, 28, 29, 31, 32, 33, 34
ROCKS, SEA_PLANTS, REEFS = 44, 47, 48


class Land(NamedTuple):
    height: float
    temperature: float
    """About -1..1, after cooling with height."""
    humidity: float
    rugged: float
    """0 in the lowlands, 1 in the heart of a range."""


@routine
def land_at(noise: Noise, block_x: int, block_z: int) -> Land:
    # Domain warping makes every coast, river and border irregular.
    x = block_x + 26.0 * noise2d(noise, WARP, float(block_x), float(block_z), 110.0)
    z = block_z + 26.0 * noise2d(noise, WARP + 1, float(block_x), float(block_z), 110.0)
    continent = fractal(noise, CONTINENT, x, z, 760.0, 4) + 0.16
    height = 40.0 + 17.0 * smoothstep(-0.3, -0.04, continent) + 9.0 * smoothstep(-0.1, 0.04, continent)
    height += 12.0 * smoothstep(0.05, 0.55, continent)
    inland = smoothstep(-0.02, 0.16, continent)
    relief = smoothstep(-0.4, 0.6, noise2d(noise, RELIEF, x, z, 340.0))
    height += (fractal(noise, HILLS, x, z, 84.0, 3) + 0.2 * inland) * (3.5 + inland * (3.0 + 17.0 * relief))

    lake = smoothstep(0.26, 0.56, fractal(noise, LAKES, x, z, 170.0, 3))
    course = abs(fractal(noise, RIVERS, x, z, 560.0, 2))
    height -= max(height - (SEA - 7.0), 0.0) * lake
    height -= max(height - (SEA + 1.5), 0.0) * smoothstep(0.15, 0.01, course)
    height -= max(height - (SEA - 3.0), 0.0) * smoothstep(0.028, 0.006, course)

    rugged = smoothstep(0.1, 0.48, fractal(noise, RANGES, x, z, 560.0, 2)) * smoothstep(-0.08, 0.2, continent)
    if rugged > 0.0:
        # Mountains stand back from the rivers, which run between them in wide valleys.
        rugged *= smoothstep(0.01, 0.2, course)
        height += _mountain(noise, float(block_x), float(block_z), rugged)

    height += 1.1 * noise2d(noise, BUMPS, float(block_x), float(block_z), 15.0)

    # A little jitter blends neighbouring biomes along their border.
    scatter = random_at(noise.seed, TEMPERATURE, block_x, 0, block_z) - 0.5
    temperature = 1.15 * fractal(noise, TEMPERATURE, x, z, 700.0, 2) + 0.06 - max(height - 84.0, 0.0) / 88.0
    temperature -= max(temperature, 0.0) * rugged
    humidity = 1.3 * fractal(noise, HUMIDITY, x, z, 260.0, 3) - 0.9 * smoothstep(0.15, 0.4, temperature)
    return Land(min(height, float(HIGHEST)), temperature + 0.022 * scatter, humidity, rugged)


@routine
def _mountain(noise: Noise, x: float, z: float, rugged: float) -> float:
    """Ridged noise, in which each octave shows only on the ridges of the one before."""
    total, weight, wavelength = 0.0, 1.0, 250.0
    for octave in range(5):
        ridge = 1.0 - abs(noise2d(noise, RIDGES + octave, x, z, wavelength)) * 1.15
        total += weight * ridge * ridge
        weight *= 0.2 + 0.3 * ridge
        wavelength /= 2.1
    rise = rugged * (8.0 + 62.0 * total) + 2.5 * smoothstep(0.1, 0.5, rugged) * noise2d(noise, CRAGS, x, z, 9.0)
    # Terraces give sheer faces with ledges between them.
    cliffs = noise2d(noise, CLIFFS, x, z, 90.0)
    tier = rise / CLIFF_STEP + cliffs
    within = tier - math.floor(tier)
    terrace = (smoothstep(0.3, 0.7, within) - within) * CLIFF_STEP * 0.8
    return rise + terrace * smoothstep(-0.3, 0.3, cliffs) * smoothstep(0.1, 0.4, rugged)


@routine
def steepness(west: float, east: float, north: float, south: float) -> float:
    """Rise over run, from the heights of the four neighbours."""
    return math.sqrt((east - west) * (east - west) + (south - north) * (south - north)) / 2.0


@routine
def slope_at(noise: Noise, x: int, z: int) -> float:
    west, east = land_at(noise, x - 1, z).height, land_at(noise, x + 1, z).height
    return steepness(west, east, land_at(noise, x, z - 1).height, land_at(noise, x, z + 1).height)


@routine
def is_frozen(land: Land) -> bool:
    """Whether the water over this land has ice on top."""
    return land.temperature < SNOW_TEMPERATURE and math.floor(land.height) > SEA - 9


@routine
def ground_cover(noise: Noise, x: int, z: int, land: Land, slope: float) -> Block:
    """The top block of the ground."""
    patch = noise2d(noise, PATCHES, float(x), float(z), 19.0)
    if land.height < SEA:
        if land.height > SEA - 5.0 + 3.0 * patch or abs(patch) < 0.35:
            return Block.SAND
        return Block.CLAY if patch > 0.0 else Block.GRAVEL
    if land.temperature > DESERT_TEMPERATURE:
        return Block.SANDSTONE if slope > 1.1 else Block.SAND
    if land.temperature < SNOW_TEMPERATURE + 0.07 * patch:
        if slope > 1.6 + 0.6 * patch:
            return Block.STONE
        return Block.SNOW if land.height > 100.0 or slope > 0.5 else Block.SNOWY_GRASS
    if slope > 1.2 + 0.5 * patch - 0.3 * smoothstep(95.0, 125.0, land.height):
        return Block.STONE
    if land.height < SEA + 1.7 + 1.6 * patch:
        return Block.GRAVEL if land.temperature < CONIFER_TEMPERATURE else Block.SAND
    return Block.GRASS


@routine
def is_cave_mouth(noise: Noise, x: int, z: int, land: Land) -> bool:
    """Whether caves may break the surface here. Nothing large grows where they may."""
    return land.height > SEA + 7.0 and noise2d(noise, MOUTHS, float(x), float(z), 60.0) > 0.56


@routine
def tree_density(land: Land) -> float:
    """The chance that a plot has a tree."""
    cold = smoothstep(CONIFER_TEMPERATURE + 0.1, CONIFER_TEMPERATURE - 0.1, land.temperature)
    woods = smoothstep(-0.02, 0.24, land.humidity + 0.2 * cold)
    return (0.012 + 0.72 * woods) * smoothstep(135.0, 105.0, land.height)
