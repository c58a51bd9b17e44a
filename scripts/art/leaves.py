"""Tree crowns: overlapping sprays of leaves, with gaps between them."""

from art import palette
from art.palette import Ramp
from art.tile import Tile, mirror, paint, stamp

# Evenly spread on the wrapped tile, but not in rows.
FRONT = ((0, 0), (6, 2), (11, 0), (2, 6), (12, 6), (7, 8), (1, 11), (11, 12))
BACK = ((3, 2), (9, 4), (14, 3), (5, 12), (14, 9), (4, 6), (8, 13), (9, 9))

# Each kind has its colours, the sprays in front, and a smaller leaf in the shade behind.
CROWNS: dict[str, tuple[Ramp, tuple[str, ...], str]] = {
    "oak": (
        palette.OAK_LEAF,
        (".454. 44433 34332 .2322 ..21.", ".443. 44332 33322 .221. ..1.."),
        ".21. 2211 .110",
    ),
    "birch": (
        palette.BIRCH_LEAF,
        (".54.. 5443. 44332 .3322 ...21", "..44. .4543 34432 3322. 21..."),
        ".22. 2211 .11.",
    ),
    "spruce": (
        palette.SPRUCE_LEAF,
        ("...4... ..343.. .42324. 4213124 2.212.2", "..5.. .434. 32323 21312 1.2.1"),
        ".1. 121 101",
    ),
    "cherry": (
        palette.CHERRY_LEAF,
        (".454. 45543 45243 34432 .232.", ".44.. 45443 34332 .3322 ..21."),
        ".22. 2321 .11.",
    ),
    "maple": (
        palette.MAPLE_LEAF,
        ("..5.. 4.4.3 44432 .332. .2.21", "..4.. 34433 .3322 33221 ..1.."),
        ".21. 2211 .110",
    ),
}


def crown(colours: Ramp, sprays: tuple[str, ...], shaded: str) -> Tile:
    tile = paint(".", colours)
    for index, at in enumerate(BACK):
        stamp(tile, mirror(shaded) if index % 2 else shaded, colours, at=at)
    for index, at in enumerate(FRONT):
        stamp(tile, sprays[index % len(sprays)], colours, at=at)
    return tile


def textures() -> dict[str, Tile]:
    return {f"{name}_leaves": crown(*recipe) for name, recipe in CROWNS.items()}
