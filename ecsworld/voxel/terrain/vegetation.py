"""Trees and plants of the default terrain. cells is indexed [y, z, x].

A tree is a function of its plot alone. Every chunk that it reaches draws its own part of it, so trees
cross borders whatever the order of loading.
"""

import math
from typing import NamedTuple

from ecsworld.jit import routine
from ecsworld.maths import Array
from ecsworld.voxel.layout import HEIGHT, SIZE
from ecsworld.voxel.terrain.base import TREE_REACH
from ecsworld.voxel.terrain.land import (
    CONIFER_TEMPERATURE,
    DESERT_TEMPERATURE,
    FLOWERS,
    GROVES,
    SEA,
    Land,
    ground_cover,
    is_cave_mouth,
    land_at,
    slope_at,
    tree_density,
)
from ecsworld.voxel.terrain.noise import Noise, noise2d, random_at, smoothstep
from ecsworld.voxel.terrain.palette import Block

PLOT = 6
"""Each square of this side holds at most one tree."""
MAX_ROLL = 0.75
"""No plot with a higher roll has anything on it."""
PLOT_SALT, TREE_SALT, LEAF_SALT, PLANT_SALT = 200, 201, 202, 203
NOTHING, CACTUS, BOULDER, BUSH, TREE = range(5)
"""What stands on a plot."""
BRANCHING_RADIUS = 3.0


class TreeSite(NamedTuple):
    """Where a tree stands: x and z from the chunk's corner, and y just above the ground."""

    seed: int
    x0: int
    z0: int
    x: int
    y: int
    z: int


class TreeShape(NamedTuple):
    log: Block
    leaves: Block
    height: int
    """Of the crown's middle above the ground, or of a spruce's tip."""
    radius: float
    squash: float


@routine
def plot_site(seed: int, plot_x: int, plot_z: int) -> tuple[int, int, float]:
    """The x and z at which something may stand, and the roll that decides what."""
    x = plot_x * PLOT + int(random_at(seed, PLOT_SALT, plot_x, 0, plot_z) * (PLOT - 1))
    z = plot_z * PLOT + int(random_at(seed, PLOT_SALT, plot_x, 1, plot_z) * (PLOT - 1))
    return x, z, random_at(seed, PLOT_SALT, plot_x, 2, plot_z)


@routine
def may_grow(noise: Noise, x: int, z: int, land: Land, roll: float) -> bool:
    """Whether a site is worth finding the slope of."""
    density = 0.1 if land.temperature > DESERT_TEMPERATURE else tree_density(land)
    return roll <= density + 0.012 and land.height >= SEA + 1 and not is_cave_mouth(noise, x, z, land)


@routine
def growth_on(land: Land, cover: Block, slope: float, roll: float) -> int:
    """What stands on a site where something may grow."""
    grassy = cover == Block.GRASS or cover == Block.SNOWY_GRASS
    if cover == Block.SAND and land.temperature > DESERT_TEMPERATURE:
        return CACTUS
    if grassy and roll > tree_density(land):
        return BOULDER if land.rugged > 0.05 or land.temperature < CONIFER_TEMPERATURE else BUSH
    return TREE if grassy or (cover == Block.SNOW and slope < 1.0) else NOTHING


