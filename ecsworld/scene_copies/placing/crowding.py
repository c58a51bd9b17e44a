"""Turns away most of the tries in a scatter that is nearly full, with one look each."""

import math
from collections.abc import Iterator

import numpy as np

from ecsworld.maths import Array

_CELLS_PER_RADIUS = 4
_REACH = 2 * _CELLS_PER_RADIUS
"""In cells: how far off one circle can be in the way of another."""
MAX_RATIO = 250
"""Of the scatter's radius to the widest circle's. The map then takes 32 MB."""


class CrowdingMap:
    """For the middle of each cell, the distance to the edge of the nearest circle."""

    def __init__(self, x: float, z: float, radius: float, widest: float) -> None:
        self._cell = widest / _CELLS_PER_RADIUS
        half = math.ceil(radius / self._cell) + _REACH + 1
        self._west, self._north = x - half * self._cell, z - half * self._cell
        self._gaps = np.full((2 * half, 2 * half), np.inf)
        self.count = 0
        """How many circles have been added."""

    def add(self, circles: Array) -> Iterator[None]:
        across, down = self._in_cells(circles["x"][:, None], circles["z"][:, None])
        rows = down.astype(np.int64) + np.arange(-_REACH, _REACH + 1)
        for offset in range(-_REACH, _REACH + 1):
            column = across.astype(np.int64) + offset
            gaps = np.hypot(column + 0.5 - across, rows + 0.5 - down) * self._cell - circles["margin"][:, None]
            np.minimum.at(self._gaps.reshape(-1), (column * len(self._gaps) + rows).ravel(), gaps.ravel())
            yield
        self.count += len(circles)

    def may_fit(self, x: Array, z: Array, radii: Array) -> Array:
        """It is false only for a circle that is sure to overlap one."""
        across, down = self._in_cells(x, z)
        # No point is further than 0.71 of a cell from its middle.
        return np.asarray(self._gaps[across.astype(np.int64), down.astype(np.int64)] + 0.72 * self._cell >= radii)

    def _in_cells(self, x: Array, z: Array) -> tuple[Array, Array]:
        return (x - self._west) / self._cell, (z - self._north) / self._cell
