"""The quads of a tile: the columns of its ground if it is blocky, and its boxes. Slopes need no mesh.

A quad is one face of a box, in eight 16-bit numbers: the box's x and z, from QUAD_MARGIN before the tile's corner; its
width and depth; its y, with its height less one in the high byte; the face, its kind and the tile's slot; the
square root of its colour, in three bytes; and its quarter of the tile. Water reads the tile's picture instead.
"""

import math
import threading
from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine, untouched
from ecsworld.maths import Array
from ecsworld.voxel.horizon.colors import BOTTOM, FOLIAGE, GLOWING, SIDE, TOP, WATER, FarColors
from ecsworld.voxel.horizon.painting import LEAF_SHADE, SIDE_SHADE, STEP_SHADE, is_hole, is_wet
from ecsworld.voxel.horizon.tile import (
    BLOCKY_LEVELS,
    CELLS,
    GLOWING_QUAD,
    GROUND_QUAD,
    KIND_SHIFT,
    LEAF_QUAD,
    PLAIN_QUAD,
    QUAD_GROUPS,
    QUAD_MARGIN,
    SAMPLES,
    WATER_GROUP,
    TileSurface,
)
from ecsworld.voxel.layout import DOWN, EAST, HEIGHT, NORTH, SOUTH, UP, WEST

MAX_QUADS = 1 << 17
"""Of a tile. Boxes beyond what fits are left out."""
_BOX_ROOM = MAX_QUADS - 6 * CELLS * CELLS
_HALF = CELLS // 2
_WIDEST_CROWN = 9
_POOL_SHADE = 0.55
"""Water that stands above the ground is an opaque box, about as dark as water.glsl makes the real thing."""
_LONGEST = 16
"""Blocks. Haze is worked out at the corners of a quad."""
_SKIRT = 6
"""Cells that a quarter's edge hangs down, to close the gap to a neighbour of another level."""

_local = threading.local()


class PaintedTile(NamedTuple):
    surface: TileSurface
    level: int
    colors: FarColors
    heights: Array
    picture: Array


def mesh(tile: PaintedTile) -> tuple[Array, Array]:
    """The quads, and where each group of them starts and the last ends."""
    if not hasattr(_local, "quads"):
        _local.quads = untouched((MAX_QUADS, 8), np.uint16)
    starts = np.zeros(4 * QUAD_GROUPS + 1, np.int32)
    if tile.level < BLOCKY_LEVELS or len(tile.surface.boxes):
        orders = np.ascontiguousarray(np.argsort(tile.surface.boxes[:, :3].T, kind="stable"))
        _mesh(tile, orders, np.empty((_HALF, _HALF), np.int64), _local.quads, starts)
    return _local.quads[: starts[-1]].copy(), starts


@kernel
def _mesh(tile: PaintedTile, orders: Array, tops: Array, quads: Array, starts: Array) -> None:
    """orders sorts the boxes along each axis. Each group is then nearest first, for any eye that it faces."""
    count, level = 0, tile.level
    for number in range(4 * QUAD_GROUPS):
        quarter, group = number // QUAD_GROUPS, number % QUAD_GROUPS
        i0, j0 = (quarter & 1) * _HALF, (quarter >> 1) * _HALF
        if group != WATER_GROUP:
            count = _add_boxes(tile, orders[group >> 1], quarter, group, quads, count)
        if level < BLOCKY_LEVELS and group in (UP, WATER_GROUP):
            for j in range(j0 + 1, j0 + _HALF + 1):
                for i in range(i0 + 1, i0 + _HALF + 1):
                    tops[j - j0 - 1, i - i0 - 1] = _top_of(tile, i, j, group == WATER_GROUP)
            count = _add_tops(tops, i0, j0, level, quads, count)
        elif level < BLOCKY_LEVELS and group != DOWN:
            count = _add_sides(tile, i0, j0, group, quads, count)
        for quad in quads[starts[number] : count]:
            quad[7] |= quarter << 8
        starts[number + 1] = count


@routine
def _put(quad: Array, x: int, z: int, width: int, depth: int, low: int, high: int, face: int, look: int) -> None:
    """A look is three bytes of colour, and then the kind."""
    low, high = min(max(low, 0), HEIGHT - 1), min(high, HEIGHT)
    quad[0], quad[1], quad[2], quad[3] = x + QUAD_MARGIN, z + QUAD_MARGIN, width, depth
    quad[4], quad[5] = low | max(high - low - 1, 0) << 8, face | (look >> 24 & 3) << KIND_SHIFT
    quad[6], quad[7] = look & 0xFFFF, look >> 16 & 0xFF


@routine
def _look(red: float, green: float, blue: float, kind: int) -> int:
    return int(red + 0.5) | int(green + 0.5) << 8 | int(blue + 0.5) << 16 | kind << 24


@routine
def _ground_look(tile: PaintedTile, i: int, j: int, side: bool) -> int:
    texel, glows = tile.picture[j, i + SAMPLES * side], tile.picture[j, i + SAMPLES, 3] == 255
    return _look(float(texel[0]), float(texel[1]), float(texel[2]), GLOWING_QUAD if glows else GROUND_QUAD)


@routine
def _top_of(tile: PaintedTile, i: int, j: int, water: bool) -> int:
    """The height above the look, or 0 if the sample has no top of that kind."""
    if is_wet(tile.surface, tile.colors, i, j) != water or is_hole(tile.surface, i, j):
        return 0
    return int(tile.heights[j, i]) << 32 | (0 if water else _ground_look(tile, i, j, False))


