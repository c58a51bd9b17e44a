"""Places each HUD element in the free space nearest to its anchor."""

import numpy as np

from ecsworld.core.hud import anchor_shares
from ecsworld.maths import Array

MARGIN = 6
GAP = 2


class AnchorLayout:
    """Rectangles are left, top, right and bottom, in the canvas's units. There are few, so lists beat arrays."""

    def __init__(self, width: int, height: int, taken: Array) -> None:
        self._width, self._height = width, height
        self._taken: list[list[int]] = np.hstack([np.floor(taken[:, :2]), np.ceil(taken[:, 2:])]).astype(int).tolist()

    def place(self, anchor: str, width: int, height: int) -> tuple[int, int] | None:
        """The top left corner, or None if the screen is full. A full column spills into the next, inwards."""
        # A message in the middle reads best above the crosshair.
        across, down = (0.5, 0.3) if anchor == "center" else anchor_shares(anchor)
        ideal_x, ideal_y = _ideal(self._width, width, across), _ideal(self._height, height, down)
        lefts = _candidates([box[0::2] for box in self._taken], width, self._width, ideal_x)
        # Its own half of the screen comes first, so that a corner stays a corner.
        for reach in (self._height / 2, self._height):
            for x in lefts:
                spans = [box[1::2] for box in self._taken if box[0] < x + width + GAP and box[2] > x - GAP]
                tops = _candidates(spans, height, self._height, ideal_y)
                for y in sorted(tops, key=lambda y: y < ideal_y) if 0 < down < 1 else tops:
                    clear = all(top >= y + height + GAP or bottom <= y - GAP for top, bottom in spans)
                    if clear and abs(y - ideal_y) <= reach:
                        self._taken.append([x, y, x + width, y + height])
                        return x, y
        return None


def _ideal(room: int, length: int, share: float) -> int:
    return MARGIN + int((room - 2 * MARGIN - length) * share)


def _candidates(spans: list[list[int]], length: int, room: int, ideal: int) -> list[int]:
    """Start positions along one axis, nearest first: the ideal one, and those against each occupied span."""
    stops = {ideal, *(end + GAP for _, end in spans), *(start - GAP - length for start, _ in spans)}
    inside = sorted(stop for stop in stops if MARGIN <= stop <= room - MARGIN - length)
    return sorted(inside, key=lambda stop: abs(stop - ideal))
