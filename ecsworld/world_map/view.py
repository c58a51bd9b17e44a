"""Which part of the world the map shows, and the tiles that cover it."""

import math
from dataclasses import dataclass, replace

from ecsworld.maths import WORLD_LIMIT
from ecsworld.voxel.horizon.tile import CELLS, TOP_LEVEL, TileKey

MIN_SPAN, FIRST_SPAN, MAX_SPAN = 80.0, 640.0, 32768.0
MAX_TILES = 144
"""Of the finest level. The horizon needs most of the GPU's slots."""
_PREVIEW_LEVELS = 2
"""Tiles this much coarser are built first, and stand in for the rest."""
_BACKDROP_LEVELS, _BACKDROP_SPANS = 4, 2.0
"""A few that are coarser still reach past the window, so that panning and zooming out show no gap."""
_LEAST_CELL_PIXELS = 1.4


@dataclass(slots=True)
class MapViewport:
    """North is up. Pixels count from the top left."""

    x: float = 0.0
    z: float = 0.0
    """The place in the middle."""
    span: float = FIRST_SPAN
    """Blocks along the window's longer side."""
    width: int = 1
    height: int = 1

    @property
    def scale(self) -> float:
        """Pixels for each block."""
        return max(self.width, self.height) / self.span

    def pixel_of(self, x: float, z: float) -> tuple[float, float]:
        scale = self.scale
        return (x - self.x) * scale + self.width / 2, (z - self.z) * scale + self.height / 2

    def place_at(self, right: float, down: float) -> tuple[float, float]:
        return self.x + (right - self.width / 2) / self.scale, self.z + (down - self.height / 2) / self.scale

    def center_on(self, x: float, z: float) -> None:
        self.x, self.z = (min(max(value, -WORLD_LIMIT), WORLD_LIMIT) for value in (x, z))

    def pan(self, right: float, down: float) -> None:
        self.center_on(*self.place_at(self.width / 2 + right, self.height / 2 + down))

    def zoom(self, factor: float, right: float, down: float) -> None:
        """The place at that pixel stays there."""
        place = self.place_at(right, down)
        self.span = min(max(self.span / factor, MIN_SPAN), MAX_SPAN)
        self.center_on(*place)
        self.pan(self.width / 2 - right, self.height / 2 - down)

    def level(self) -> int:
        """The finest that can be seen and afforded. Panning never changes it."""
        for level in range(TOP_LEVEL):
            pixels = self.scale * (CELLS << level)
            most = (math.ceil(self.width / pixels) + 1) * (math.ceil(self.height / pixels) + 1)
            if pixels >= _LEAST_CELL_PIXELS * CELLS and most <= MAX_TILES:
                return level
        return TOP_LEVEL

    def tiles(self, level: int) -> list[TileKey]:
        """Those in view, from the middle outwards."""
        size = CELLS << level
        columns, rows = (
            range(math.floor(max(low, -WORLD_LIMIT) / size), math.ceil(min(high, WORLD_LIMIT) / size))
            for low, high in zip(self.place_at(0, 0), self.place_at(self.width, self.height), strict=True)
        )
        x, z = self.x / size - 0.5, self.z / size - 0.5
        keys = (TileKey(level, column, row) for row in rows for column in columns)
        return sorted(keys, key=lambda key: math.hypot(key.x - x, key.z - z))

    def wanted(self) -> list[TileKey]:
        """In the order to build them."""
        level = self.level()
        backdrop = replace(self, span=self.span * _BACKDROP_SPANS).tiles(min(level + _BACKDROP_LEVELS, TOP_LEVEL))
        preview = self.tiles(min(level + _PREVIEW_LEVELS, TOP_LEVEL))
        return list(dict.fromkeys(backdrop + preview + self.tiles(level)))
