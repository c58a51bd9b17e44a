"""The quads of a tile: the columns of its ground if it is blocky, and its boxes. Slopes need no mesh.

A quad is one face of a box, in eight 16-bit numbers: the box's x and z, from QUAD_MARGIN before the tile's corner; its
width and depth; its y, with its height less one in the high byte; the face, its kind and the tile's slot; the
square root of its colour, in three bytes; and its quarter of the tile. The ground's colour is in the tile's picture.
"""

import math
import threading

import numpy as np

from ecsworld.jit import kernel, routine, untouched
from ecsworld.maths import Array
from ecsworld.voxel.horizon.colors import BOTTOM, FOLIAGE, GLOWING, SIDE, TOP, FarColors
from ecsworld.voxel.horizon.painting import LEAF_SHADE, SIDE_SHADE, is_hole, is_wet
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
    WATER_GROUP,
    TileSurface,
)
from ecsworld.voxel.layout import DOWN, EAST, HEIGHT, NORTH, SOUTH, UP, WEST

MAX_QUADS = 1 << 17
"""Of a tile. Boxes beyond what fits are left out."""
_BOX_ROOM = MAX_QUADS - 6 * CELLS * CELLS
_HALF = CELLS // 2
_WIDEST_CROWN = 9
_LONGEST = 16
"""Blocks. Haze is worked out at the corners of a quad."""
_SKIRT = 6
"""Cells that a quarter's edge hangs down, to close the gap to a neighbour of another level."""

_local = threading.local()


def mesh(surface: TileSurface, level: int, colors: FarColors, heights: Array) -> tuple[Array, Array]:
    """The quads, and where each group of them starts and the last ends."""
    if not hasattr(_local, "quads"):
        _local.quads = untouched((MAX_QUADS, 8), np.uint16)
    starts = np.zeros(4 * QUAD_GROUPS + 1, np.int32)
    if level < BLOCKY_LEVELS or len(surface.boxes):
        _mesh(surface, level, colors, heights, np.empty((_HALF, _HALF), np.int32), _local.quads, starts)
    return _local.quads[: starts[-1]].copy(), starts


@kernel
def _mesh(
    surface: TileSurface, level: int, colors: FarColors, heights: Array, tops: Array, quads: Array, starts: Array
) -> None:
    count = 0
    for number in range(4 * QUAD_GROUPS):
        quarter, group = number // QUAD_GROUPS, number % QUAD_GROUPS
        i0, j0 = (quarter & 1) * _HALF, (quarter >> 1) * _HALF
        if group != WATER_GROUP:
            count = _add_boxes(surface, level, colors, quarter, group, quads, count)
        if level < BLOCKY_LEVELS and group in (UP, WATER_GROUP):
            for j in range(j0 + 1, j0 + _HALF + 1):
                for i in range(i0 + 1, i0 + _HALF + 1):
                    wanted = is_wet(surface, colors, i, j) == (group == WATER_GROUP) and not is_hole(surface, i, j)
                    tops[j - j0 - 1, i - i0 - 1] = int(heights[j, i]) if wanted else 0
            count = _add_tops(tops, i0, j0, level, quads, count)
        elif level < BLOCKY_LEVELS and group != DOWN:
            count = _add_sides(surface, level, colors, heights, i0, j0, group, quads, count)
        for quad in quads[starts[number] : count]:
            quad[7] |= quarter << 8
        starts[number + 1] = count


@routine
def _put(quad: Array, x: int, z: int, width: int, depth: int, low: int, high: int, face: int, kind: int) -> None:
    low, high = min(max(low, 0), HEIGHT - 1), min(high, HEIGHT)
    quad[0], quad[1], quad[2], quad[3] = x + QUAD_MARGIN, z + QUAD_MARGIN, width, depth
    quad[4], quad[5], quad[6], quad[7] = low | max(high - low - 1, 0) << 8, face | kind << KIND_SHIFT, 0, 0


@routine
def _add_tops(tops: Array, i0: int, j0: int, level: int, quads: Array, count: int) -> int:
    """Merges cells of one height into rectangles, and clears them."""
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
            _put(quads[count], x, z, width << level, depth << level, top - 1, top, UP, GROUND_QUAD)
            count += 1
    return count


@routine
def _is_level(row: Array, start: int, width: int, top: int) -> bool:
    same = 0
    while same < width and row[start + same] == top:
        same += 1
    return same == width


@routine
def _add_sides(
    surface: TileSurface,
    level: int,
    colors: FarColors,
    heights: Array,
    i0: int,
    j0: int,
    face: int,
    quads: Array,
    count: int,
) -> int:
    across_x = face in (WEST, EAST)
    for line in range(_HALF):
        start, run = 0, (0, 0)
        for place in range(_HALF + 1):
            i, j = (line, place) if across_x else (place, line)
            side = _side_of(surface, level, colors, heights, i0 + i, j0 + j, face) if place < _HALF else (0, 0)
            if side == run and place - start < _LONGEST >> level:
                continue
            if run[1] > run[0]:
                x, z, width, depth = (line, start, 1, place - start) if across_x else (start, line, place - start, 1)
                x, z, width, depth = i0 + x << level, j0 + z << level, width << level, depth << level
                _put(quads[count], x, z, width, depth, run[0], run[1], face, GROUND_QUAD)
                count += 1
            start, run = place, side
    return count


@routine
def _side_of(
    surface: TileSurface, level: int, colors: FarColors, heights: Array, i: int, j: int, face: int
) -> tuple[int, int]:
    """From what y to what y that face of a cell shows."""
    x, z = i + (face == EAST) - (face == WEST), j + (face == SOUTH) - (face == NORTH)
    top, beside = int(heights[j + 1, i + 1]), int(heights[z + 1, x + 1])
    if is_hole(surface, i + 1, j + 1):
        return 0, 0
    if is_wet(surface, colors, i + 1, j + 1):
        return (beside - 1, top) if beside < top else (0, 0)
    if x // _HALF != i // _HALF or z // _HALF != j // _HALF:
        return min(top, beside) - (_SKIRT << level), top
    # Water lies a little below the top of its block.
    bottom = beside - is_wet(surface, colors, x + 1, z + 1)
    return (bottom, top) if bottom < top else (0, 0)


@routine
def _add_boxes(
    surface: TileSurface, level: int, colors: FarColors, quarter: int, face: int, quads: Array, count: int
) -> int:
    side = TOP if face == UP else BOTTOM if face == DOWN else SIDE
    for box in surface.boxes:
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
        quad = quads[count]
        light = LEAF_SHADE * (1.0 if face == UP else SIDE_SHADE) if block_kind == FOLIAGE else 1.0
        _put(quad, west, north, east - west, south - north, box[1], box[4], face, kind)
        color = colors.faces[box[6], side]
        quad[6], quad[7] = _root(color[0] * light) | _root(color[1] * light) << 8, _root(color[2] * light)
        count += 1
    return count


@routine
def _in_half(start: int, end: int, middle: int, half: int, whole: bool) -> tuple[int, int]:
    """The part of a span that is in one half of the tile. A crown goes whole with its trunk, as in a finer tile."""
    if whole:
        return (start, end) if int(start + end > 2 * middle) == half else (start, start)
    return (max(start, middle), end) if half else (start, min(end, middle))


@routine
def _root(linear: float) -> int:
    return int(math.sqrt(linear) * 255.0 + 0.5)
