"""Paints the picture of a tile that its shaders read. far_tiles.glsl decodes it.

It is three squares of SAMPLES texels, side by side. Colours are stored as their square roots.

| Square | Red, green and blue | Alpha |
| tops | The ground from above, or the bed under water | How deep the water is; 0 where there is no ground |
| sides | The upright faces of its steps and trees | Up to half, the area of those; above that, how much it glows |
| shapes | The slope along x and z, and the height's high byte | The height's low byte |
"""

import math

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.voxel.horizon.colors import BOTTOM, FOLIAGE, GLOWING, SIDE, TOP, WATER, FarColors
from ecsworld.voxel.horizon.tile import (
    BLOCKY_LEVELS,
    DEPTH_RANGE,
    HEIGHT_STEPS,
    MAX_SLOPE,
    SAMPLES,
    SHORE,
    WATER_DROP,
    TileSurface,
)
from ecsworld.voxel.layout import AIR

CANOPY_HEIGHT = 6.0
LEAF_SHADE = 0.82
"""A crown is darker than its texture, since its leaves shade each other."""
SIDE_SHADE = 0.82
"""The same for a step, from the ambient occlusion at its foot."""
STEP_SHADE = 0.16
"""The share of light that the top of a narrow step loses."""
_UNDER_TREES = 0.62
_BUMPS = 0.05
"""Upright area for each block of ground that looks level from afar."""
_HIGH_AND_DRY = 4.0


def paint(surface: TileSurface, level: int, colors: FarColors) -> tuple[Array, Array]:
    """The picture, and the y of what is seen from above at each sample."""
    picture = np.empty((SAMPLES, 3 * SAMPLES, 4), np.uint8)
    heights, shade = np.empty((2, SAMPLES, SAMPLES), np.float32)
    _paint(surface, level, colors, heights, shade, picture)
    return picture, heights


@kernel
def _paint(surface: TileSurface, level: int, colors: FarColors, heights: Array, shade: Array, picture: Array) -> None:
    for j in range(SAMPLES):
        for i in range(SAMPLES):
            heights[j, i], shade[j, i] = _height_seen(surface, level, colors, i, j), 1.0
    _shade_under_boxes(surface, level, colors, shade)
    for j in range(SAMPLES):
        for i in range(SAMPLES):
            west, east, north, south = _beside(heights, i, j)
            along_x, along_z = (east - west) / (2 << level), (south - north) / (2 << level)
            hollow = max(west + east + north + south - 4.0 * heights[j, i], 0.0) / (4 << level)
            steps = min(abs(along_x) + abs(along_z), 1.0)
            # Columns are shaded once they are merged, which takes cells of one colour.
            occlusion = (1.0 - STEP_SHADE * steps) * (1.0 - 0.3 * min(hollow, 1.0)) if level >= BLOCKY_LEVELS else 1.0
            light = shade[j, i] * occlusion
            _paint_top(surface, colors, i, j, light, picture[j, i])
            _paint_side(surface, colors, i, j, max(abs(along_x), abs(along_z)), shade[j, i], picture[j, SAMPLES + i])
            shape, height = picture[j, 2 * SAMPLES + i], int(heights[j, i] * HEIGHT_STEPS)
            shape[0], shape[1] = _byte(0.5 + 0.5 * along_x / MAX_SLOPE), _byte(0.5 + 0.5 * along_z / MAX_SLOPE)
            shape[2], shape[3] = height >> 8, height & 255


@routine
def _byte(value: float) -> int:
    return int(min(max(value, 0.0), 1.0) * 255.0 + 0.5)


@routine
def _inside(index: int) -> int:
    return min(max(index, 0), SAMPLES - 1)


@routine
def _beside(values: Array, i: int, j: int) -> tuple[float, float, float, float]:
    return values[j, _inside(i - 1)], values[j, _inside(i + 1)], values[_inside(j - 1), i], values[_inside(j + 1), i]


@routine
def is_wet(surface: TileSurface, colors: FarColors, i: int, j: int) -> bool:
    """Ice, lava and plugins' liquids are drawn as ground."""
    return bool(colors.kinds[surface.liquids[j, i]] == WATER)


@routine
def is_hole(surface: TileSurface, i: int, j: int) -> bool:
    return bool(surface.blocks[j, i] == AIR and surface.liquids[j, i] == AIR)


