"""Culls the tiles, and lists their draws."""

import math
from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.voxel.horizon.tile import BLOCKY_LEVELS, QUAD_GROUPS, WATER_GROUP
from ecsworld.voxel.layout import DOWN, EAST, NORTH, SOUTH, UP, WEST
from ecsworld.voxel.terrain.base import TREE_REACH
from ecsworld.voxel.visibility.culling import INDICES_PER_QUAD

WHOLE, CUT = range(2)
"""Whether a tile's shader may discard pixels, which is slower."""
BLOCKS, WATER, SLOPES = range(3)
PATCHES = 4
"""Along each side of a tile of slopes. Each is culled by itself."""
_SKIRT_ROOM = 32
_DRAW_ORDER = WEST, EAST, NORTH, SOUTH, UP, DOWN, WATER_GROUP
"""Sides hide more of the tops than tops do of them."""


class _Box(NamedTuple):
    """A square part of a tile, from the eye."""

    x: float
    z: float
    size: float
    bottom: float
    top: float


class TileArrays(NamedTuple):
    """By slot."""

    lows: Array
    highs: Array
    """The corners of each tile's box, in the world."""
    levels: Array
    starts: Array
    """Where each group's quads begin in the arena, and where the last ends."""
    has_holes: Array
    shown: Array
    shown_before: Array
    """A bit for each quarter. One that is in only one of these is dissolving."""


class TileDraws(NamedTuple):
    totals: Array
    """Indexed [WHOLE or CUT, BLOCKS or WATER or SLOPES], as the next two are."""
    counts: Array
    """Of indices. For SLOPES, each patch's slot times PATCHES**2 plus its number."""
    bases: Array
    records: Array
    """By slot, what far_tiles.glsl reads: the corner's x and z from the eye, the cell's size, and the quarters."""
    order: Array
    distances: Array


def tile_arrays(slots: int) -> TileArrays:
    lows, highs = np.zeros((2, slots, 3))
    levels, shown, before = np.zeros((3, slots), np.int64)
    starts = np.zeros((slots, 4 * QUAD_GROUPS + 1), np.int32)
    return TileArrays(lows, highs, levels, starts, np.zeros(slots, bool), shown, before)


def tile_draws(slots: int) -> TileDraws:
    counts, bases = np.zeros((2, 2, 3, slots * 4 * QUAD_GROUPS), np.int32)
    records, order = np.zeros((slots, 4), np.float32), np.zeros(4 * slots, np.int64)
    return TileDraws(np.zeros((2, 3), np.int64), counts, bases, records, order, np.zeros(4 * slots))


@kernel
def list_tiles(tiles: TileArrays, eye: Array, planes: Array, inner: float, outer: float, out: TileDraws) -> None:
    """Lists what lies between two distances along the ground, nearest first. Water has no inner limit."""
    for kind in range(6):
        out.totals[kind // 3, kind % 3] = 0
    for place in range(_sort_quarters(tiles, eye, planes, outer, out)):
        slot, quarter = out.order[place] >> 2, out.order[place] & 3
        low, high, now, before = tiles.lows[slot], tiles.highs[slot], tiles.shown[slot], tiles.shown_before[slot]
        record, cut = out.records[slot], (now ^ before) >> quarter & 1 | int(tiles.has_holes[slot])
        record[0], record[1] = low[0] - eye[0], low[2] - eye[2]
        record[2], record[3] = 1 << tiles.levels[slot], now | before << 4
        box = _part_of(low, high, eye, quarter & 1, quarter >> 1, 2)
        furthest = math.hypot(max(-box.x, box.x + box.size), max(-box.z, box.z + box.size)) + TREE_REACH
        for group in _DRAW_ORDER:
            first, end = tiles.starts[slot, quarter * QUAD_GROUPS + group :][:2]
            if end > first and (group == WATER_GROUP or (furthest > inner and _may_face(box, group))):
                kind = WATER if group == WATER_GROUP else BLOCKS
                _append(out, cut, kind, (end - first) * INDICES_PER_QUAD, 4 * first)
        for number in range(4 if tiles.levels[slot] >= BLOCKY_LEVELS else 0):
            column = (quarter & 1) * 2 + (number & 1 ^ (2 * box.x + box.size < 0))
            row = (quarter >> 1) * 2 + (number >> 1 ^ (2 * box.z + box.size < 0))
            if _distance_in_view(_part_of(low, high, eye, column, row, PATCHES), planes) < outer:
                _append(out, cut, SLOPES, (slot * PATCHES + row) * PATCHES + column, 0)


@routine
def _sort_quarters(tiles: TileArrays, eye: Array, planes: Array, outer: float, out: TileDraws) -> int:
    count = 0
    for slot in range(len(tiles.shown)):
        quarters = tiles.shown[slot] | tiles.shown_before[slot]
        for quarter in range(4 if quarters else 0):
            box = _part_of(tiles.lows[slot], tiles.highs[slot], eye, quarter & 1, quarter >> 1, 2)
            distance = _distance_in_view(box, planes)
            if quarters >> quarter & 1 and distance < outer:
                place = count
                while place and out.distances[place - 1] > distance:
                    out.order[place], out.distances[place] = out.order[place - 1], out.distances[place - 1]
                    place -= 1
                out.order[place], out.distances[place] = slot << 2 | quarter, distance
                count += 1
    return count


@routine
def _part_of(low: Array, high: Array, eye: Array, column: int, row: int, parts: int) -> _Box:
    size = (high[0] - low[0]) / parts
    return _Box(low[0] + column * size - eye[0], low[2] + row * size - eye[2], size, low[1] - eye[1], high[1] - eye[1])


@routine
def _distance_in_view(box: _Box, planes: Array) -> float:
    """Along the ground. Infinite if it is out of view. Crowns reach past its sides, and skirts below it."""
    half, bottom = box.size / 2, box.bottom - _SKIRT_ROOM
    x, y, z = box.x + half, (bottom + box.top) / 2, box.z + half
    for plane in planes:
        reach = (abs(plane[0]) + abs(plane[2])) * (half + TREE_REACH) + abs(plane[1]) * (box.top - y)
        if plane[0] * x + plane[1] * y + plane[2] * z + plane[3] < -reach:
            return math.inf
    return math.hypot(max(abs(x) - half, 0.0), max(abs(z) - half, 0.0))


@routine
def _may_face(box: _Box, face: int) -> bool:
    if face >> 1 == 1:
        return box.bottom < 0 if face & 1 else box.top > 0
    start = box.x if face >> 1 == 0 else box.z
    return start < TREE_REACH if face & 1 else start + box.size > -TREE_REACH


@routine
def _append(out: TileDraws, cut: int, kind: int, count: int, base: int) -> None:
    total = out.totals[cut, kind]
    out.counts[cut, kind, total], out.bases[cut, kind, total], out.totals[cut, kind] = count, base, total + 1
