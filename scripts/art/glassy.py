"""Glass, ice and the liquids."""

from art import palette
from art.palette import Ramp
from art.tile import Tile, fill, paint, stamp

FRAME = "2333333333333332" + " 3..............1" * 14 + " 2111111111111110"
GLINTS = (("...3 ..3. .3.. 2...", (2, 2)), ("..3 .2. 2..", (4, 5)), ("..2 .2. 2..", (11, 11)))
FRAME_ALPHA = 235
PANE_ALPHA = 130

WATER = """
    2223333222222112
    2332222332222222
    2221112222233322
    2222222222332233
    3222222222211122
    2332222333222222
    1222233222332221
    2222221112222222
    2222222222222333
    3333222222223322
    2222332222222211
    1112222233332222
    2222222332223222
    2222222211122222
    2233322222222222
    2222222222223332
"""

ICE = """
    2223332222112223
    2233422221122233
    2334222211222332
    3342222222223322
    3222222342222222
    2222223542222112
    2112235422221122
    1122344222222222
    1222332222233222
    2222222222342222
    2222211223422222
    2342112222222223
    3422222222222234
    3222222332211222
    2222223322112222
    2222333222222222
"""

# The game turns and mirrors it at random. Averaged over those eight ways it is even, edges too, so no grid shows.
LAVA = """
    3323456422223334
    2222355321234434
    2222444211345433
    3234554111345422
    3345653101234211
    3345653100123211
    3345653211124432
    2123443222235543
    2112233333346632
    3101123455444422
    4200013466543321
    5421002345432211
    5532101233221112
    4544323333222222
    2335334444222233
    0224335554333343
"""


def with_alpha(colours: Ramp, alpha: int) -> Ramp:
    return tuple((red, green, blue, alpha) for red, green, blue, _ in colours)


def glaze(tile: Tile, frame: Ramp, glint: Ramp) -> Tile:
    for picture, at in GLINTS:
        stamp(tile, picture, glint, at=at)
    return stamp(tile, FRAME, frame)


def stained_glass(colours: Ramp) -> Tile:
    pane = with_alpha(colours, PANE_ALPHA)
    return glaze(fill(pane[2]), with_alpha(colours, FRAME_ALPHA), with_alpha(colours[1:], PANE_ALPHA + 30))


def textures() -> dict[str, Tile]:
    return {
        "glass": glaze(paint(".", palette.GLASS), palette.GLASS, palette.GLASS),
        **{f"{name}_glass": stained_glass(palette.shades(dye, 22)) for name, dye in palette.DYES.items()},
        # These four have ramps of their own.
        "red_glass": stained_glass(palette.RED),
        "yellow_glass": stained_glass(palette.YELLOW),
        "green_glass": stained_glass(palette.GREEN),
        "blue_glass": stained_glass(palette.BLUE),
        "glass_edge": fill(palette.GLASS[2]),
        "water": paint(WATER, palette.WATER),
        "ice": paint(ICE, palette.ICE),
        "lava": paint(LAVA, palette.LAVA),
    }
