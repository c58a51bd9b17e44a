"""What is sown, picked and cooked."""

from art import palette
from art.icon import icon
from art.tile import Tile, stamp

SEEDS = """
    ......54....
    .54..543....
    .543.32.....
    ..32......5.
    .........543
    ....554..432
    ....4432..2.
    54...22.....
    443.....54..
    .32....543..
    .......32...
"""

# Letters are the cord.
WHEAT = """
    .....5.....554
    ....543...5453
    ....453..54532
    ....532..4532.
    ....42..3.2...
    .....3.32..554
    .....332..5453
    .....3223.4532
    ....cd222332..
    ...3bcd2......
    .4332bc.......
    432321........
    .3.21.........
    ..21..........
"""

# In these three, letters are the leaves.
CARROT = """
    .........e..f.
    .........de.e.
    .........ded..
    .......33cdeef
    ......4432cc..
    .....443322.d.
    .....312221...
    ....433211....
    ...432111.....
    ...3122.......
    ..3221........
    .321..........
    .21...........
    2.............
"""

APPLE = """
    .......eed..
    .....aedc...
    .....a......
    ..332a1222..
    .3443222221.
    344332222211
    343322222211
    333222222211
    232222222110
    222222221110
    .2222221110.
    ..11111100..
    ...10..00...
"""

BERRIES = """
    .......fee...
    ..fe..eedc...
    .eedc.bdc....
    ..dcbb.b.....
    ....b...b....
    ..332..332...
    .3422134221..
    .3222132221..
    .2221022210..
    ..110332110..
    ....34221....
    ....32221....
    ....22210....
    .....110.....
"""

BREAD = """
    ........3332..
    ......3343322.
    ....3332443221
    ...33432244221
    ..332443222211
    .3432244222110
    33443222221100
    3224422221100.
    22222221110...
    122211110.....
    .111100.......
"""

# Letters are the bone.
RAW_MEAT = """
    ......44444...
    ....44332234..
    ...4332222234.
    ..43222de22234
    .432242cd22224
    43222241122214
    42232222442143
    34222221114431
    1344211444311.
    .1134443111...
    ...11111......
"""

COOKED_MEAT = """
    .......3443...
    .....33443322.
    ....3441332221
    ....3433122121
    ...34133212211
    ...33212221210
    ...32221221110
    ...2222211110.
    ....e1111100..
    ...edc100.....
    eeedc.........
    eddc..........
    .cdc..........
    ..cb..........
"""

# Digits are the bowl and letters the broth.
STEW = """
    ....555554....
    ..55cccccc44..
    .5ccddddddcc4.
    5cddddddddddc3
    45cddddddddc43
    2455dddddd4431
    12245555443210
    .122222221110.
    .112222211100.
    ...11111100...
    ....222110....
"""


def stew() -> Tile:
    tile = icon(STEW, palette.SPRUCE[1:] + palette.OAK[1:2], palette.BROTH)
    for at in ((4, 3), (9, 2)):
        stamp(tile, ".32. 3e21 .dc.", palette.RED, palette.WHITE, at)
    return stamp(tile, "...2 2...", palette.GREEN, at=(8, 6))


def icons() -> dict[str, Tile]:
    return {
        "seeds": icon(SEEDS, palette.THATCH),
        "wheat": icon(WHEAT, palette.GOLD[:1] + palette.GOLD[:5], palette.RED),
        "carrot": icon(CARROT, palette.ORANGE, palette.OAK_LEAF),
        "apple": icon(APPLE, palette.RED, palette.OAK[:1] + palette.OAK_LEAF[2:]),
        "berries": icon(BERRIES, palette.BERRY, palette.OAK_LEAF),
        "bread": icon(BREAD, palette.CRUST),
        "raw_meat": icon(RAW_MEAT, palette.RAW_MEAT, palette.WHITE),
        "cooked_meat": icon(COOKED_MEAT, palette.ROAST, palette.WHITE),
        "mushroom_stew": stew(),
    }
