"""For each place, the height below which the land hides the sun or moon. land_shadow.glsl reads the result.

There are MAPS nested square maps around one centre, indexed [map, z, x]. Each has cells twice as wide as the last. The
rim of each fades into the next, so a shader reads only the finest that holds its point, and no ring shows.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.voxel.horizon.tile import CELLS, SAMPLES, TileKey, TileSurface

MAPS, MAP_SIZE = 6, 192
MAP_CELL = 4
"""Blocks along a cell of the finest map."""
MAP_REACH = MAP_SIZE // 2 - 2
"""Cells from the centre within which a map is read."""
MAP_STEPS = 128
"""Stored steps to a block of height."""
CENTER_STEP = MAP_CELL << MAPS - 1
"""The centre is a multiple of this, so that cells stay where they are in the world when it moves."""
NEAREST_CASTER = 24.0
"""Blocks. Nearer land casts nothing: heights are only about right, and know nothing of pits and overhangs."""
_MIDDLE = MAP_SIZE // 2
_RIM = 24
"""Cells over which a map fades into the next."""


class ShadowHeights(NamedTuple):
    center: tuple[int, int]
    tops: Array
    """uint16 (MAPS, MAP_SIZE, MAP_SIZE, 2): the heights of the result before this one, and of this one."""


def casting_heights(surface: TileSurface) -> bytes:
    """The ground alone: light passes through water, and only coarse tiles have a canopy."""
    return surface.heights.clip(0, 255).astype(np.uint8).tobytes()


def cast_shadows(
    tiles: Mapping[TileKey, bytes], center: tuple[int, int], light: Array, before: ShadowHeights | None
) -> ShadowHeights:
    """tiles are casting_heights, each before any that refine it. light points at a light that is not overhead."""
    # One call to a kernel, since a worker waits for the GIL after each.
    heights = np.frombuffer(b"".join(tiles.values()), np.uint8).reshape(-1, SAMPLES, SAMPLES)
    places = np.array([(key.cell, *key.corner, *key.first_sample) for key in tiles], np.int64).reshape(-1, 5)
    places -= (0, *center, *center)
    run = math.hypot(light[0], light[2])
    way = float(light[0] / run), float(light[2] / run), float(light[1] / run)
    tops = np.zeros((MAPS, MAP_SIZE, MAP_SIZE, 2), np.uint16)
    before = before or ShadowHeights(center, np.zeros_like(tops))
    moved = float(center[0] - before.center[0]), float(center[1] - before.center[1])
    maps, lines = np.zeros((MAPS, MAP_SIZE, MAP_SIZE), np.float32), np.empty(2 * MAP_SIZE + 2, np.float32)
    _cast(heights, places, way, before.tops, moved, maps, lines, tops)
    return ShadowHeights(center, tops)


@kernel
def _cast(
    heights: Array,
    places: Array,
    way: tuple[float, float, float],
    before: Array,
    moved: tuple[float, float],
    maps: Array,
    lines: Array,
    tops: Array,
) -> None:
    """way is a unit step along the ground towards the light, and how far a ray rises in that."""
    for level in range(MAPS - 1, -1, -1):
        for tile in range(len(heights)):
            _copy_tile(heights[tile], places[tile], MAP_CELL << level, maps[level])
        _sweep(maps, level, way, lines)
        _store(maps, level, way, tops[:, :, :, 1])
        _carry_over(before[:, :, :, 1], level, moved, tops[:, :, :, 0])


@routine
def _between(grid: Array, x: float, z: float) -> float:
    """Bilinear. The point must be inside the grid."""
    i, j = int(x), int(z)
    along, down = x - i, z - j
    north = grid[j, i] * (1.0 - along) + grid[j, i + 1] * along
    south = grid[j + 1, i] * (1.0 - along) + grid[j + 1, i + 1] * along
    return float(north + (south - north) * down)


@routine
def _height_at(maps: Array, finest: int, x: float, z: float) -> float:
    """From the first map that holds a point, which is in blocks from the centre. It is 0 beyond them all."""
    for level in range(finest, MAPS):
        cell = MAP_CELL << level
        if max(abs(x), abs(z)) <= MAP_REACH * cell:
            scale = 1.0 / cell
            return _between(maps[level], x * scale + _MIDDLE, z * scale + _MIDDLE)
    return 0.0


@routine
def _nodes_from(start: int, cell: int) -> int:
    """The index of the first node of a map at or after a coordinate."""
    return min(max(_MIDDLE - -start // cell, 0), MAP_SIZE)


@routine
def _copy_tile(heights: Array, place: Array, cell: int, ground: Array) -> None:
    size, scale = CELLS * place[0], 1.0 / place[0]
    first, end = _nodes_from(place[1], cell), _nodes_from(place[1] + size, cell)
    for j in range(_nodes_from(place[2], cell), _nodes_from(place[2] + size, cell)):
        z = ((j - _MIDDLE) * cell - place[4]) * scale
        for i in range(first, end):
            ground[j, i] = _between(heights, ((i - _MIDDLE) * cell - place[3]) * scale, z)


@routine
def _sweep(maps: Array, level: int, way: tuple[float, float, float], lines: Array) -> None:
    """Raises a map of the ground to the top of the shadow, column by column away from the light.

    Shadows are carried along straight lines, a cell apart. Carried from cell to cell, they would blur as they went.
    """
    grid, cell, along_x = maps[level], MAP_CELL << level, abs(way[0]) >= abs(way[1])
    ahead, aside = (way[0], way[1]) if along_x else (way[1], way[0])
    drift, drop = -aside / abs(ahead), way[2] * cell / abs(ahead)
    lines[:] = -np.inf
    for step in range(MAP_SIZE):
        column = MAP_SIZE - 1 - step if ahead > 0 else step
        ground = grid[:, column] if along_x else grid[column, :]
        shift = (step - _MIDDLE) * drift
        whole = math.floor(shift)
        part, first = shift - whole, _MIDDLE + 1 - whole
        # Line first + row passes this column at row + part.
        for row in range(-1, MAP_SIZE):
            top = lines[first + row] - drop
            if top == -np.inf:  # It enters here, with what the coarser maps cast.
                forward, across = float((column - _MIDDLE) * cell), (row + part - _MIDDLE) * cell
                top = _height_at(maps, level + 1, forward if along_x else across, across if along_x else forward)
            low, high = ground[max(row, 0)], ground[min(row + 1, MAP_SIZE - 1)]
            lines[first + row] = max(top, low + (high - low) * part)
        for row in range(MAP_SIZE):
            ground[row] = lines[first + row - 1] * part + lines[first + row] * (1.0 - part)


@routine
def _store(maps: Array, level: int, way: tuple[float, float, float], tops: Array) -> None:
    """Leaves out the nearest casters, and fades the rim."""
    cell = MAP_CELL << level
    gap = max(NEAREST_CASTER, float(cell))
    for j in range(MAP_SIZE):
        for i in range(MAP_SIZE):
            x, z = float((i - _MIDDLE) * cell), float((j - _MIDDLE) * cell)
            top = max(_height_at(maps, level, x + way[0] * gap, z + way[1] * gap) - way[2] * gap, 0.0) * MAP_STEPS
            inside = MAP_REACH - max(abs(i - _MIDDLE), abs(j - _MIDDLE))
            if inside < _RIM:
                coarse = _height_at(tops, level + 1, x, z)
                top = coarse + (top - coarse) * max(inside, 0) * (1.0 / _RIM)
            tops[level, j, i] = int(top + 0.5)


@routine
def _carry_over(before: Array, level: int, moved: tuple[float, float], tops: Array) -> None:
    cell, is_still = MAP_CELL << level, moved[0] == 0 and moved[1] == 0
    for j in range(MAP_SIZE):
        for i in range(MAP_SIZE):
            if is_still:
                tops[level, j, i] = before[level, j, i]
            else:
                x, z = (i - _MIDDLE) * cell + moved[0], (j - _MIDDLE) * cell + moved[1]
                tops[level, j, i] = int(_height_at(before, 0, x, z) + 0.5)
