"""Lights, the cactus and the placeholder."""

from art import palette
from art.tile import SIZE, Tile, paint, scramble, shade, stamp

LAMP = """
    dccccccccccccccd
    cbbbbbbbbbbbbbba
    cbc3344cb4433cba
    cb3445c55b5443ba
    cb345c5665b543ba
    cb45c566665b54ba
    cb4c56666665b4ba
    cbc5666666665bba
    cbb5666666665bba
    cb4b56666665b4ba
    cb45b566665b54ba
    cb345b5665b543ba
    cb3445b55b5443ba
    cbc3344bb4433cba
    cbbbbbbbbbbbbbba
    daaaaaaaaaaaaaac
"""

CACTUS_RIBS = "1243214332143211"
CACTUS_SPINES = ((2, 1), (7, 4), (12, 2), (2, 9), (7, 12), (12, 10))

CACTUS_TOP = """
    1111111111111111
    1122212332122211
    1243312442133421
    1235421451245321
    1234432332344321
    1112343223432111
    1221234334321221
    1344323443233431
    1354323453234531
    1221234334321221
    1112343223432111
    1234432332344321
    1235421441245321
    1243312542133421
    1122212332122211
    1111111111111111
"""

# The flame's boxes show rows 2 to 7 on their sides, and the middle of the tile on top.
FLAME_HEAT = (2, 2, 2, 3, 4, 5, 6, 6, 6, 5, 5, 4, 4, 3, 3, 3)


def cactus_side() -> Tile:
    tile = paint(f"{CACTUS_RIBS} " * SIZE, palette.CACTUS)
    for at in CACTUS_SPINES:
        stamp(tile, "5 1", palette.CACTUS, at=at)
    return tile


def textures() -> dict[str, Tile]:
    return {
        "lamp": paint(LAMP, palette.FIRE, palette.BRASS),
        "cactus_side": cactus_side(),
        "cactus_top": paint(CACTUS_TOP, palette.CACTUS),
        "torch_flame": shade(lambda x, y: palette.FIRE[FLAME_HEAT[y] - (y in (4, 5) and x % 3 == 0)]),
        "torch_stick": shade(lambda x, y: palette.OAK[1 + x % 2 + scramble(x, (y + x) // 3) % 2]),
        "missing": shade(lambda x, y: palette.CHERRY_LEAF[1] if (x + y) // 4 % 2 else palette.COAL[1]),
    }
