"""Every colour of the art, as ramps from dark to light.

Shadows lean towards blue and highlights towards yellow, so that different materials look lit by one sun.
"""

Colour = tuple[int, int, int, int]
Ramp = tuple[Colour, ...]


def ramp(colours: str, alpha: int = 255) -> Ramp:
    """Parse hex colours separated by spaces."""
    return tuple((r, g, b, alpha) for r, g, b in map(bytes.fromhex, colours.split()))


def shades(colour: str, step: int, count: int = 5) -> Ramp:
    """A ramp with this colour in its middle. Each shade is step percent nearer to SHADOW or to SUNLIGHT."""
    (middle,) = ramp(colour)

    def blend(other: Colour, percent: int) -> Colour:
        red, green, blue, alpha = (a + (b - a) * percent // 100 for a, b in zip(middle, other, strict=True))
        return red, green, blue, alpha

    return tuple(blend(SHADOW if n < 0 else SUNLIGHT, abs(n) * step) for n in range(-(count // 2), count // 2 + 1))


SHADOW, SUNLIGHT = ramp("14122e fffbe6")

# Ground. The steps are small because these cover whole landscapes.
GRASS = ramp("3f7545 538f48 66a34b 70ab4e 7bb351 98c75f")
DIRT = ramp("6a4a3c 815c43 8d6647 976f4c a27b55 b59068")
SAND = ramp("c4a678 d6bc88 e0c992 e5d09a ead7a3 f4e5b8")
SNOW = ramp("b4c5e0 d3dff1 e4edf8 ebf2fa f1f6fc fcfdff")
STONE = ramp("5b5e70 727585 898b95 93949b 9d9ea1 aeadab c3c0b8")
BEDROCK = ramp("25243a 33334a 414258 4d4e63 5a5b6e 6b6b7b 82818c")
PEBBLE = ramp("6a6468 847a76 968b83 a3988d b0a598 c0b5a5 d2c8b6")
CLAY = ramp("8794ab 95a1b5 9da9bb a4afbf acb6c4 bcc4cd")
SANDSTONE = ramp("b08458 c59c68 d5b179 dfbe85 e7ca92 f1daa6")
LIMESTONE = ramp("9a937f b3ab94 c5bda4 cec7ae d6d0b8 e3dec8 f1edda")
BASALT = ramp("2a2a35 383842 44434c 4c4b53 55535a 615f63 726f70")
TILLED = ramp("3d2b29 4c352d 5a3f32 654836 72533d 866549")
TRODDEN = ramp("8a6a4a 9f7f56 ad8d5f b59666 bd9f6e cdb382")

# Building
COBBLE = ramp("52556a 676a7c 807f8c 919097 a09e9f b1aea8 c6c1b4")
BRICK = ramp("7e3d3c 9a4b40 ae5a46 bc684d ca7957 da9169")
MORTAR = ramp("b5a396 cdbda9")
ROOF = ramp("7c383b 9e463e b85541 ca6746 da7c50 e99965")
PLASTER = ramp("d5c8b8 e4d9c6 ebe1cd f0e7d3 f4ecd9 faf4e4")
MOSS = ramp("526f4c 5d8449 729b4d 8db158")
GRANITE = ramp("6f4c50 8f625e a6776c b18374 bc907e cda791 e0c6b0")
SLATE = ramp("262838 333649 41455a 494e63 52586c 626879 7b808c")
MARBLE = ramp("a9a8ba c4c3cd dcdadd e9e6e3 f0ede8 f6f3ec fdfbf3")
DARK_ROOF = ramp("262b42 343c56 424e69 4e5d78 5f708a 7c8da1")
THATCH = ramp("7d5a33 a37b3c c09a49 d1ad55 dfbf66 eed585")
MUD = ramp("5f473d 7a5c49 8f6e53 9a795a a68563 b89873 c9ad85")
TERRACOTTA = ramp("8f4f3f a05a44 a9624a b06950 b67055 c07d5f")
OBSIDIAN = ramp("15122a 1d1836 272044 342955 4a3a72 7560a3")

# Metal
STEEL = ramp("6f7488 9a9eae bfc2ca d0d2d6 dfe0df f5f4ec")
GOLD = ramp("a8692a d6952e eab436 f4c747 fbdb5c fff3a8")
BRIGHT_COPPER = ramp("7f4234 a3543a c46c42 d27c4b e08f58 f5b67e")
WROUGHT_IRON = ramp("22222f 31323f 424452 565968 727585 9a9ca5")

# Wood
OAK = ramp("74502f 986c3e b0834b bd9154 c99e5f d9b373")
BIRCH = ramp("a68a60 c4a977 d7be89 e1cb96 e9d6a3 f3e5b9")
SPRUCE = ramp("46302b 5f4132 745139 805b3e 8c6644 9e7850")
CHERRY = ramp("96595c b87670 d09183 dda18f e7b19c f2c6ae")
MAPLE = ramp("6e382c 934d33 ad6139 ba6e40 c77c49 da975e")
DARK_OAK = ramp("271b1e 372620 463024 50382a 5b412f 6c4f39")
OAK_BARK = ramp("503a30 654933 79593b 8a6843 9a784e ad8c5c")
BIRCH_BARK = ramp("45424f 7b7780 bdbcbb d8d6ce e8e5da f6f3e6")
SPRUCE_BARK = ramp("3e2f30 513a33 63483a 745540 836248 977554")
CHERRY_BARK = ramp("472f3e 5c3946 70454d 805255 93635e ba8f78")
MAPLE_BARK = ramp("453a3d 5a4c4a 6f5f59 807067 918176 a89888")
DARK_OAK_BARK = ramp("241c20 312524 3e2f29 4a392e 574433 67523c")
WEATHERED = ramp("3a302f 54463e 695848 756350 826f59 968367")

# Leaves
OAK_LEAF = ramp("27593c 31703c 3f873e 529c41 6bb149 8ec656")
BIRCH_LEAF = ramp("4a7b3f 5f943f 7aab44 94be4b aed058 cbe072")
SPRUCE_LEAF = ramp("204649 275850 2f6b58 3b7d5f 4c9067 68a675")
CHERRY_LEAF = ramp("b45f8e d179a1 e695b4 f3b0c5 facad6 ffe8e8")
MAPLE_LEAF = ramp("913638 b04438 cb5935 df7438 ec9542 f6b858")
STEM = ramp("27593c 346f3f 42833f 529445 86bd58")
BLADE = ramp("3f7545 4c8745 5c9a48 6fad4e 86bd58 a3cf66")
CACTUS = ramp("2a5f47 36774b 468d4f 58a155 72b55f f1e6b0")
DARK_OAK_LEAF = ramp("1d4234 245336 2e6638 3c7a3b 519040 70a84b")
KELP = ramp("2f4f35 42663a 587f3d 729843 93b24f c2c96a")
SEAGRASS = ramp("1f5a4c 27725a 318a62 45a36c 68bd7c 9bd792")

# Accents
ORANGE = ramp("94402a c75c26 ea8232 f7a548 fdcd7e")
RED = ramp("7c2739 ad3239 d6453c ee6a4c f99a72")
YELLOW = ramp("a8692a d6952e f2bd39 fbdb5c fff3a8")
GREEN = ramp("235f46 2f8250 45a55b 74c673 b5e6a0")
BLUE = ramp("2d3a85 3a55b3 4f7bd9 7aa6ee b7d5fa")
WHITE = ramp("9c9bb5 c5c3d2 e2dfe2 f6f2ea fffdf5")
COAL = ramp("1f1f2e 2b2b3b 3a3b4c 50536a 7a7f96")
COPPER = ramp("3e7f75 a3543a cf7545 ec9c5f fdcf97")
IRON = ramp("6f5558 a9857a cfae9b e8d0ba fbf0dd")
DIAMOND = ramp("27678f 35a0bd 5bd0d9 a0efe9 f0fffb")
CRYSTAL = ramp("8a3a2a b85a26 dd8429 f2a93b f9cb5c fde79a fffbe6")
FIRE = ramp("a52f28 cf4524 ec6825 f88f2d fdb740 ffdb6e fff4b8")
LAVA = ramp("b0301a cb4119 e0571a ef6f1c fa8d22 ffb232 ffdc66")
BRASS = ramp("4f3532 74502f a2743a c99b4d")

# Items. Their steps are wider than those of blocks, since an icon is small and lies on a dark slot.
HANDLE = ramp("46302b 65432f 865c38 a67a46")
TOOL_WOOD = ramp("8a5c34 b0834b cfa463 e6c380 f6e0a8")
TOOL_STONE = ramp("4f5266 686b7c 85868f a09fa2 bfbcb2")
TOOL_COPPER = ramp("8c4030 b85632 e0763c f59f5c ffd3a0")
TOOL_IRON = ramp("7f88a3 a9b2c6 d0d6e0 eceff2 ffffff")
CHARCOAL = ramp("2b2b3b 3a3b4c 50536a 6b7088 a3a9c0")
RAW_MEAT = ramp("96304a c44558 e06670 f0908e fbd9cc")
ROAST = ramp("54302a 7c4428 a35f2e c8843e e8b466")
CRUST = ramp("87492a b06a30 d18f40 e8b45c fbe5ac")
BROTH = ramp("87492a b06a30 d9a050 f3cf88")
BERRY = ramp("6b1f45 a02648 d23a4e f26a68 ffc4b4")
RUBY = ramp("6e1638 a81c44 e02f52 ff7080 ffd6d6")

# Things light passes through
WATER = ramp("2272cc 237ad4 2986dc 3b96e4 58a9ea", alpha=175)
ICE = ramp("86b4e2 96c3ea a3cdef b0d7f3 c7e6f8 e8f7fd")
GLASS = ramp("7fa6bd a6c9d8 cbe5ea f2fcfa")

# The dyes of wool, concrete and glass. Red, yellow, green and blue lie close to the accents.
DYES = {
    "white": "ecebe6",
    "light_gray": "a9aaad",
    "gray": "62656f",
    "black": "272734",
    "brown": "7d5438",
    "red": "c03a38",
    "orange": "ea8232",
    "yellow": "f3c63e",
    "lime": "8cc644",
    "green": "3d8548",
    "cyan": "2a9aa3",
    "light_blue": "6cb4e8",
    "blue": "3e5dbb",
    "purple": "7d48b0",
    "magenta": "c054b0",
    "pink": "f09cb8",
}
DYED_CLAY = {
    "white": "dcbfac",
    "light_gray": "97796d",
    "gray": "4a3934",
    "black": "322321",
    "brown": "5e412f",
    "red": "9a483a",
    "orange": "b06332",
    "yellow": "c79435",
    "lime": "748340",
    "green": "566037",
    "cyan": "60676a",
    "light_blue": "7e7a99",
    "blue": "554869",
    "purple": "815162",
    "magenta": "a06479",
    "pink": "ad5b59",
}
WHITE_WOOL = ramp("cdccd3 dcdadc e8e6e3 f3f1ea fcfaf2")
