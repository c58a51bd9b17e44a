"""Paints a tile as it is seen from above, lit from the north-west."""

from collections.abc import Iterable

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.horizon.colors import FOLIAGE, GLOWING, TOP, WATER, FarColors
from ecsworld.voxel.horizon.tile import CELLS, SAMPLES, TileKey, TileSurface
from ecsworld.voxel.layout import AIR

SIDE = CELLS + 2
"""Texels along a picture. The outermost belong to the neighbours, for filtering."""
_ID_BITS = 16
_GAMMA = 2.2
_LEAF_SHADE = 0.72
_CANOPY_COVER = 0.9
_EXPOSURE = 0.8
"""It leaves room for the lit side of snow."""
_ROUND_FROM = 5
"""Blocks across a square of leaves that is shown without its corners, as a crown is."""
_SHALLOWS, _DEEPS = np.array(((1.5, 1.5, 0.95), (0.5, 0.4, 0.36)), np.float32)
"""Times the colour of water."""
_CLEAR_DEPTH, _DARK_DEPTH = 2.2, 13.0
"""Blocks of water that hide two thirds of the bed, and that give two thirds of the deeps' darkness."""
_BED_TINT = np.array((0.45, 0.95, 1.5), np.float32)
_POOL_DEPTH = 3
_RELIEF = 0.7
_GRAIN = np.random.default_rng(0).uniform(0.95, 1.05, (CELLS, CELLS)).astype(np.float32)
_GRAIN = np.pad(_GRAIN, (1, SAMPLES - CELLS - 1), "wrap")


def paint_tile(key: TileKey, surface: TileSurface, boxes: Array, colors: FarColors) -> Array:
    """sRGB with premultiplied alpha, SIDE texels square. It is clear where there is no land."""
    tops, built = _highest_boxes(boxes, key.level, colors)
    is_box = (built != AIR) & (tops >= surface.heights)
    heights, blocks = np.where(is_box, tops, surface.heights), np.where(is_box, built, surface.blocks)
    is_covered = (surface.liquids != AIR) & (surface.liquid_heights > heights - ~is_box)
    is_wet = is_covered & (colors.kinds[surface.liquids] == WATER)
    blocks = np.where(is_covered & ~is_wet, surface.liquids, blocks)

    color = _top_colors(blocks, colors)
    is_wooded = (surface.canopy != AIR) & ~is_box
    color += (_top_colors(surface.canopy, colors) - color) * (is_wooded * np.float32(_CANOPY_COVER))[..., None]
    seen = np.where(is_covered, surface.liquid_heights, heights)
    light = _hill_shade(seen, key.level) * (_GRAIN if key.level == 0 else 1)
    color *= np.where(colors.kinds[blocks] == GLOWING, 1, light * _EXPOSURE)[..., None]

    is_pool = colors.kinds[blocks] == WATER
    if (wet := is_wet | is_pool).any():
        depth = np.where(is_pool, _POOL_DEPTH, surface.liquid_heights - heights)[wet].clip(0.5)[:, None]
        water = colors.faces[np.where(is_pool, blocks, surface.liquids)[wet], TOP, :3]
        water = water * (_DEEPS + (_SHALLOWS - _DEEPS) * np.exp(-depth / _DARK_DEPTH))
        water = water + (color[wet] * _BED_TINT - water) * np.exp(-depth / _CLEAR_DEPTH)
        color[wet] = water * (_hill_shade(heights, key.level)[wet] ** 0.25)[:, None]

    picture = np.full((SAMPLES, SAMPLES, 4), 255, np.uint8)
    picture[..., :3] = color.clip(0, 1) ** (1 / _GAMMA) * 255 + 0.5
    picture[(blocks == AIR) & ~is_covered] = 0
    return picture[:SIDE, :SIDE]


def boxes_over(key: TileKey, surfaces: Iterable[tuple[TileKey, TileSurface]]) -> Array:
    """From a tile and its neighbours, whose trees hang over its edges. They count from its corner."""
    found = []
    for other, surface in surfaces:
        x, z = (other.x - key.x) * key.size, (other.z - key.z) * key.size
        found.append(surface.boxes + np.array((x, 0, z, x, 0, z, 0)))
    return np.concatenate(found)


def _top_colors(blocks: Array, colors: FarColors) -> Array:
    shade = np.where(colors.kinds[blocks] == FOLIAGE, np.float32(_LEAF_SHADE), np.float32(1))
    shaded: Array = colors.faces[blocks, TOP, :3] * shade[..., None]
    return shaded


def _highest_boxes(boxes: Array, level: int, colors: FarColors) -> tuple[Array, Array]:
    """The top and the block of the highest box over each sample, or air."""
    cell = 1 << level
    # A build takes every cell that it touches, so that it shows at any zoom. Leaves would then hide too much.
    is_leaves = colors.kinds[boxes[:, 6]] == FOLIAGE
    outwards = np.where(is_leaves, cell // 2, cell - 1)[:, None]
    low = ((boxes[:, (0, 2)] + cell - 1 - outwards >> level) + 1).clip(0, SAMPLES)
    sizes = ((boxes[:, (3, 5)] + outwards >> level) + 1).clip(0, SAMPLES) - low
    areas = sizes[:, 0] * sizes[:, 1]
    owners = np.repeat(np.arange(len(boxes)), areas)
    rows, columns = np.divmod(np.arange(len(owners)) - (np.cumsum(areas) - areas)[owners], sizes[owners, 0])
    highest = np.zeros(SAMPLES * SAMPLES, np.int64)
    packed = boxes[:, 4].astype(np.int64) << _ID_BITS | boxes[:, 6]
    rows, columns, packed = low[owners, 1] + rows, low[owners, 0] + columns, packed[owners]
    if level == 0:
        west, _, north, east, _, south, _ = boxes[owners].T
        is_crown = is_leaves[owners] & (east - west == south - north) & (east - west >= _ROUND_FROM)
        packed[is_crown & ((columns == west + 1) | (columns == east)) & ((rows == north + 1) | (rows == south))] = 0
    np.maximum.at(highest, rows * SAMPLES + columns, packed)
    tops, blocks = np.divmod(highest.reshape(SAMPLES, SAMPLES), 1 << _ID_BITS)
    return tops.astype(np.float32), blocks.astype(np.uint16)


def _hill_shade(heights: Array, level: int) -> Array:
    """1 on level ground. Slopes between far samples are gentle, so they are exaggerated."""
    padded = np.pad(heights, 1, "edge")
    rise = 2 * heights - padded[1:-1, :-2] - padded[:-2, 1:-1]
    slope = rise / np.float32(2 * 2 ** (0.72 * level))
    shade: Array = np.exp(_RELIEF * slope / (0.6 + 0.75 * np.abs(slope)))
    return shade
