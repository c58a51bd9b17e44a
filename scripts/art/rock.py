"""Natural rock and the ores in it."""

from art import ground, palette
from art.palette import Ramp
from art.tile import Point, Tile, paint, stamp

STONE = """
    3333333223333333
    4333332223443334
    2444433333343332
    3332234443333333
    3223333322233333
    2224442222333333
    3334433333444433
    2223334444332233
    2233344433333322
    3333333333333333
    3333333333444433
    4433222334443333
    3433344433333333
    3333344332244433
    4322333332333334
    2323333333322232
"""

STRATA = """
    4455444444455544
    4444444334444444
    3333333333333333
    3332223333333223
    2222112222222112
    1114444111144441
    4444444444444444
    3344333333443333
    3333333333333333
    2233332222333322
    1222221111222211
    4111114444111144
    4444444444444444
    3333443333334433
    3333333323333333
    2222222211222222
"""

BEDROCK = """
    4431055543104544
    3321054433204333
    2210143332101322
    0001132221000110
    5540011100455400
    4433104554043320
    3332105443303221
    2221004333201110
    0110003222104550
    1045541111054432
    0544333005043332
    0433322054402221
    0132221043320110
    5001110032210045
    4410000011100454
    3320455400001433
"""

BEDDING = """
    4444554444434444
    3344443333333443
    3333333332333333
    3233333333333323
    2222112333222222
    4445542222455444
    3444444554444433
    3333334444333333
    3333333333335533
    3323333333352233
    3333332333333333
    2233333322221122
    4422222245554444
    4455444444444334
    3333443333333333
    3333333333233333
"""

COLUMNS = """
    5432154332154321
    4432143332244321
    4332143232543321
    4332243331443221
    4322543321433311
    4331443321433165
    3331433211432254
    1121433165432144
    5511432254332143
    4455421443332143
    4344321433232243
    4333321433332543
    4233321432331443
    4333221433321433
    3333211133321432
    2332165511121331
"""

COLUMN_ENDS = """
    3321544431443333
    3321443332143333
    2211433332114322
    1154133321541111
    5544311115444315
    4433331544333314
    4333321443333214
    3333321433333214
    1332211433332211
    5111154133221155
    4315444311111544
    3314433331554433
    3214333321443333
    3214333321433333
    2111332211133322
    1551111154411111
"""

# Digits are warm pebbles and letters grey ones.
GRAVEL = """
    2553222ff3255422
    544322feed254312
    433123eddc221122
    21122221122ff232
    2226552232fedd22
    ff25443222ddc125
    ed14331255211224
    d1221125443222f2
    1255223433126522
    2543122211254312
    24312ffe22221122
    2212feedd2542ff2
    54222ddc12431ed1
    4315521122212212
    21244312654222ff
    22221122431222d1
"""

# In an ore map, digits are the mineral and letters the stone that it is set in.
LUMP = ".332. 34221 22110 b100b .bbb."
CHIP = "32. 210 b0b"
NUGGET = ".43. 4322 3221 b10b"
SPECK = "43 21 bb"
VEIN = "...343 .34221 3210bb 10bb.. bb...."
BAR = "3443. 32221 b1100 .bbbb"
GEM = "..3.. .443. 34321 b221b .b0b. ..b.."
SPARK = ".4. 321 b0b"

ORES: dict[str, tuple[Ramp, list[tuple[str, Point]]]] = {
    "coal": (
        palette.COAL,
        [(LUMP, (1, 2)), (LUMP, (9, 6)), (CHIP, (10, 1)), (LUMP, (3, 10)), (CHIP, (12, 12))],
    ),
    "copper": (
        palette.COPPER,
        [(VEIN, (1, 1)), (VEIN, (8, 6)), (CHIP, (11, 1)), (NUGGET, (2, 9)), (CHIP, (9, 12))],
    ),
    "iron": (
        palette.IRON,
        [(BAR, (2, 2)), (BAR, (9, 6)), (SPECK, (11, 1)), (BAR, (3, 11)), (SPECK, (12, 12))],
    ),
    "gold": (
        palette.YELLOW,
        [(NUGGET, (9, 1)), (VEIN, (2, 4)), (NUGGET, (10, 9)), (SPECK, (2, 1)), (SPARK, (4, 11))],
    ),
    "diamond": (palette.DIAMOND, [(GEM, (2, 1)), (GEM, (9, 7)), (SPARK, (11, 2)), (SPARK, (3, 11))]),
}


def ore(mineral: Ramp, deposits: list[tuple[str, Point]]) -> Tile:
    tile = paint(STONE, palette.STONE)
    for picture, at in deposits:
        stamp(tile, picture, mineral, palette.STONE, at)
    return tile


def textures() -> dict[str, Tile]:
    return {
        "stone": paint(STONE, palette.STONE),
        "bedrock": paint(BEDROCK, palette.BEDROCK),
        "gravel": paint(GRAVEL, palette.PEBBLE, palette.STONE),
        "limestone_side": paint(BEDDING, palette.LIMESTONE),
        "limestone_top": paint(STONE, palette.LIMESTONE),
        "basalt_side": paint(COLUMNS, palette.BASALT),
        "basalt_top": paint(COLUMN_ENDS, palette.BASALT),
        "sandstone_side": paint(STRATA, palette.SANDSTONE),
        "sandstone_top": paint(ground.POWDER, palette.SANDSTONE),
        **{f"{name}_ore": ore(*recipe) for name, recipe in ORES.items()},
    }
