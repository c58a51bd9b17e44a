"""Samples a tile of the default terrain, with its trees."""

import math

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.voxel.horizon.tile import BLOCKY_LEVELS, BOX_FIELDS, CELLS, SAMPLES, TREE_LEVELS, TileKey, TileSurface
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.land import SEA, Land, ground_cover, is_frozen, land_at, slope_at, steepness, tree_density
from ecsworld.voxel.terrain.noise import Noise, random_at
from ecsworld.voxel.terrain.palette import Block
from ecsworld.voxel.terrain.vegetation import (
    BOULDER,
    BRANCHING_RADIUS,
    BUSH,
    CACTUS,
    MAX_ROLL,
    PLOT,
    TREE,
    TreeShape,
    TreeSite,
    cactus_height,
    growth_on,
    may_grow,
    plot_site,
    tree_shape,
)

_BOXES_PER_TREE = 4
_CANOPY_SALT = 210
_CROWN_SHARE = 1.15
"""The ground that a crown hides, in plots."""
_CRAGGY = 0.05
"""Where land is more rugged than this, cliffs lie between the samples."""


def sample_default(terrain: DefaultTerrain, key: TileKey) -> TileSurface:
    surface, lands = TileSurface.empty(), np.empty((SAMPLES, SAMPLES, len(Land._fields)))
    shift_x, _, shift_z = terrain.origin
    x0, z0 = key.first_sample
    _sample_ground(terrain.noise, x0 + shift_x, z0 + shift_z, key.level, terrain.palette, lands, surface)
    if key.level >= TREE_LEVELS:
        return surface
    boxes = np.empty(((key.size // PLOT + 2) ** 2 * _BOXES_PER_TREE, BOX_FIELDS), np.int32)
    x0, z0 = key.corner
    count = _list_trees(terrain.noise, x0 + shift_x, z0 + shift_z, key.level, terrain.palette, lands, boxes)
    return surface._replace(boxes=boxes[:count].copy())


@kernel
def _sample_ground(noise: Noise, x0: int, z0: int, level: int, ids: Array, lands: Array, out: TileSurface) -> None:
    for j in range(SAMPLES):
        for i in range(SAMPLES):
            land = land_at(noise, x0 + (i << level), z0 + (j << level))
            lands[j, i, 0], lands[j, i, 1], lands[j, i, 2], lands[j, i, 3] = land
    for j in range(SAMPLES):
        for i in range(SAMPLES):
            x, z, land = x0 + (i << level), z0 + (j << level), _stored_land(lands, i, j)
            slope = _slope_near(noise, x, z, lands, i, j, level)
            cover = ground_cover(noise, x, z, land, slope)
            out.heights[j, i] = _height_drawn(lands, i, j, level)
            out.blocks[j, i] = ids[cover.value]
            if land.height < SEA:
                out.liquid_heights[j, i] = SEA + 1
                out.liquids[j, i] = ids[Block.ICE.value if is_frozen(land) else Block.WATER.value]
            elif level >= TREE_LEVELS and land.height >= SEA + 1:
                roll = random_at(noise.seed, _CANOPY_SALT, x, 0, z) / _CROWN_SHARE
                if roll <= tree_density(land) and growth_on(land, cover, slope, roll) == TREE:
                    out.canopy[j, i] = ids[tree_shape(noise, TreeSite(noise.seed, x, z, 0, 0, 0), land).leaves.value]


@routine
def _stored_land(lands: Array, i: int, j: int) -> Land:
    return Land(lands[j, i, 0], lands[j, i, 1], lands[j, i, 2], lands[j, i, 3])


@routine
def _height_drawn(lands: Array, i: int, j: int, level: int) -> float:
    """A wide column is as high as its lowest block, so that it hides inside the real ground as the two cross-fade."""
    height: float = lands[j, i, 0]
    if level >= BLOCKY_LEVELS:
        return height + 0.5  # Through the middle of the steps.
    fall = max(height - lands[j, max(i - 1, 0), 0], 0.0) + max(height - lands[max(j - 1, 0), i, 0], 0.0)
    return math.floor(max(height - level * fall / 2, min(height, float(SEA)))) + 1.0


@routine
def _slope_near(noise: Noise, x: int, z: int, lands: Array, i: int, j: int, level: int) -> float:
    """The slope from block to block, which decides where rock shows."""
    if level >= BLOCKY_LEVELS and lands[j, i, 3] > _CRAGGY:
        east, south = land_at(noise, x + 2, z).height, land_at(noise, x, z + 2).height
        return steepness(lands[j, i, 0], east, lands[j, i, 0], south)
    west, east = lands[j, max(i - 1, 0), 0], lands[j, min(i + 1, SAMPLES - 1), 0]
    return steepness(west, east, lands[max(j - 1, 0), i, 0], lands[min(j + 1, SAMPLES - 1), i, 0]) / (1 << level)


@kernel
def _list_trees(noise: Noise, x0: int, z0: int, level: int, ids: Array, lands: Array, boxes: Array) -> int:
    """Those whose trunks stand in the tile, each where its chunk has it."""
    size, count = CELLS << level, 0
    for plot_z in range(z0 // PLOT, (z0 + size - 1) // PLOT + 1):
        for plot_x in range(x0 // PLOT, (x0 + size - 1) // PLOT + 1):
            x, z, roll = plot_site(noise.seed, plot_x, plot_z)
            if roll > MAX_ROLL or not (0 <= x - x0 < size and 0 <= z - z0 < size):
                continue
            i, j = (x - x0 >> level) + 1, (z - z0 >> level) + 1
            # The nearest sample rules out most plots, at no cost.
            if lands[j, i, 0] < SEA - 4 or roll > tree_density(_stored_land(lands, i, j)) + 0.15:
                continue
            land = land_at(noise, x, z)
            if not may_grow(noise, x, z, land, roll):
                continue
            exact = level > 0 and (level < BLOCKY_LEVELS or land.rugged > _CRAGGY)
            slope = slope_at(noise, x, z) if exact else _slope_near(noise, x, z, lands, i, j, level)
            growth = growth_on(land, ground_cover(noise, x, z, land, slope), slope, roll)
            site = TreeSite(noise.seed, x0, z0, x - x0, math.floor(land.height) + 1, z - z0)
            if growth == TREE:
                count = _add_tree(site, tree_shape(noise, site, land), level, ids, boxes, count)
            elif growth == CACTUS and level < BLOCKY_LEVELS:
                count = _add_box(site, 0, -1, cactus_height(site), ids[Block.CACTUS.value], boxes, count)
            elif growth in (BOULDER, BUSH) and level < BLOCKY_LEVELS:
                block = Block.OAK_LEAVES if growth == BUSH else Block.MOSSY_COBBLESTONE
                count = _add_box(site, 1, -1, 2, ids[block.value], boxes, count)
    return count


@routine
def _add_tree(site: TreeSite, shape: TreeShape, level: int, ids: Array, boxes: Array, count: int) -> int:
    """With each level a tree takes fewer boxes, of about the same outline."""
    leaves, height = ids[shape.leaves.value], shape.height
    if shape.log == Block.SPRUCE_LOG:
        low = 2 + height // 12
        waist = low + (height - low) * 9 // 20
        count = _add_box(site, 2, low - (level >= BLOCKY_LEVELS), waist, leaves, boxes, count)
        count = _add_box(site, 1, waist, height - 1, leaves, boxes, count)
        if level < BLOCKY_LEVELS:
            count = _add_box(site, 0, height - 1, height + 1, leaves, boxes, count)
    else:
        branching = shape.radius >= BRANCHING_RADIUS
        up = int(shape.radius * shape.squash)
        low = height - max(up, 2 * branching)
        if level < BLOCKY_LEVELS:
            top = height + up // 2 + (not branching)
            count = _add_box(site, 2 + branching, low + (up > 1 and not branching), top, leaves, boxes, count)
            count = _add_box(site, 1 + branching, top, height + up + 1, leaves, boxes, count)
        else:
            count = _add_box(site, 2 + branching, low - 1, height + up, leaves, boxes, count)
    if level < BLOCKY_LEVELS:
        count = _add_box(site, 0, -level, low + 1, ids[shape.log.value], boxes, count)
    return count


@routine
def _add_box(site: TreeSite, reach: int, low: int, high: int, block: int, boxes: Array, count: int) -> int:
    """A box that reaches so many blocks to each side of the site."""
    box = boxes[count]
    box[0], box[1], box[2] = site.x - reach, site.y + low, site.z - reach
    box[3], box[4], box[5] = site.x + reach + 1, site.y + high, site.z + reach + 1
    box[6] = block
    return count + 1