@routine
def plant_trees(noise: Noise, x0: int, z0: int, limits: Array, cells: Array) -> None:
    for plot_z in range((z0 - TREE_REACH) // PLOT, (z0 + SIZE + TREE_REACH) // PLOT + 1):
        for plot_x in range((x0 - TREE_REACH) // PLOT, (x0 + SIZE + TREE_REACH) // PLOT + 1):
            x, z, roll = plot_site(noise.seed, plot_x, plot_z)
            if not (-TREE_REACH <= x - x0 < SIZE + TREE_REACH and -TREE_REACH <= z - z0 < SIZE + TREE_REACH):
                continue
            land = land_at(noise, x, z)
            if not may_grow(noise, x, z, land, roll):
                continue
            row, column = z - z0 + TREE_REACH, x - x0 + TREE_REACH
            if not limits[0, row, column] <= math.floor(land.height) <= limits[1, row, column]:
                continue
            slope = slope_at(noise, x, z)
            growth = growth_on(land, ground_cover(noise, x, z, land, slope), slope, roll)
            site = TreeSite(noise.seed, x0, z0, x - x0, math.floor(land.height) + 1, z - z0)
            if growth == CACTUS:
                _trunk(site, 0, 0, 0, cactus_height(site), Block.CACTUS, cells)
            elif growth == BOULDER:
                _blob(site, 0, 0, 0, 1.4 + _roll(site, 0), 0.8, Block.MOSSY_COBBLESTONE, cells)
            elif growth == BUSH:
                _trunk(site, 0, 0, 0, 1, Block.OAK_LOG, cells)
                _blob(site, 0, 0, 0, 1.9, 0.9, Block.OAK_LEAVES, cells)
            elif growth == TREE:
                _tree(site, tree_shape(noise, site, land), cells)


@routine
def _roll(site: TreeSite, which: int) -> float:
    return random_at(site.seed, TREE_SALT, site.x0 + site.x, which, site.z0 + site.z)


@routine
def cactus_height(site: TreeSite) -> int:
    return 2 + int(_roll(site, 0) * 3.0)


@routine
def tree_shape(noise: Noise, site: TreeSite, land: Land) -> TreeShape:
    size, mix = _roll(site, 0), _roll(site, 1) - 0.5
    if land.temperature + 0.2 * mix < CONIFER_TEMPERATURE:
        return TreeShape(Block.SPRUCE_LOG, Block.SPRUCE_LEAVES, 8 + int(size * 7.0), 0.0, 0.0)
    grove = noise2d(noise, GROVES, float(site.x0 + site.x), float(site.z0 + site.z), 130.0)
    if grove + 0.25 * mix > 0.52:
        return TreeShape(Block.CHERRY_LOG, Block.CHERRY_LEAVES, 5 + int(size * 2.0), 3.4, 0.55)
    if grove + 0.4 * mix < -0.5:
        return TreeShape(Block.OAK_LOG, Block.MAPLE_LEAVES, 6 + int(size * 3.0), 2.7 + 0.6 * size, 0.9)
    if _roll(site, 2) < 0.1 + 0.7 * smoothstep(-0.1, -0.35, grove):
        return TreeShape(Block.BIRCH_LOG, Block.BIRCH_LEAVES, 5 + int(size * 3.0), 2.4, 1.45)
    return TreeShape(Block.OAK_LOG, Block.OAK_LEAVES, 5 + int(size * size * 5.0), 2.6 + size * size, 0.8)


@routine
def _tree(site: TreeSite, shape: TreeShape, cells: Array) -> None:
    if shape.log == Block.SPRUCE_LOG:
        _spruce(site, shape.height, cells)
        return
    _trunk(site, 0, 0, 0, shape.height + (shape.log == Block.BIRCH_LOG), shape.log, cells)
    _blob(site, 0, shape.height, 0, shape.radius, shape.squash, shape.leaves, cells)
    for bough in range(3 if shape.radius >= BRANCHING_RADIUS else 0):
        way = (int(_roll(site, 3) * 4.0) + bough) & 3
        dx, dz = (1 - way) * (~way & 1), (2 - way) * (way & 1)
        y = shape.height - 2 + int(_roll(site, 4 + bough) * 2.0)
        _trunk(site, dx, y - 1, dz, 1, shape.log, cells)
        _trunk(site, 2 * dx, y, 2 * dz, 1, shape.log, cells)
        _blob(site, 3 * dx - dz, y + 1, 3 * dz + dx, 2.3, 0.7, shape.leaves, cells)


@routine
def _spruce(site: TreeSite, height: int, cells: Array) -> None:
    _trunk(site, 0, 0, 0, height - 1, Block.SPRUCE_LOG, cells)
    for y in range(2 + height // 12, height + 1):
        from_top = height - y
        # Wide and narrow whorls alternate.
        radius = 0.5 if from_top < 2 else 1.0 + from_top * 0.25 - (from_top & 1) * min(from_top * 0.2, 1.1)
        for dz in range(-4, 5):
            for dx in range(-4, 5):
                if dx * dx + dz * dz <= radius * radius - 0.25:
                    _put(site, dx, y, dz, Block.SPRUCE_LEAVES, cells)


@routine
def _trunk(site: TreeSite, dx: int, dy: int, dz: int, height: int, block: Block, cells: Array) -> None:
    for y in range(dy, dy + height):
        _put(site, dx, y, dz, block, cells)


@routine
def _blob(site: TreeSite, x: int, y: int, z: int, radius: float, squash: float, block: Block, cells: Array) -> None:
    """A ball with a ragged edge, squash times as tall as it is wide."""
    across, up = int(radius), int(radius * squash)
    for dz in range(max(-across, -site.z - z), min(across + 1, SIZE - site.z - z)):
        for dx in range(max(-across, -site.x - x), min(across + 1, SIZE - site.x - x)):
            for dy in range(-up, up + 1):
                extent = (dx * dx + dz * dz + dy * dy / (squash * squash)) / (radius * radius)
                ragged = random_at(site.seed, LEAF_SALT, site.x0 + site.x + x + dx, y + dy, site.z0 + site.z + z + dz)
                if extent < 0.85 + 0.3 * ragged:
                    _put(site, x + dx, y + dy, z + dz, block, cells)


@routine
def _put(site: TreeSite, dx: int, dy: int, dz: int, block: Block, cells: Array) -> None:
    x, y, z = site.x + dx, site.y + dy, site.z + dz
    if 0 <= x < SIZE and 0 <= z < SIZE and 0 <= y < HEIGHT:
        there = cells[y, z, x]
        if there == Block.AIR or block.value < Block.OAK_LEAVES.value <= there:
            cells[y, z, x] = block


@routine
def small_plant(noise: Noise, x: int, z: int, land: Land, ground: int) -> int:
    """The Block that grows on this ground, or air."""
    roll = random_at(noise.seed, PLANT_SALT, x, 0, z)
    if ground == Block.SAND and land.temperature > DESERT_TEMPERATURE and roll < 0.008:
        return Block.DEAD_BUSH.value
    if ground != Block.GRASS or roll > 0.3:
        return Block.AIR.value
    woods = tree_density(land)
    meadow = noise2d(noise, FLOWERS, float(x), float(z), 27.0)
    if roll < 0.004 + 0.15 * smoothstep(0.25, 0.65, meadow) * (1.0 - woods):
        kind = noise2d(noise, FLOWERS + 1, float(x), float(z), 45.0) * 3.0 + random_at(noise.seed, PLANT_SALT, x, 1, z)
        return Block.POPPY.value + (math.floor(kind) & 3)
    if roll > 0.3 - 0.06 * woods:
        return Block.MUSHROOM.value if roll > 0.298 else Block.FERN.value
    return Block.TALL_GRASS.value if roll < 0.08 + 0.16 * smoothstep(0.1, -0.5, meadow) else Block.AIR.value