@routine
def _add_tops(tops: Array, i0: int, j0: int, level: int, quads: Array, count: int) -> int:
    """Merges equal cells into rectangles, and clears them."""
    longest = _LONGEST >> level
    for j in range(_HALF):
        for i in range(_HALF):
            top = tops[j, i]
            if top <= 0:
                continue
            width = depth = 1
            while width < longest and i + width < _HALF and tops[j, i + width] == top:
                width += 1
            while depth < longest and j + depth < _HALF and _is_level(tops[j + depth], i, width, top):
                depth += 1
            for cell in range(width * depth):
                tops[j + cell // width, i + cell % width] = 0
            x, z = i0 + i << level, j0 + j << level
            shade = math.sqrt(1.0 - STEP_SHADE / (min(width, depth) << level))
            look = _look(shade * (top & 255), shade * (top >> 8 & 255), shade * (top >> 16 & 255), top >> 24 & 3)
            _put(quads[count], x, z, width << level, depth << level, (top >> 32) - 1, top >> 32, UP, look)
            count += 1
    return count


@routine
def _is_level(row: Array, start: int, width: int, top: int) -> bool:
    same = 0
    while same < width and row[start + same] == top:
        same += 1
    return same == width


@routine
def _add_sides(tile: PaintedTile, i0: int, j0: int, face: int, quads: Array, count: int) -> int:
    across_x, level = face in (WEST, EAST), tile.level
    for number in range(_HALF):
        line, start, run = _HALF - 1 - number if face & 1 else number, 0, (0, 0, 0)
        for place in range(_HALF + 1):
            i, j = (line, place) if across_x else (place, line)
            side = _side_of(tile, i0 + i, j0 + j, face) if place < _HALF else (0, 0, 0)
            if side == run and place - start < _LONGEST >> level:
                continue
            if run[1] > run[0]:
                x, z, width, depth = (line, start, 1, place - start) if across_x else (start, line, place - start, 1)
                x, z, width, depth = i0 + x << level, j0 + z << level, width << level, depth << level
                _put(quads[count], x, z, width, depth, run[0], run[1], face, run[2])
                count += 1
            start, run = place, side
    return count


@routine
def _side_of(tile: PaintedTile, i: int, j: int, face: int) -> tuple[int, int, int]:
    """From what y to what y that face of a cell shows, and its look."""
    x, z = i + (face == EAST) - (face == WEST), j + (face == SOUTH) - (face == NORTH)
    top, beside = int(tile.heights[j + 1, i + 1]), int(tile.heights[z + 1, x + 1])
    # Water lies a little below the top of its block.
    bottom = beside - is_wet(tile.surface, tile.colors, x + 1, z + 1)
    if is_wet(tile.surface, tile.colors, i + 1, j + 1):
        bottom = beside - 1 if beside < top else top
    elif x // _HALF != i // _HALF or z // _HALF != j // _HALF:
        # At another level, a cliff that crosses this edge lies a cell to one side.
        for near in range(9):
            beside = min(beside, int(tile.heights[j + near // 3, i + near % 3]))
        bottom = beside - (_SKIRT << tile.level)
    if bottom >= top or is_hole(tile.surface, i + 1, j + 1):
        return 0, 0, 0
    return bottom, top, _ground_look(tile, i + 1, j + 1, True)


@routine
def _add_boxes(tile: PaintedTile, order: Array, quarter: int, face: int, quads: Array, count: int) -> int:
    surface, level, colors = tile.surface, tile.level, tile.colors
    side = TOP if face == UP else BOTTOM if face == DOWN else SIDE
    for place in range(len(order)):
        box = surface.boxes[order[len(order) - 1 - place if face & 1 else place]]
        block_kind = colors.kinds[box[6]]
        is_crown = block_kind == FOLIAGE and max(box[3] - box[0], box[5] - box[2]) <= _WIDEST_CROWN
        kind = LEAF_QUAD if is_crown else GLOWING_QUAD if block_kind == GLOWING else PLAIN_QUAD
        west, east = _in_half(box[0], box[3], _HALF << level, quarter & 1, is_crown)
        north, south = _in_half(box[2], box[5], _HALF << level, quarter >> 1, is_crown)
        if east <= west or south <= north or count >= _BOX_ROOM:
            continue
        i, j = min(max(west >> level, 0), CELLS) + 1, min(max(north >> level, 0), CELLS) + 1
        if face == DOWN and (box[1] <= surface.heights[j, i] or (kind == LEAF_QUAD and level >= BLOCKY_LEVELS)):
            continue
        light = LEAF_SHADE * (1.0 if face == UP else SIDE_SHADE) if block_kind == FOLIAGE else 1.0
        light *= _POOL_SHADE if block_kind == WATER else 1.0
        color = colors.faces[box[6], side]
        look = _look(_root(color[0] * light), _root(color[1] * light), _root(color[2] * light), kind)
        _put(quads[count], west, north, east - west, south - north, box[1], box[4], face, look)
        count += 1
    return count


@routine
def _in_half(start: int, end: int, middle: int, half: int, whole: bool) -> tuple[int, int]:
    """The part of a span that is in one half of the tile. A crown goes whole with its trunk, as in a finer tile."""
    if whole:
        return (start, end) if int(start + end > 2 * middle) == half else (start, start)
    return (max(start, middle), end) if half else (start, min(end, middle))


@routine
def _root(linear: float) -> float:
    return math.sqrt(linear) * 255.0
