"""Walls and roofs."""

from art import palette
from art.palette import Ramp
from art.tile import Tile, fill, paint, stamp

COBBLES = """
    1566541132211221
    5654443111111551
    5444443115651121
    4444332156544311
    1333221154443321
    1122111144433321
    5111565114333215
    4315654411222156
    4315444431111154
    3214444331565144
    2113433321544213
    1111332215443211
    1551122114332111
    5443111111221565
    4332156551115443
    1221154443114332
"""

MOSS = """
    .2332...........
    12221...........
    .1.10...........
    ................
    0.........2.....
    11...001.......0
    21101232......12
    1..12221......01
    ....1.1.........
    ................
    ..........23....
    .........1221..0
    .......0011.101.
    ........110.....
    .....23210......
    .....1.1........
"""

# Joints fall on rows 7 and 15, so that slabs and stairs show whole courses.
ASHLAR = """
    6665556551665551
    5444444431544431
    5455444431544431
    5444444331544331
    5444434431544431
    4444334431444431
    3333333221333221
    1111111110111110
    5551666555165655
    4431544443154444
    4431544543154454
    3431544443154444
    4431543443154444
    4331444433144433
    3221333322133333
    1110111111011111
"""

BRICKS = (
    "4554444 3333332 2222221",
    "3443333 2222321 2211111",
    "5545544 4443443 3333322",
    "4444344 3323332 2222211",
)

SCALE = """
    12222221
    13333332
    14333332
    14433332
    14443332
    05444320
    10544301
    21000012
"""

PLASTER = """
    3333333443333333
    3344333333332233
    3444433333333333
    3333333223333333
    3333333333344433
    3223333333444333
    3333334433333333
    4333344443333334
    3333333333223344
    3333333333333333
    3344333333333333
    3444333223344333
    3333333333444433
    2333333333333332
    3333344333333333
    3333444333333333
"""


def bricks() -> Tile:
    tile = fill(palette.MORTAR[0])
    tile[3::4] = palette.MORTAR[1]
    for index, kind in enumerate((0, 1, 2, 3, 3, 0, 1, 2)):
        course = index // 2
        stamp(tile, BRICKS[kind], palette.BRICK, at=(index % 2 * 8 + course % 2 * 4, course * 4))
    return tile


def roof_tiles(colours: Ramp) -> Tile:
    tile = fill(colours[1])
    for at in ((0, 0), (8, 0), (4, 8), (12, 8)):
        stamp(tile, SCALE, colours, at=at)
    return tile


def textures() -> dict[str, Tile]:
    return {
        "cobblestone": paint(COBBLES, palette.COBBLE),
        "mossy_cobblestone": stamp(paint(COBBLES, palette.COBBLE), MOSS, palette.MOSS),
        "stone_bricks": paint(ASHLAR, palette.STONE),
        "bricks": bricks(),
        "roof_tiles": roof_tiles(palette.ROOF),
        "dark_roof_tiles": roof_tiles(palette.DARK_ROOF),
        "plaster": paint(PLASTER, palette.PLASTER),
    }
