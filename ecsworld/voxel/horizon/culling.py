"""Culls the tiles, and lists their draws."""

import math
from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.voxel.horizon.tile import BLOCKY_LEVELS, CELLS, PATCH_CELLS, QUAD_GROUPS, QUAD_MARGIN, WATER_GROUP
from ecsworld.voxel.visibility.culling import INDICES_PER_QUAD

WHOLE, CUT = range(2)
"""Whether a tile's shader may discard pixels, which is slower."""
BLOCKS, WATER, SLOPES = range(3)
PATCHES = CELLS // PATCH_CELLS
"""Along each side of a tile of slopes. Each is culled by itself."""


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
    """A tile with only one of these is dissolving."""


class TileDraws(NamedTuple):
    totals: Array
    """Indexed [WHOLE or CUT, BLOCKS or WATER or SLOPES], as the next two are."""
    counts: Array
    """Of indices. For SLOPES, each patch's slot times PATCHES**2 plus its number."""
    bases: Array
    records: Array
    """By slot, what far_tiles.glsl reads: the corner's x and z from the eye, the cell's size, and its dissolve."""
    order: Array
    distances: Array


def tile_arrays(slots: int) -> TileArrays:
    lows, highs = np.zeros((2, slots, 3))
    has_holes, shown, before = np.zeros((3, slots), bool)
    starts = np.zeros((slots, QUAD_GROUPS + 1), np.int32)
    return TileArrays(lows, highs, np.zeros(slots, np.int64), starts, has_holes, shown, before)


def tile_draws(slots: int) -> TileDraws:
    counts, bases = np.zeros((2, 2, 3, slots * PATCHES**2), np.int32)
    records = np.zeros((slots, 4), np.float32)
    return TileDraws(np.zeros((2, 3), np.int64), counts, bases, records, np.zeros(slots, np.int64), np.zeros(slots))


@kernel
def list_tiles(
    tiles: TileArrays, eye: Array, planes: Array, inner: float, outer: float, progress: float, out: TileDraws
) -> None:
    """Lists what lies between two distances along the ground, nearest first. Water has no inner limit."""
    for kind in range(6):
        out.totals[kind // 3, kind % 3] = 0
    for place in range(_sort_visible(tiles, eye, planes, outer, out)):
        slot = out.order[place]
        low, high, now, before = tiles.lows[slot], tiles.highs[slot], tiles.shown[slot], tiles.shown_before[slot]
        record, cut = out.records[slot], int(now != before or tiles.has_holes[slot])
        record[0], record[1], record[2] = low[0] - eye[0], low[2] - eye[2], 1 << tiles.levels[slot]
        record[3] = 1.0 if now and before else progress if now else min(progress - 1.0, -1e-6)
        furthest = math.hypot(max(eye[0] - low[0], high[0] - eye[0]), max(eye[2] - low[2], high[2] - eye[2]))
        for group in range(QUAD_GROUPS):
            first, end = tiles.starts[slot, group], tiles.starts[slot, group + 1]
            if end > first and (group == WATER_GROUP or (furthest > inner and _may_face(low, high, eye, group))):
                _append(
                    out, cut, WATER if group == WATER_GROUP else BLOCKS, (end - first) * INDICES_PER_QUAD, 4 * first
                )
        if tiles.levels[slot] >= BLOCKY_LEVELS:
            _list_patches(low, high, slot, eye, planes, outer, cut, out)


@routine
def _sort_visible(tiles: TileArrays, eye: Array, planes: Array, outer: float, out: TileDraws) -> int:
    count = 0
    for slot in range(len(tiles.shown)):
        if not (tiles.shown[slot] or tiles.shown_before[slot]):
            continue
        low, high = tiles.lows[slot], tiles.highs[slot]
        distance = _distance_in_view(low[0] - eye[0], low[2] - eye[2], high[0] - low[0], low, high, eye, planes)
        if distance < outer:
            place = count
            while place and out.distances[place - 1] > distance:
                out.order[place], out.distances[place] = out.order[place - 1], out.distances[place - 1]
                place -= 1
            out.order[place], out.distances[place] = slot, distance
            count += 1
    return count


@routine
def _distance_in_view(x: float, z: float, size: float, low: Array, high: Array, eye: Array, planes: Array) -> float:
    """To a square, as high as its tile, whose corner is so far from the eye. Infinite if it is out of view."""
    half, half_height = size / 2 + QUAD_MARGIN / 2, (high[1] - low[1]) / 2 + size / 8
    middle_x, middle_y, middle_z = x + size / 2, (low[1] + high[1]) / 2 - eye[1], z + size / 2
    for plane in planes:
        reach = (abs(plane[0]) + abs(plane[2])) * half + abs(plane[1]) * half_height
        if plane[0] * middle_x + plane[1] * middle_y + plane[2] * middle_z + plane[3] < -reach:
            return math.inf
    return math.hypot(max(x, -x - size, 0.0), max(z, -z - size, 0.0))


@routine
def _may_face(low: Array, high: Array, eye: Array, face: int) -> bool:
    axis = face >> 1
    margin = 0 if axis == 1 else QUAD_MARGIN
    return bool(eye[axis] > low[axis] - margin if face & 1 else eye[axis] < high[axis] + margin)


@routine
def _list_patches(
    low: Array, high: Array, slot: int, eye: Array, planes: Array, outer: float, cut: int, out: TileDraws
) -> None:
    size = (high[0] - low[0]) / PATCHES
    for number in range(PATCHES**2):
        column = number % PATCHES if 2 * eye[0] < low[0] + high[0] else PATCHES - 1 - number % PATCHES
        row = number // PATCHES if 2 * eye[2] < low[2] + high[2] else PATCHES - 1 - number // PATCHES
        x, z = low[0] + column * size - eye[0], low[2] + row * size - eye[2]
        if _distance_in_view(x, z, size, low, high, eye, planes) < outer:
            _append(out, cut, SLOPES, (slot * PATCHES + row) * PATCHES + column, 0)


@routine
def _append(out: TileDraws, cut: int, kind: int, count: int, base: int) -> None:
    total = out.totals[cut, kind]
    out.counts[cut, kind, total], out.bases[cut, kind, total], out.totals[cut, kind] = count, base, total + 1
