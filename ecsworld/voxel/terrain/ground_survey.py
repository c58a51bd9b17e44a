"""Reads the default terrain's ground at single blocks, which is far faster than generating their chunks."""

import math
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.land import (
    CAVES,
    SEA,
    Land,
    ground_cover,
    is_cave_mouth,
    land_at,
    slope_at,
    steepness,
)
from ecsworld.voxel.terrain.noise import Noise, noise3d
from ecsworld.voxel.terrain.palette import Block
from ecsworld.voxel.terrain.underground import GRID, TUNNEL
from ecsworld.voxel.terrain.vegetation import BOULDER, MAX_ROLL, NOTHING, PLOT, growth_on, may_grow, plot_site

CLEAR, WET, STEEP, TRUNK, UNKNOWN = range(5)
"""What a block of ground is like. UNKNOWN is in or beside a cave's mouth, where only the chunk tells."""
MAX_STEP = 1
"""Ground is steep if the next block is more than this much higher or lower."""
_BOULDER_REACH = 3
_MIN_PER_THREAD = 2048
_MAX_THREADS = 4


def survey_ground(terrain: DefaultTerrain, x: Array, z: Array) -> tuple[Array, Array, Array]:
    """For each block's x and z: what it is like, and where it is CLEAR, the y of its top and the id of its block.

    Ice reads as WET, the ground around a boulder as TRUNK, and an ore that comes to the surface as stone.
    """
    x, z = x + terrain.origin[0], z + terrain.origin[2]
    found = np.zeros((len(x), 3), np.int64)
    threads = max(min(os.cpu_count() or 1, _MAX_THREADS, len(x) // _MIN_PER_THREAD), 1)
    with ThreadPoolExecutor(threads) as pool:
        parts = (np.array_split(each, threads) for each in (x, z, found))
        list(pool.map(_survey, [terrain.noise] * threads, *parts))
    return found[:, 0], found[:, 1] + 1.0, terrain.palette[found[:, 2]]


@kernel
def _survey(noise: Noise, xs: Array, zs: Array, found: Array) -> None:
    for row in range(len(xs)):
        found[row, 0], found[row, 1], found[row, 2] = _ground_at(noise, xs[row], zs[row])


@routine
def _ground_at(noise: Noise, x: int, z: int) -> tuple[int, int, int]:
    land = land_at(noise, x, z)
    top = math.floor(land.height)
    if top < SEA:
        return WET, top, 0
    heights = _heights_beside(noise, x, z)
    unknown, steep = _may_be_carved(noise, x, z, land.height), False
    for side in range(4):
        dx, dz = (side & 1) * 2 - 1 if side < 2 else 0, 0 if side < 2 else (side & 1) * 2 - 1
        unknown = unknown or _may_be_carved(noise, x + dx, z + dz, heights[side])
        # Water lies a little below the top of its block.
        beside = SEA - 0.1 if heights[side] < SEA else math.floor(heights[side])
        steep = steep or abs(beside - top) > MAX_STEP
    cover = ground_cover(noise, x, z, land, steepness(heights[0], heights[1], heights[2], heights[3]))
    return UNKNOWN if unknown else STEEP if steep else TRUNK if _is_near_trunk(noise, x, z) else CLEAR, top, cover.value


@routine
def _heights_beside(noise: Noise, x: int, z: int) -> tuple[float, float, float, float]:
    west, east = land_at(noise, x - 1, z).height, land_at(noise, x + 1, z).height
    return west, east, land_at(noise, x, z - 1).height, land_at(noise, x, z + 1).height


@routine
def _may_be_carved(noise: Noise, x: int, z: int, height: float) -> bool:
    """Whether a tunnel takes the top block. It interpolates the noise as carve_caves does, and allows for rounding."""
    if not is_cave_mouth(noise, x, z, Land(height, 0.0, 0.0, 0.0)):
        return False
    y, a, b = math.floor(height), 0.0, 0.0
    for corner in range(8):
        # Chunks start at multiples of GRID, since the terrain's origin is the middle of one.
        at_x, at_y = x - x % GRID + (corner & 1) * GRID, y - y % GRID + (corner >> 1 & 1) * GRID
        at_z = z - z % GRID + (corner >> 2) * GRID
        weight = (GRID - abs(at_x - x)) * (GRID - abs(at_y - y)) * (GRID - abs(at_z - z)) / GRID**3
        a += weight * noise3d(noise, CAVES, at_x / 61.0, at_y / 37.0, at_z / 61.0)
        b += weight * noise3d(noise, CAVES + 1, at_x / 53.0, at_y / 29.0, at_z / 53.0)
    return a * a + b * b < 1.001 * TUNNEL * TUNNEL


@routine
def _is_near_trunk(noise: Noise, x: int, z: int) -> bool:
    reach = _BOULDER_REACH
    for plot_z in range((z - reach) // PLOT, (z + reach) // PLOT + 1):
        for plot_x in range((x - reach) // PLOT, (x + reach) // PLOT + 1):
            at_x, at_z, roll = plot_site(noise.seed, plot_x, plot_z)
            distance = max(abs(at_x - x), abs(at_z - z))
            if distance <= reach and roll <= MAX_ROLL and _grows(noise, at_x, at_z, roll, distance <= 1):
                return True
    return False


@routine
def _grows(noise: Noise, x: int, z: int, roll: float, adjacent: bool) -> bool:
    """Whether a site has a boulder, or if it is adjacent, any trunk."""
    land = land_at(noise, x, z)
    if not may_grow(noise, x, z, land, roll) or not (adjacent or growth_on(land, Block.GRASS, 0.0, roll) == BOULDER):
        return False
    slope = slope_at(noise, x, z)
    growth = growth_on(land, ground_cover(noise, x, z, land, slope), slope, roll)
    return growth == BOULDER or (adjacent and growth != NOTHING)
