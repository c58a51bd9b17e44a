"""Samples a tile of a plugin's terrain, from its `surface` function."""

import numpy as np

from ecsworld.voxel.horizon.tile import BLOCKY_LEVELS, TileKey, TileSurface
from ecsworld.voxel.layout import AIR, HEIGHT
from ecsworld.voxel.terrain.scripted import ScriptedTerrain

BED_DEPTH = 8
"""Under water whose bed is not given. One depth everywhere keeps neighbouring tiles in agreement."""
_BED = "sand"
_WATERS = ("water", "ice")


def sample_scripted(terrain: ScriptedTerrain, key: TileKey) -> TileSurface | None:
    if (tops := terrain.tops(*key.coordinates())) is None:
        return None
    upper_faces = np.ceil(tops.heights).clip(0, HEIGHT)
    blocks = np.where(upper_faces > 0, tops.blocks, AIR)
    wet = np.isin(blocks, [block for block in np.unique(blocks) if terrain.states[block].type.key in _WATERS])
    dry = (blocks != AIR) & ~wet
    heights = upper_faces
    if key.level >= BLOCKY_LEVELS:
        # A slope runs through the middle of the steps that it stands for.
        heights = np.where(upper_faces == tops.heights, upper_faces, (tops.heights + 0.5).clip(0, HEIGHT))
    surface = TileSurface.empty()
    surface.heights[dry], surface.blocks[dry] = heights[dry], blocks[dry]
    surface.liquid_heights[wet], surface.liquids[wet] = upper_faces[wet], blocks[wet]
    water_levels = np.ceil(tops.water_levels).clip(0, HEIGHT)
    flooded = water_levels > np.where(blocks == AIR, 0, upper_faces)
    surface.liquid_heights[flooded], surface.liquids[flooded] = water_levels[flooded], terrain.block_id("water")
    bedless = (wet | flooded) & ~dry
    surface.heights[bedless] = np.maximum(surface.liquid_heights[bedless] - BED_DEPTH, 0.5)
    surface.blocks[bedless] = terrain.block_id(_BED)
    return surface
