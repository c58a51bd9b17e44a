"""Food plants at each age. Only a ripe one shows gold, orange or red, so that it can be told from far away."""

from art import palette
from art.plants import sprite
from art.tile import Tile, stamp

WHEAT_SHOOTS = """
    ......5.........
    ..5...4..5...5..
    ..4.4.3..4.4.4..
    ...3..32.33..3..
"""

WHEAT_BLADES = """
    ......5.........
    ..5...4...5.....
    ..4...4...4...5.
    ..4.5.4.5.4..54.
    5.3.4.3.4.3..4..
    .433..33..3.43..
    ..32..32.32..3..
    ..2...2...2..2..
"""

# Letters are the ears.
WHEAT_GREEN = """
    ......f.........
    ..f...ed..f.....
    ..ed..ed..ed..f.
    ..ed..dc..ed.ed.
    ..dc..4...dc.ed.
    ..4...4...4..dc.
    ..4.5.4.5.4..4..
    5.3.4.3.4.3..3.4
    .433..33..3.433.
    ..3...3..43..3..
    ..32..32.32..2..
    ..2...2...2..2..
"""

WHEAT_RIPE = """
    ......f.........
    .f...fe....f....
    .fe..efd..fe...f
    .efd.fdc..efd.fe
    .fdc.efd..fdc.ed
    .efd..dc..efdfdc
    ..dc..3...dc.ed.
    ..3...3...3..dc.
    ..3.4.3.4.3..3..
    4.3.3.3.3.3..3.4
    .323..23..2.323.
    ..2...2..32..2..
    ..2.3.2...2..2..
    ..21..21.21..1..
    ..1...1...1..1..
"""

CARROT_SHOOTS = """
    ......5.5.......
    .5.4...4....5.4.
    ..3....3.....3..
"""

CARROT_LEAVES = """
    .......5........
    ..5..5.4.5...5..
    5.4.4.444..5.4.4
    .443...3....443.
    ..2....2.....2..
"""

CARROT_TOPS = """
    .......5........
    ..5..5.45.5..5..
    5.45.4544.4.54.5
    4544..4.43.4.444
    .4.43.343...443.
    .332.3.32.3.332.
    ..2...221....2..
    ..1....1.....1..
"""

# Letters are the roots.
CARROT_RIPE = """
    .......5........
    .....5.45.5.....
    ..5..4544.4..5..
    5.45..4.43..54.5
    4544.5343.54.444
    .4.43.4324..443.
    3332.3.32.3.3323
    ..21...21...21..
    ..1...dedc...1..
    .edc..ddcb..edc.
    .dcb..dccb..dcb.
"""

BUSH = """
    ......54........
    ...54.443.54....
    ..5443432544354.
    ..43325443432443
    .54.254433225432
    5443243325443321
    4332132254432.1.
    .2154432433254..
    .54433211225443.
    5433221543214332
    .321.1243221.21.
    ...21.c121c21...
    ......bc.cb.....
    .......cb.......
"""
BERRIES = ((3, 5), (8, 4), (12, 7), (6, 8), (1, 9), (10, 10), (4, 11))


def ripe_bush() -> Tile:
    tile = sprite(BUSH, palette.DARK_OAK_LEAF, palette.OAK_BARK)
    for at in BERRIES:
        stamp(tile, "42 21", palette.RED, at=at)
    return tile


def textures() -> dict[str, Tile]:
    return {
        "wheat_crop_0": sprite(WHEAT_SHOOTS, palette.BLADE),
        "wheat_crop_1": sprite(WHEAT_BLADES, palette.BLADE),
        "wheat_crop_2": sprite(WHEAT_GREEN, palette.BLADE, palette.BIRCH_LEAF),
        "wheat_crop_3": sprite(WHEAT_RIPE, palette.THATCH, palette.GOLD[:1] + palette.GOLD[:5]),
        "carrot_crop_0": sprite(CARROT_SHOOTS, palette.OAK_LEAF),
        "carrot_crop_1": sprite(CARROT_LEAVES, palette.OAK_LEAF),
        "carrot_crop_2": sprite(CARROT_TOPS, palette.OAK_LEAF),
        "carrot_crop_3": sprite(CARROT_RIPE, palette.OAK_LEAF, palette.ORANGE),
        "berry_bush": sprite(BUSH, palette.DARK_OAK_LEAF, palette.OAK_BARK),
        "berry_bush_ripe": ripe_bush(),
    }
