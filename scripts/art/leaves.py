"""Tree crowns: sunlit sprays over shaded leaves, with gaps between them."""

import numpy as np

from art import palette
from art.palette import Ramp
from art.tile import SIZE, Point, Tile, paint, stamp

COVER = 0.8

# Evenly spread on the wrapped tile, but not in rows.
SPRAY_PLACES = ((0, 0), (6, 2), (12, 4), (2, 6), (8, 8), (14, 10), (4, 12), (10, 14))
SPRAY_ORDER = (0, 1, 0, 2, 1, 0, 1, 2)

# Each kind has its colours, a small leaf for the shade, and three sprays.
CROWNS: dict[str, tuple[Ramp, str, tuple[str, ...]]] = {
    "oak": (
        palette.OAK_LEAF,
        ".21 211",
        (".454. 44443 34332 .2322 ..21.", ".44.. 44343 33332 .2221 ..1..", ".343. 33332 23221 .221. ....."),
    ),
    "birch": (
        palette.BIRCH_LEAF,
        "22. .11",
        ("554.. 5443. 44332 .3322 ...21", "..454 .4443 34332 3322. 21...", ".44.. 4433. 33322 .322. ..1.."),
    ),
    "spruce": (
        palette.SPRUCE_LEAF,
        ".11 111",
        ("..5.. .444. 43334 32223 2.1.2", "..4.. .343. 33233 22122 1.1.1", "..5.. .434. 43234 32123 ..1.."),
    ),
    "cherry": (
        palette.CHERRY_LEAF,
        ".22 221",
        (".454. 45543 45243 34433 .332.", ".44.. 45443 34333 .3332 ..22.", ".343. 34433 33532 .332. ..2.."),
    ),
    "maple": (
        palette.MAPLE_LEAF,
        ".21 211",
        ("..5.. 55443 44433 .3332 .3221", "..4.. 44433 34332 .3222 .2.1.", ".44.. 44333 33322 32221 ..21."),
    ),
}


def widest_gap(tile: Tile) -> Point:
    """Find the top left corner of the emptiest 3x2 patch."""
    empty = (tile[..., 3] == 0).astype(int)
    room = sum(np.roll(empty, (-dy, -dx), axis=(0, 1)) for dy in range(2) for dx in range(3))
    y, x = divmod(int(np.argmax(room)), SIZE)
    return x, y


def crown(colours: Ramp, shaded: str, sprays: tuple[str, ...]) -> Tile:
    tile = paint(".", colours)
    for kind, at in zip(SPRAY_ORDER, SPRAY_PLACES, strict=True):
        stamp(tile, sprays[kind], colours, at=at)
    # Closing the widest gaps first leaves small even ones, which do not line up across a tree.
    while tile[..., 3].mean() < COVER * 255:
        behind = stamp(tile.copy(), shaded, colours, at=widest_gap(tile))
        tile = np.where(tile[..., 3:] > 0, tile, behind)
    return tile


def textures() -> dict[str, Tile]:
    return {f"{name}_leaves": crown(*recipe) for name, recipe in CROWNS.items()}
