"""Bark, end grain and planks."""

from art import palette
from art.palette import Ramp
from art.tile import Tile, paint, stamp

PLANKS = """
    4455544444405444
    3333332233314133
    3222333333313333
    1111111111101111
    4440544445554444
    3131433333333223
    2221333222233333
    1110111111111111
    5444444444444055
    3332223333313143
    3333333222333133
    1111111111111011
    4444550544444455
    2333131433223333
    3333221333333222
    1111110111111111
"""

OAK_BARK = """
    1432143321043321
    1432144321143321
    0432154321243210
    1332154320343211
    2321143321443214
    3321043321543214
    4321133221543204
    4321232212443214
    4320342113433213
    4321443104332112
    3321543214332122
    3212543214321232
    2113443204321343
    2104433213321443
    1143332113210443
    1543232122114432
"""

BIRCH_BARK = """
    4554444334554433
    4554444344554433
    4100144344544433
    4422444344554443
    4544443344410013
    4544443444542233
    4554443444544433
    4554411244544433
    1454443344554421
    2454444344554432
    4554444344544433
    4554443100014433
    4544443422144433
    4544443344544443
    4211444344554443
    4554444334554433
"""

SPRUCE_BARK = """
    4321110143321443
    3321454143221433
    3221443132211332
    2210433111102322
    1101332145431221
    4531322144331110
    4431221143321454
    4321110143321443
    3321454132221433
    3221443111101332
    1101433145411322
    4541332144321221
    4431322143321110
    4331221132211454
    3321110111101443
    4321232145431433
"""

CHERRY_BARK = """
    3343332233433222
    3455432233433322
    3311132333333322
    3333322334554322
    2343322333111322
    2343332233333332
    5433332233433245
    1333455433433221
    3343311133333222
    3343332233333222
    3333322333455432
    2343322333311132
    2455432233333322
    2311132233433322
    3333322345433222
    3343322331133222
"""

MAPLE_BARK = """
    3443213443321343
    3443213454321443
    3432113443321443
    4432143443213432
    4321443343213432
    4321454332113332
    3321443321432213
    3213443321443214
    3213433214543214
    2143332214433213
    2144322134433213
    1454321344332143
    1443321344321443
    1443213443321454
    2133213443321443
    3322134433211343
"""

GRAIN = """
    3443323443233443
    3443323443234443
    3433323453234433
    3433233443334433
    4433233443334332
    4432334433324332
    4432334432323332
    5432344332323432
    4433344321233443
    4433344322233443
    3433234332334453
    3433233433334443
    3343233443323443
    3343223443323433
    3443323443223433
    3443323443233433
"""

# Letters are bark, digits are wood.
RINGS = """
    ccdccbcddccbcdcb
    cdb3444444443bcb
    db344222222443bb
    c34223444432243c
    c44234444443244b
    b42344222244324c
    d42442344324424c
    d42442422424424b
    c42442412424424b
    c42442344324424c
    b42344222244324c
    c44234444443244b
    c34223444432243b
    db344222222443bb
    ccb3444444443bcb
    bcbbcbbccbbcbbbb
"""

TREES: dict[str, tuple[str, Ramp, Ramp]] = {
    "oak": (OAK_BARK, palette.OAK_BARK, palette.OAK),
    "birch": (BIRCH_BARK, palette.BIRCH_BARK, palette.BIRCH),
    "spruce": (SPRUCE_BARK, palette.SPRUCE_BARK, palette.SPRUCE),
    "cherry": (CHERRY_BARK, palette.CHERRY_BARK, palette.CHERRY),
    "maple": (MAPLE_BARK, palette.MAPLE_BARK, palette.MAPLE),
    "dark_oak": (OAK_BARK, palette.DARK_OAK_BARK, palette.DARK_OAK),
}

SHELVES = "5555555555555554" + " 4aaaaaaaaaaaaaa2" + " 4bbbbbbbbbbbbbb2" * 5 + " 3333333333333332"

# A book is (colours, x, y, map); letters are paper labels.
BOOKS: list[tuple[Ramp, int, int, str]] = [
    (palette.RED, 1, 2, "21 32 21 21 10"),
    (palette.BLUE, 3, 1, "21 21 cb 21 21 10"),
    (palette.YELLOW, 5, 3, "2 1 1 0"),
    (palette.GREEN, 6, 2, "21 32 21 21 10"),
    (palette.WHITE, 8, 3, "3 2 2 1"),
    (palette.BLUE, 9, 3, "21. 21. .21 .10"),
    (palette.RED, 12, 1, "211 322 211 211 322 100"),
    (palette.GREEN, 1, 9, "21 21 cb 21 21 10"),
    (palette.YELLOW, 3, 11, "21 10 21 10"),
    (palette.RED, 5, 10, "21 21 cb 21 10"),
    (palette.BLUE, 7, 10, "2 3 2 2 1"),
    (palette.GREEN, 9, 12, "2232"),
    (palette.RED, 9, 13, "22222 1dddc"),
    (palette.BLUE, 14, 10, "2 3 2 2 1"),
]


def bookshelf() -> Tile:
    tile = paint(f"{SHELVES} {SHELVES}", palette.OAK, palette.SPRUCE_BARK)
    for colours, x, y, picture in BOOKS:
        stamp(tile, picture, colours, palette.WHITE, (x, y))
    return tile


def textures() -> dict[str, Tile]:
    tiles = {"bookshelf": bookshelf()}
    for name, (picture, bark, wood) in TREES.items():
        tiles[f"{name}_log_side"] = paint(picture, bark)
        # Birch bark is pale, so its rim comes from the light end of the ramp.
        tiles[f"{name}_log_top"] = paint(RINGS, wood, bark[2:] if name == "birch" else bark)
        tiles[f"stripped_{name}_log_side"] = paint(GRAIN, wood)
        tiles[f"stripped_{name}_log_top"] = paint(RINGS, wood, wood)
        tiles[f"{name}_planks"] = paint(PLANKS, wood)
    return tiles
