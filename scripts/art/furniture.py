"""Furnishings and fittings."""

from art import masonry, palette, stonework, wood
from art.tile import SIZE, Tile, paint, scramble, shade, stamp, turned

RUNGS = """
    ..42........42..
    .45555555555554.
    .23222222222321.
    ..31........31..
"""

BARS = ".42..42..42..42."
CROSSBAR = "4554455445544554 1221122112211221"

# The chest's box shows columns 1 to 14, and rows 2 to 15 on its sides. Letters are its iron corners.
CHEST_SIDE = """
    1111111111111111
    1111111111111111
    1edc11111111edc1
    1d45554455554cb1
    1c44334444334441
    1133333223333311
    1dc0000000000dc1
    1cb1111111111cb1
    1145544455544411
    1133332233333311
    1122222222222211
    1144455544445511
    1c33333332233331
    1d22222222222cb1
    1ccb11111111cba1
    1bba00000000baa1
"""

CHEST_TOP = """
    1111111111111111
    1edc11111111edc1
    1dc4455544455cb1
    1c33333322333331
    1122222222222211
    1145544445554411
    1133223333333311
    1122222222222211
    1144455544444511
    1133333333223311
    1122222222222211
    1155444455544411
    1d33322333333331
    1dc2222222222cb1
    1cbb11111111bba1
    1111111111111111
"""

WORKTOP = """
    cddddddddddddddc
    dbccccccccccccba
    dc555555555554ca
    dc544244424443ca
    dc544244424443ca
    dc522222222223ca
    dc544244424443ca
    dc544244424443ca
    dc544244424443ca
    dc522222222223ca
    dc544244424443ca
    dc544244424443ca
    dc544244424443ca
    dc433333333332ca
    dbccccccccccccba
    caaaaaaaaaaaaaaa
"""
WORKBENCH = "dddddddddddddddd ccccccccccccccbb aaaaaaaaaaaaaaaa" + " db............ca" * 12 + " cbaaaaaaaaaaaaba"
HAMMER = "44432 32221 ..c.. ..c.. ..c.. ..b.. ..b.."
SAW = "ccb c.b 542 542 541 42. 41. 4.."

# Letters are the fire.
FURNACE_FRONT = """
    ................
    ................
    ...0000000000...
    ...0101010105...
    ...5555555555...
    ................
    .....666665.....
    ...6650000553...
    ...6000000003...
    ..650000000053..
    ..6000b00c0003..
    ..600bdbbdb003..
    ..60bdfdcfdb03..
    ..60cefeefec03..
    ..655555555553..
    ................
"""

STAVES = "4431543144314331"
HOOP = "4444344444434444 2222222122222221"

BARREL_TOP = """
    bddddddddddddddb
    d00000000000001b
    d02221222122214b
    d02431443144314b
    d02431543144314b
    d02431443143314b
    d02331443144314b
    d02431400144314b
    d02431401544314b
    d02431455143314b
    d02431443144314b
    d02331443154314b
    d02431433144314b
    d02431443144314b
    d14444444444444b
    bbbbbbbbbbbbbbba
"""

QUILT = "32222221 23222212 22322122 22231222 22213222 22122322 21222232 12222223"
BEAMS = "dddddddddddddddc dccccccccccccccb" + " dc............cb" * 12 + " dccccccccccccccb cbbbbbbbbbbbbbba"

# The glass is columns 5 to 10. All rows are alike, since a lantern that hangs shows other rows than one that stands.
LANTERN_GLASS = "44444a4554a44444"


def iron_bars() -> Tile:
    tile = paint(f"{BARS} " * SIZE, palette.WROUGHT_IRON)
    for y in (3, 11):
        stamp(tile, CROSSBAR, palette.WROUGHT_IRON[:5] + palette.WROUGHT_IRON[4:5], at=(0, y))
    return tile


def workbench_side() -> Tile:
    tile = stamp(paint(wood.PLANKS, palette.OAK), WORKBENCH, (), palette.SPRUCE[1:])
    stamp(tile, HAMMER, palette.WROUGHT_IRON[1:], palette.SPRUCE, (3, 5))
    return stamp(tile, SAW, palette.STEEL, palette.RED, (10, 5))


def furnace_front() -> Tile:
    soot_and_stone = (palette.COAL[0], *palette.STONE[1:])
    return stamp(
        paint(stonework.DRESSED, (palette.STONE[0], *palette.COBBLE[:6])), FURNACE_FRONT, soot_and_stone, palette.FIRE
    )


def barrel_side() -> Tile:
    tile = paint(f"{STAVES} " * SIZE, palette.SPRUCE)
    for y in (2, 12):
        stamp(tile, HOOP, palette.WROUGHT_IRON, at=(0, y))
    return tile


def hay_side() -> Tile:
    tile = shade(lambda x, y: palette.THATCH[2 + scramble(x, (y + scramble(x)) % SIZE // 4) % 4])
    for y in (3, 11):
        stamp(tile, "2322232223222322 1101110111011101", palette.BRICK, at=(0, y))
    return tile


def timber_frame() -> Tile:
    tile = paint(masonry.PLASTER, palette.PLASTER)
    for step in range(2, SIZE - 2):
        stamp(tile, "dcb", (), palette.SPRUCE, (step - 1, SIZE - 1 - step))
    return stamp(tile, BEAMS, (), palette.SPRUCE)


def blanket() -> Tile:
    return paint(" ".join([row * 2 for row in QUILT.split()] * 2), palette.shades(palette.DYES["red"], 12))


def textures() -> dict[str, Tile]:
    return {
        "ladder": paint(RUNGS * 4, palette.OAK),
        "iron_bars": iron_bars(),
        "wrought_iron": paint(masonry.PLASTER, palette.WROUGHT_IRON[:1] + palette.WROUGHT_IRON),
        "lantern_glass": paint(f"{LANTERN_GLASS} " * SIZE, palette.FIRE, palette.BRASS),
        "sign_board": turned(paint(wood.GRAIN, palette.OAK[1:] + palette.OAK[5:])),
        "bed_blanket": blanket(),
        "chest_side": paint(CHEST_SIDE, palette.OAK, palette.WROUGHT_IRON),
        "chest_top": paint(CHEST_TOP, palette.OAK, palette.WROUGHT_IRON),
        "workbench_top": paint(WORKTOP, palette.OAK, palette.SPRUCE[1:]),
        "workbench_side": workbench_side(),
        "furnace_front": furnace_front(),
        "barrel_side": barrel_side(),
        "barrel_top": paint(BARREL_TOP, palette.SPRUCE, palette.WROUGHT_IRON),
        "hay_side": hay_side(),
        "hay_top": shade(lambda x, y: palette.THATCH[(1, 2, 3, 3, 4, 4, 5)[scramble(x, y, 7) % 7]]),
        "timber_frame": timber_frame(),
    }
