"""Which tiles a view wants, and which of those to draw."""

import functools
import math
from collections.abc import Container
from typing import NamedTuple

from ecsworld.voxel.horizon.tile import ALL_QUARTERS, BLOCKY_LEVELS, CELLS, TOP_LEVEL, TileKey

_ROOT_MARGIN = 128
"""Blocks beyond the horizon within which a tile is made, so that it is ready before it shows."""
_children = functools.lru_cache(1024)(TileKey.children)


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
    return math.hypot(_gap(key.x * key.size - x, key.size), _gap(key.z * key.size - z, key.size))


def select_tiles(x: float, z: float, altitude: float, horizon: float, detail: float, finest: int = 0) -> Quadtree:
    """A tile is wanted while the eye is nearer than detail times its size. altitude is above the highest land."""
    top = min(max(math.ceil(math.log2(horizon / detail / CELLS)), BLOCKY_LEVELS), TOP_LEVEL)
    size, reach = CELLS << top, horizon + _ROOT_MARGIN
    columns, rows = (range(math.floor((at - reach) / size), math.floor((at + reach) / size) + 1) for at in (x, z))
    around = [TileKey(top, column, row) for row in rows for column in columns]
    placed = [(distance, key) for key in around if (distance := distance_to(key, x, z)) < reach]
    tree = Quadtree([key for _, key in placed], {}, {})
    for level in range(top, finest - 1, -1):
        half, finer = CELLS << level >> 1, []
        within = math.sqrt(max((detail * half) ** 2 - altitude**2, 0)) if level > finest else 0
        for distance, key in sorted(placed):
            tree.distances[key] = distance
            if distance < within:
                west, north = 2 * half * key.x - x, 2 * half * key.z - z
                xs, zs = (_gap(west, half), _gap(west + half, half)), (_gap(north, half), _gap(north + half, half))
                tree.children[key] = near = []
                for quarter, child in enumerate(_children(key)):
                    if (away := math.hypot(xs[quarter & 1], zs[quarter >> 1])) < within:
                        near.append((quarter, child))
                        finer.append((away, child))
        placed = finer
    return tree


def _gap(start: float, length: int) -> float:
    return start if start > 0 else max(-start - length, 0)
