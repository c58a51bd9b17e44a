"""Which tiles a view wants, and which of those to draw."""

import math
from collections.abc import Container
from typing import NamedTuple

from ecsworld.voxel.horizon.tile import BLOCKY_LEVELS, CELLS, TOP_LEVEL, TileKey

_ROOT_MARGIN = 128
"""Blocks beyond the horizon within which a tile is made, so that it is ready before it shows."""


class Quadtree(NamedTuple):
    roots: list[TileKey]
    children: dict[TileKey, list[TileKey]]
    """Of each tile that is too coarse for its distance."""
    distances: dict[TileKey, float]
    """Of every tile, along the ground: coarse before fine, and near before far."""

    def cover(self, ready: Container[TileKey]) -> set[TileKey]:
        """The finest tiles that are ready, with no gap and no overlap. A tile stands in until all four children are."""
        shown, waiting = set(), [key for key in self.roots if key in ready]
        while waiting:
            key = waiting.pop()
            if (children := self.children.get(key)) and all(child in ready for child in children):
                waiting += children
            else:
                shown.add(key)
        return shown


def distance_to(key: TileKey, x: float, z: float) -> float:
    size = CELLS << key.level
    west, north = key.x * size - x, key.z * size - z
    return math.hypot(max(west, -west - size, 0), max(north, -north - size, 0))


def select_tiles(x: float, z: float, altitude: float, horizon: float, detail: float) -> Quadtree:
    """A tile is split while the eye is nearer than detail times its size. altitude is above the highest land."""
    level = min(max(math.ceil(math.log2(horizon / CELLS)) - 1, BLOCKY_LEVELS), TOP_LEVEL)
    size, reach = CELLS << level, horizon + _ROOT_MARGIN
    columns, rows = (range(math.floor((at - reach) / size), math.floor((at + reach) / size) + 1) for at in (x, z))
    around = [TileKey(level, column, row) for row in rows for column in columns]
    keys = [key for key in around if distance_to(key, x, z) < reach]
    tree = Quadtree(keys, {}, {})
    while keys:
        placed, keys = sorted((distance_to(key, x, z), key) for key in keys), []
        for distance, key in placed:
            tree.distances[key] = distance
            if key.level and math.hypot(distance, altitude) < detail * (CELLS << key.level):
                tree.children[key] = key.children()
                keys += tree.children[key]
    return tree
