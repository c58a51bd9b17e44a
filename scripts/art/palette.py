"""Every colour of the art, as ramps from dark to light.

Shadows lean towards blue and highlights towards yellow, so that different materials look lit by one sun.
"""

Colour = tuple[int, int, int, int]
Ramp = tuple[Colour, ...]

CLEAR: Colour = (0, 0, 0, 0)


def ramp(colours: str, alpha: int = 255) -> Ramp:
    """Parse hex colours separated by spaces."""
    return tuple((r, g, b, alpha) for r, g, b in map(bytes.fromhex, colours.split()))


# Ground. The steps are small because these cover whole landscapes.
GRASS = ramp("3f7a40 529343 65a647 6cad49 75b44c 8cc356")
DIRT = ramp("654636 7c583e 876143 906948 9b7450 b08b63")
SAND = ramp("c4a678 d6bc88 e0c992 e5d09a ead7a3 f4e5b8")
SNOW = ramp("b4c5e0 d3dff1 e4edf8 ebf2fa f1f6fc fcfdff")
STONE = ramp("565968 6d707d 858790 8d8f96 96979c a6a6a7 bdbbb5")
BEDROCK = ramp("25243a 33334a 414258 4d4e63 5a5b6e 6b6b7b 82818c")
PEBBLE = ramp("6a6468 847a76 968b83 a3988d b0a598 c0b5a5 d2c8b6")
CLAY = ramp("8794ab 95a1b5 9da9bb a4afbf acb6c4 bcc4cd")
SANDSTONE = ramp("b08458 c59c68 d5b179 dfbe85 e7ca92 f1daa6")

# Building
BRICK = ramp("7e3d3c 9a4b40 ae5a46 bc684d ca7957 da9169")
MORTAR = ramp("b5a396 cdbda9")
ROOF = ramp("6a3038 903e3b b04e3e c66143 d8784e e99965")
PLASTER = ramp("d5c8b8 e4d9c6 ebe1cd f0e7d3 f4ecd9 faf4e4")
MOSS = ramp("41683f 54823f 6b9c45 8ab553")

# Wood
OAK = ramp("74502f 986c3e b0834b bd9154 c99e5f d9b373")
BIRCH = ramp("a68a60 c4a977 d7be89 e1cb96 e9d6a3 f3e5b9")
SPRUCE = ramp("46302b 5f4132 745139 805b3e 8c6644 9e7850")
CHERRY = ramp("96595c b87670 d09183 dda18f e7b19c f2c6ae")
OAK_BARK = ramp("45322c 5a412f 6f5137 80603f 917049 a48457")
BIRCH_BARK = ramp("45424f 7b7780 bdbcbb d8d6ce e8e5da f6f3e6")
SPRUCE_BARK = ramp("342729 47322d 583e33 684a39 785741 8b684a")
CHERRY_BARK = ramp("3d2837 51323f 643d46 74494e 875957 b08570")

# Leaves
OAK_LEAF = ramp("27593c 31703c 3f873e 529c41 6bb149 8ec656")
BIRCH_LEAF = ramp("4a7b3f 5f943f 7aab44 94be4b aed058 cbe072")
SPRUCE_LEAF = ramp("1d4044 24524b 2c6453 38775a 498a62 65a070")
CHERRY_LEAF = ramp("b45f8e d179a1 e695b4 f3b0c5 facad6 ffe8e8")
MAPLE_LEAF = ramp("852f37 ab3d33 ca5430 e07133 ee933c f7b852")
CACTUS = ramp("2a5f47 36774b 468d4f 58a155 72b55f f1e6b0")

# Accents
RED = ramp("7c2739 ad3239 d6453c ee6a4c f99a72")
YELLOW = ramp("a8692a d6952e f2bd39 fbdb5c fff3a8")
GREEN = ramp("235f46 2f8250 45a55b 74c673 b5e6a0")
BLUE = ramp("2d3a85 3a55b3 4f7bd9 7aa6ee b7d5fa")
WHITE = ramp("9c9bb5 c5c3d2 e2dfe2 f6f2ea fffdf5")
COAL = ramp("1f1f2e 2b2b3b 3a3b4c 50536a 7a7f96")
COPPER = ramp("3e7f75 a3543a cf7545 ec9c5f fdcf97")
IRON = ramp("6f5558 a9857a cfae9b e8d0ba fbf0dd")
DIAMOND = ramp("27678f 35a0bd 5bd0d9 a0efe9 f0fffb")
CRYSTAL = ramp("4c3a9e 7152cc 9578ea 7fa9f5 7edcf5 bdf6fa f4ffff")
FIRE = ramp("a52f28 cf4524 ec6825 f88f2d fdb740 ffdb6e fff4b8")
BRASS = ramp("4f3532 74502f a2743a c99b4d")

# Things light passes through
WATER = ramp("3479c4 3881ca 3c88cf 4793d6 62a9e0", alpha=175)
ICE = ramp("86b4e2 96c3ea a3cdef b0d7f3 c7e6f8 e8f7fd")
GLASS = ramp("7fa6bd a6c9d8 cbe5ea f2fcfa")