@routine
def _top_block(surface: TileSurface, colors: FarColors, i: int, j: int) -> int:
    """A hole takes a neighbour's, since a blend with it shows along the rim."""
    for near in range(9 if is_hole(surface, i, j) else 0):
        block = int(surface.blocks[_inside(j + near // 3 - 1), _inside(i + near % 3 - 1)])
        if block != AIR:
            return block
    covered = surface.liquids[j, i] != AIR and not is_wet(surface, colors, i, j)
    return int(surface.liquids[j, i] if covered else surface.blocks[j, i])


@routine
def _height_seen(surface: TileSurface, level: int, colors: FarColors, i: int, j: int) -> float:
    if surface.liquids[j, i] != AIR:
        drop = WATER_DROP if level >= BLOCKY_LEVELS and is_wet(surface, colors, i, j) else 0.0
        return float(surface.liquid_heights[j, i] - drop)
    crowns, highest = 0, 0.0
    for near in range(9):
        x, z = _inside(i + near % 3 - 1), _inside(j + near // 3 - 1)
        crowns += surface.canopy[z, x] != AIR
        highest = max(highest, surface.heights[z, x], surface.liquid_heights[z, x] * (surface.liquids[z, x] != AIR))
    if is_hole(surface, i, j):
        return max(highest - 8.0, 0.0)  # The rim of an island, which must not slope down to y = 0.
    return float(surface.heights[j, i] + CANOPY_HEIGHT * (crowns + 3 * (surface.canopy[j, i] != AIR)) / 12.0)


@routine
def _shade_under_boxes(surface: TileSurface, level: int, colors: FarColors, shade: Array) -> None:
    for box in surface.boxes:
        if colors.kinds[box[6]] == FOLIAGE or level < BLOCKY_LEVELS:
            for j in range(_inside((box[2] >> level) + 1), _inside((box[5] - 1 >> level) + 1) + 1):
                for i in range(_inside((box[0] >> level) + 1), _inside((box[3] - 1 >> level) + 1) + 1):
                    if box[1] < surface.heights[j, i] + 16.0:
                        shade[j, i] = _UNDER_TREES


@routine
def _paint_top(surface: TileSurface, colors: FarColors, i: int, j: int, light: float, texel: Array) -> None:
    block, depth = _top_block(surface, colors, i, j), -_HIGH_AND_DRY
    if is_wet(surface, colors, i, j):
        depth, light = max(surface.liquid_heights[j, i] - surface.heights[j, i], 0.5), 1.0
    else:
        # Land has a depth below 0, so that a coast lies where it should between two samples.
        for near in range(9):
            x, z = _inside(i + near % 3 - 1), _inside(j + near // 3 - 1)
            if is_wet(surface, colors, x, z):
                depth = max(depth, min(surface.liquid_heights[z, x] - surface.heights[j, i], -0.5))
    if surface.canopy[j, i] != AIR:
        block, light = int(surface.canopy[j, i]), light * LEAF_SHADE
    for channel in range(3):
        texel[channel] = _byte(math.sqrt(colors.faces[block, TOP, channel] * light))
    texel[3] = 0 if is_hole(surface, i, j) else _byte(SHORE + depth / DEPTH_RANGE)


@routine
def _paint_side(surface: TileSurface, colors: FarColors, i: int, j: int, slope: float, lit: float, out: Array) -> None:
    """Seen from the side, a few trees hide the ground between them."""
    block, soil = _top_block(surface, colors, i, j), 1.0 - 1.0 / max(slope, 1.0)
    crowns, red, green, blue = 0.0, 0.0, 0.0, 0.0
    for near in range(9):
        leaves = surface.canopy[_inside(j + near // 3 - 1), _inside(i + near % 3 - 1)]
        if leaves != AIR:
            share, color = (4.0 if near == 4 else 1.0) / 12.0, colors.faces[leaves, SIDE]
            crowns += share
            red, green, blue = red + share * color[0], green + share * color[1], blue + share * color[2]
    ground = _BUMPS + 0.5 * slope
    for channel, leaf in enumerate((red, green, blue)):
        steps = colors.faces[block, SIDE, channel] * (1.0 - soil) + colors.faces[block, BOTTOM, channel] * soil
        mixed = (steps * ground * SIDE_SHADE * lit + leaf * LEAF_SHADE * SIDE_SHADE) / (ground + crowns)
        out[channel] = _byte(math.sqrt(mixed))
    out[3] = 255 if colors.kinds[block] == GLOWING else _byte(0.5 * min(_BUMPS + crowns, 1.0))
