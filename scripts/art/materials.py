"""What is dug up or gathered to make things from. Each ore has its own outline as well as its own colour."""

from art import palette
from art.icon import icon
from art.tile import Tile

STICK = """
    ..........43
    .....4...432
    .....3..432.
    .....33432..
    ......432...
    .....432....
    ....422.....
    ...432......
    ..432.......
    .432........
    432.........
    21..........
"""

COAL = """
    ....4443....
    ...443321...
    ..44333211..
    .4433321143.
    .33222104332
    342111043321
    332431032211
    223321022110
    .12211011100
    ..110..000..
"""

# In a raw ore, letters are the stone that clings to it.
RAW_COPPER = """
    ......343...
    .....34432..
    ..3433322c1.
    .3443212cb1.
    .332c2112b10
    3222bb134321
    3c2211344221
    cb2113322c10
    .b1122221ba.
    ..11011100..
"""

RAW_IRON = """
    ...34443....
    ..3443332...
    .344333221..
    .333322c1332
    3c322211b432
    cb2211343321
    b23431332221
    .2332122c110
    ..221111ba..
    ...110.ba...
"""

RAW_GOLD = """
    .....343....
    ...3344432..
    ..34433322..
    .3443222211.
    .3322134322.
    343212443221
    332211332211
    .2211222110.
    ..11011100..
"""

INGOT = """
    ....444444444.
    ...4333333341.
    ..43343333411.
    .4444444441110
    .3222222222110
    .324422222210.
    3222222222221.
    111111111111..
"""

DIAMOND = """
    ...444433...
    ..43444332..
    .4334443322.
    433344332221
    344433332211
    .2233322110.
    ..22332110..
    ...233210...
    ....2310....
    .....21.....
"""

# Letters are the crust.
EMBER = """
    ......3.....
    .....43...4.
    .3...443....
    ....3454.3..
    ...34554343.
    ..234565432.
    ..cd45664dc.
    .cdc2565dcb.
    .cb24d542ba.
    .b24dcb431a.
    ..13cba21a..
    ...1baa1a...
"""

# Letters are the reel.
SILK = """
    .eeeeeeddc..
    .cdddcccbb..
    ..4443321...
    ..3222110...
    ..4444332...
    ..3322110...
    ..44433233..
    ..3222110.3.
    ..4443321.3.
    .eeeeeeddc.3
    .cdddcccbb.3
    ..........3.
"""


def icons() -> dict[str, Tile]:
    return {
        "stick": icon(STICK, palette.OAK_BARK[:2] + palette.OAK[:1] + palette.OAK[1::2]),
        "coal": icon(COAL, palette.CHARCOAL),
        "raw_copper": icon(RAW_COPPER, palette.TOOL_COPPER, palette.ramp("2f6660 3e8f7f 6cc0a0")),
        "raw_iron": icon(RAW_IRON, palette.IRON, palette.STONE),
        "raw_gold": icon(RAW_GOLD, palette.YELLOW),
        "copper_ingot": icon(INGOT, palette.TOOL_COPPER),
        "iron_ingot": icon(INGOT, palette.TOOL_IRON),
        "gold_ingot": icon(INGOT, palette.YELLOW),
        "diamond": icon(DIAMOND, palette.DIAMOND),
        "ember": icon(EMBER, palette.FIRE, palette.ramp("3a2430 552a30 7a3430 a54428")),
        "silk": icon(SILK, palette.WHITE, palette.OAK),
    }
