"""Steps for looking at what has been built, as the tiles of far land hold it."""

import math

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.horizon.builds.survey import BuildSurvey
from ecsworld.horizon.patches import TilePatches
from ecsworld.maths import Vec3
from ecsworld.voxel.horizon.samplers import sampler_for
from ecsworld.voxel.horizon.tile import TileKey
from ecsworld.voxel.storage.store import VoxelStore


def key_at(level, x, z):
    return TileKey(level, x >> 6 + level, z >> 6 + level)


def surveyed(game):
    """The patches, brought up to date though no tile is wanted."""
    game.world.resource(BuildSurvey).update(Vec3(), math.inf)
    return game.world.resource(TilePatches)


def natural(game, key):
    return sampler_for(game.world.resource(VoxelStore).terrain).sample(key)


def tile(game, key):
    patch = surveyed(game).patch_for(key)
    return patch(natural(game, key)) if patch else natural(game, key)


def name_of(game, block):
    return game.world.resource(BlockIds).states[block].type.name


def boxes(game, level, x, z):
    """Those of the tile at a place: each one's first and last block in the world, and its name."""
    west, north = (key := key_at(level, x, z)).corner
    return sorted(
        ((west + x0, y0, north + z0), (west + x1 - 1, y1 - 1, north + z1 - 1), name_of(game, block))
        for x0, y0, z0, x1, y1, z1, block in tile(game, key).boxes.tolist()
    )


def ground(game, level, x, z):
    """The height, the block, and the liquid's height and block, of the sample nearest to a place."""
    surface = tile(game, key := key_at(level, x, z))
    i, j = (round((at - first) / key.cell) for at, first in zip((x, z), key.first_sample, strict=True))
    liquid = name_of(game, surface.liquids[j, i])
    return surface.heights[j, i], name_of(game, surface.blocks[j, i]), surface.liquid_heights[j, i], liquid


def painted(rows, size):
    """The ids that boxes put in a space, indexed [x, y, z]."""
    cells = np.zeros(size, np.uint16)
    for x0, y0, z0, x1, y1, z1, block, *_ in rows.tolist():
        cells[max(x0, 0) : x1, y0:y1, max(z0, 0) : z1] = block
    return cells


def are_same(one, other):
    return all(map(np.array_equal, one, other))
