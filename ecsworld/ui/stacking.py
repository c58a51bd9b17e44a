"""Finds each HUD element the free place nearest to its anchor."""

import numpy as np

from ecsworld.voxel.layout import Array

MARGIN = 6
GAP = 2


class Stacker:
    """Rectangles are left, top, right and bottom, in the canvas's units."""

    def __init__(self, width: int, height: int, taken: Array) -> None:
        self._width, self._height = width, height
        self._taken = taken

    def place(self, anchor: str, width: int, height: int) -> tuple[int, int] | None:
        """The top left corner, or None if the screen is full. A full column spills into the next, inwards."""
        across = 0.0 if "left" in anchor else 1.0 if "right" in anchor else 0.5
        down = 0.0 if "top" in anchor else 1.0 if "bottom" in anchor else 0.5
        taken = self._taken
        # A message in the middle reads best above the crosshair.
        ideal_y = (self._height - height) * 0.3 if anchor == "center" else _ideal(self._height, height, down)
        lefts = _stops(taken[:, 0], taken[:, 2], width, self._width, _ideal(self._width, width, across))
        # Its own half of the screen comes first, so that a corner stays a corner.
        for reach in (self._height / 2, self._height):
            for x in lefts.tolist():
                near = taken[(taken[:, 0] < x + width + GAP) & (taken[:, 2] > x - GAP)]
                tops = _stops(near[:, 1], near[:, 3], height, self._height, ideal_y)
                if down == 0.5:
                    tops = tops[np.argsort(tops < int(ideal_y), kind="stable")]
                blocked = (near[:, 1] < tops[:, None] + height + GAP) & (near[:, 3] > tops[:, None] - GAP)
                for y in tops[~blocked.any(axis=1) & (np.abs(tops - ideal_y) <= reach)][:1].tolist():
                    self._taken = np.vstack([taken, (x, y, x + width, y + height)])
                    return x, y
        return None


def _ideal(room: int, length: int, share: float) -> float:
    return MARGIN + (room - 2 * MARGIN - length) * share


def _stops(starts: Array, ends: Array, length: int, room: int, ideal: float) -> Array:
    """Where something could start along one axis: where it would like to, or against what is there. Nearest first."""
    stops = np.unique(np.concatenate([[int(ideal)], np.ceil(ends) + GAP, np.floor(starts) - GAP - length])).astype(int)
    stops = stops[(stops >= MARGIN) & (stops + length <= room - MARGIN)]
    nearest_first: Array = stops[np.argsort(np.abs(stops - int(ideal)), kind="stable")]
    return nearest_first
