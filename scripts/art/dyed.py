"""Wool, concrete and terracotta, in every dye."""

from art import masonry, palette
from art.tile import Tile, paint

# Rows of knitted stitches.
STITCHES = """
    3212321242123212
    3313432333133323
    2322232223322322
    1222122212221221
    4212321232123212
    3323331333234313
    2332232223222322
    1222122112221222
    3212321232124212
    3313332343133323
    2322233223222322
    1221122212221222
    3212421232123212
    4323331333233313
    2322232223222332
    1222122212211222
"""

RENDER = """
    2222222222233222
    2233222222222222
    2222222112222222
    2222222222222232
    1222232222222222
    2222222222122222
    2222222222222222
    2211222233222221
    2222222222222222
    2222222222222222
    3222221222223322
    2222222222222222
    2223222222222222
    2222222221122222
    2122222222222222
    2222223222222212
"""


def textures() -> dict[str, Tile]:
    tiles = {}
    for name, dye in palette.DYES.items():
        wool = palette.WHITE_WOOL if name == "white" else palette.shades(dye, 5 if name in ("black", "gray") else 8)
        tiles[f"{name}_wool"] = paint(STITCHES, wool)
        tiles[f"{name}_concrete"] = paint(RENDER, palette.shades(dye, 3))
        tiles[f"{name}_terracotta"] = paint(masonry.PLASTER, palette.shades(palette.DYED_CLAY[name], 3, 7))
    return tiles
