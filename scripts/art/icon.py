"""Drawing an item: a map of up to 14x14, in the middle of a tile and inside a dark line."""

import numpy as np

from art.palette import SHADOW, Ramp
from art.tile import SIZE, Tile, paint, stamp


def icon(picture: str, digits: Ramp, letters: Ramp = ()) -> Tile:
    rows = picture.split()
    width, height = len(rows[0]), len(rows)
    if max(width, height) > SIZE - 2:
        raise ValueError(f"This map leaves no room for its outline:\n{picture}")
    return outlined(stamp(paint(".", digits), picture, digits, letters, ((SIZE - width) // 2, (SIZE - height) // 2)))


def outlined(tile: Tile) -> Tile:
    """The line is a dark shade of what it touches, so that an item shows on snow and keeps its hue from the side."""
    result = tile.copy()
    for y, x in np.argwhere(tile[..., 3] == 0):
        beside = [tile[(y + down) % SIZE, (x + right) % SIZE] for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))]
        if drawn := [pixel.astype(int) for pixel in beside if pixel[3]]:
            result[y, x] = (min(drawn, key=sum) * 27 + np.array(SHADOW) * 73) // 100
    return result
