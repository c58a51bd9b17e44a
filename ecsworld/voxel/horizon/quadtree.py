"""Which tiles a view wants, and which of those to draw."""

import math
from collections.abc import Container
from typing import NamedTuple

from ecsworld.voxel.horizon.tile import ALL_QUARTERS, BLOCKY_LEVELS, CELLS, TOP_LEVEL, TileKey

_ROOT_MARGIN = 128
"""Blocks beyond the horizon within which a tile is made, so that it is ready before it shows."""


class Quadtree(NamedTuple):
    roots: list[TileKey]
    children: dict[TileKey, list[tuple[int, TileKey]]]
    """The quarters of each tile that are too coarse for their distance, and the finer tile for each."""
    distances: dict[TileKey, float]
    """Of every tile, along the ground: coarse before fine, and near before far."""

    def cover(self, ready: Container[TileKey]) -> dict[TileKey, int]:
        """The finest land that is ready, with no gap and no overlap: tiles, and a bit for each quarter to draw."""
        shown, waiting = {}, [key for key in self.roots if key in ready]
        while waiting:
            key, quarters = waiting.pop(), ALL_QUARTERS
            for quarter, child in self.children.get(key, ()):
                if child in ready:
                    quarters ^= 1 << quarter
                    waiting.append(child)
            if quarters:
                shown[key] = quarters
        return shown


def distance_to(key: TileKey, x: float, z: float) -> float:
    size = CELLS << key.level
    west, north = key.x * size - x, key.z * size - z
    return math.hypot(max(west, -west - size, 0), max(north, -north - size, 0))


def select_tiles(x: float, z: float, altitude: float, horizon: float, detail: float, finest: int = 0) -> Quadtree:
    """A tile is wanted while the eye is nearer than detail times its size. altitude is above the highest land."""
    top = min(max(math.ceil(math.log2(horizon / detail / CELLS)), BLOCKY_LEVELS), TOP_LEVEL)
    size, reach = CELLS << top, horizon + _ROOT_MARGIN
    columns, rows = (range(math.floor((at - reach) / size), math.floor((at + reach) / size) + 1) for at in (x, z))
    around = [TileKey(top, column, row) for row in rows for column in columns]
    keys = [key for key in around if distance_to(key, x, z) < reach]
    tree = Quadtree(keys, {}, {})
    for level in range(top, finest - 1, -1):
        placed, keys = sorted((distance_to(key, x, z), key) for key in keys), []
        split = detail * (CELLS << level) / 2 if level > finest else 0
        within = math.sqrt(max(split * split - altitude * altitude, 0))
        for distance, key in placed:
            tree.distances[key] = distance
            if distance < within:
                tree.children[key] = [each for each in enumerate(key.children()) if distance_to(each[1], x, z) < within]
                keys += [child for _, child in tree.children[key]]
    return tree
