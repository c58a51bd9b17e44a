"""What the models are made of: small repeating textures in the blocks' own palette, at 16 texels a metre."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from art import masonry, palette, plants, wood
from art.palette import Colour, Ramp, ramp
from art.tile import Tile, scramble

SLATE = ramp("2f3f63 3d5580 486693 5477a3 6489b1 86a7c4")
STRAW = ramp("8f6534 b5863c cfa348 ddb655 e8c868 f4df8c")
LANE = ramp("94795c a88c68 b59a74 bfa680 cbb590 d9c7a5")
CHALK = ramp("dcdce2 e8e8ea f1f1f1 f7f7f6 fbfbfa ffffff")
"""Nearly white, to be tinted."""


@dataclass(frozen=True)
class Substance:
    """One glTF material."""

    name: str
    texture: Tile | None = field(default=None, compare=False)
    grained: bool = False
    """Whether the texture turns to run along each face."""
    colour: tuple[float, float, float, float] = (1, 1, 1, 1)
    glow: tuple[float, float, float] = (0, 0, 0)
    """Its numbers may exceed 1."""
    roughness: float = 1.0
    cut_out: bool = False
    """Whether the texture's clear texels are holes."""


@dataclass(frozen=True)
class Surface:
    """A substance with a vertex colour, so that many colours share one primitive."""

    substance: Substance
    tint: tuple[float, ...] = (1, 1, 1)

    def dyed(self, colour: Colour) -> "Surface":
        return replace(self, tint=tuple((part / 255) ** 2.2 for part in colour[:3]))

    def dimmed(self, factor: float) -> "Surface":
        return replace(self, tint=tuple(part * factor for part in self.tint))


def chance(*numbers: float) -> float:
    """From 0 up to 1, and the same on every machine."""
    return scramble(*(round(number * 97) for number in numbers)) % 1000 / 1000


def drawn(colours: Ramp, tone: Callable[[int, int], int], size: int = 32) -> Tile:
    rows = [[colours[min(max(tone(x, y), 0), len(colours) - 1)] for x in range(size)] for y in range(size)]
    return np.array(rows, np.uint8)


def _shingle(x: int, y: int) -> int:
    course, down = divmod(y, 8)
    tile, across = divmod((x + course % 2 * 3) % 48, 6)
    if across == 0 or (down == 7 and across in (1, 5)):
        return 1 - (down in (0, 7))
    tone = (2, 3, 3, 3, 4)[scramble(tile, course) % 5]
    return tone - (down < 2) + (down == 6 and 1 < across < 5) + (across == 1 and 2 < down < 6)


def _grain(x: int, y: int) -> int:
    return (1, 2, 2, 2, 3, 3, 4)[scramble((x + scramble(y) % 32) % 32 // 8, y) % 7]


def _straw(x: int, y: int) -> int:
    return (1, 2, 3, 3, 4, 4, 5)[scramble(x, (y + scramble(x) % 32) % 32 // 4) % 7]


def _mottle(x: int, y: int) -> int:
    return (1, 2, 2, 3, 3, 3, 4, 5)[scramble((x + y % 2) % 32 // 2, y, 5) % 8]


def _curls(x: int, y: int) -> int:
    row, down = divmod(y, 4)
    across = (x + scramble(row) % 4) % 4
    return 0 if (across, down) in ((1, 3), (2, 3), (3, 2)) else 3 + scramble(x, y) % 3


def _setts(x: int, y: int) -> int:
    row, down = divmod(y, 6)
    stone, across = divmod((x + scramble(row) % 8) % 48, 8)
    if scramble(stone, row, 3) % 4 == 0:
        return 1 + (scramble(x, y) % 4 == 0)
    if across == 0 or down == 5 or (across in (1, 7) and down in (0, 4)):
        return 1 - (down == 5 and 1 < across < 7)
    return 2 + scramble(stone, row) % 3 + (down == 0)


_MASONRY, _WOOD = masonry.textures(), wood.textures()

PLASTER = Surface(Substance("plaster", _MASONRY["plaster"]))
STONE = Surface(Substance("stone", _MASONRY["cobblestone"]))
BRICK = Surface(Substance("brick", _MASONRY["bricks"]))
PLANKS = Surface(Substance("planks", _WOOD["oak_planks"], grained=True))
BOOKS = Surface(Substance("books", _WOOD["bookshelf"]))
TIMBER = Surface(Substance("timber", drawn(palette.SPRUCE, _grain), grained=True))
RED_TILES = Surface(Substance("red tiles", drawn(palette.ROOF, _shingle, 48)))
BLUE_TILES = Surface(Substance("blue tiles", drawn(SLATE, _shingle, 48)))
HAY = Surface(Substance("hay", drawn(STRAW, _straw)))
PAVING = Surface(Substance("paving", drawn(LANE, _setts, 48)))
WOOL = Surface(Substance("wool", drawn(CHALK, _curls)))
PAINT = Surface(Substance("paint", drawn(CHALK, _mottle)))
GLASS = Surface(Substance("glass", colour=(0.05, 0.12, 0.2, 0.3), glow=(0.5, 0.26, 0.05), roughness=0.15))
GLOW = Surface(Substance("glow", colour=(0.3, 0.2, 0.08, 1), glow=(2.2, 1.15, 0.3)))
PLANT_NAMES = ("tall_grass", "poppy", "daisy", "cornflower", "dandelion")
PLANTS = Surface(Substance("plants", np.hstack([plants.textures()[name] for name in PLANT_NAMES]), cut_out=True))
"""Sprites side by side, a metre each."""

IRON = PAINT.dyed(palette.COAL[2])
LINEN = PAINT.dyed(palette.PLASTER[5])
LEAF = WOOL.dyed(palette.OAK_LEAF[3])
RED = PAINT.dyed(palette.RED[2])
BLUE = PAINT.dyed(palette.BLUE[2])
TEAL = PAINT.dyed(palette.COPPER[0])
YELLOW = PAINT.dyed(palette.YELLOW[2])
PINK = PAINT.dyed(palette.CHERRY_LEAF[2])
ORANGE = PAINT.dyed(palette.MAPLE_LEAF[3])
DRESSED = PAINT.dyed(palette.COBBLE[5])
