"""Drawing on a 16x16 tile. Everything wraps at the edges, so textures repeat without a seam."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from art.palette import Colour, Ramp

SIZE = 16
Tile = NDArray[np.uint8]
Point = tuple[int, int]


def scramble(*numbers: int) -> int:
    """Hash integers. A library's random stream could change between releases; this cannot."""
    state = 0x9E3779B9
    for number in numbers:
        state = (state ^ number) * 0x85EBCA6B & 0xFFFFFFFF
        state = (state ^ state >> 15) * 0xC2B2AE35 & 0xFFFFFFFF
        state ^= state >> 13
    return state


def shade(colour_at: Callable[[int, int], Colour]) -> Tile:
    """Make a tile from a function of (x, y), with y counted from the top."""
    return np.array([[colour_at(x, y) for x in range(SIZE)] for y in range(SIZE)], dtype=np.uint8)


def fill(colour: Colour) -> Tile:
    return np.full((SIZE, SIZE, 4), colour, dtype=np.uint8)


def marks(picture: str) -> Iterator[tuple[int, int, str]]:
    """Yield (x, y, character) of an ASCII map, whose rows are separated by whitespace. Dots are skipped."""
    rows = picture.split()
    if len({len(row) for row in rows}) != 1:
        raise ValueError(f"The rows of this map differ in length:\n{picture}")
    for y, row in enumerate(rows):
        yield from ((x, y, mark) for x, mark in enumerate(row) if mark != ".")


def stamp(tile: Tile, picture: str, digits: Ramp, letters: Ramp = (), at: Point = (0, 0)) -> Tile:
    """Draw an ASCII map on the tile, in place: 0, 1, 2... index one ramp and a, b, c... the other."""
    for x, y, mark in marks(picture):
        colour = digits[int(mark)] if mark.isdigit() else letters[ord(mark) - ord("a")]
        tile[(at[1] + y) % SIZE, (at[0] + x) % SIZE] = colour
    return tile


def turned(tile: Tile) -> Tile:
    """Swaps rows and columns, which keeps the light at the top left."""
    return tile.swapaxes(0, 1).copy()


def paint(picture: str, digits: Ramp, letters: Ramp = ()) -> Tile:
    """Draw an ASCII map on a new transparent tile."""
    # Clear pixels keep a nearby colour, so that filtering does not pull black into the edges.
    red, green, blue, _ = digits[len(digits) // 2]
    return stamp(fill((red, green, blue, 0)), picture, digits, letters)
