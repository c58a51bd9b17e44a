"""Our pixel font, with the system's fonts for the characters that it lacks."""

import functools
import json
import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from ecsworld.images import read_rgba
from ecsworld.maths import Array
from ecsworld.paths import ASSETS
from ecsworld.ui import system_fonts

LINE = system_fonts.LINE
"""The height of a line, in font pixels."""
LONGEST_LINE = 1000
"""Characters. No screen is wide enough for more, so the rest is neither measured nor drawn."""
_UNKNOWN = "\ufffd"
_VARIATION = re.compile("[\ufe00-\ufe0f]")
# Over the letters of _kind: words that run right to left, a word of a script that joins, or a letter and its marks.
_PIECE = re.compile(r"R(?:[Rm]|[ n]{1,8}R){0,47}|J[Jm]{0,47}|.m{0,8}")


@functools.cache
def _own_glyphs() -> dict[str, Array]:
    sheet = read_rgba(ASSETS / "font.png")[..., 0]
    places = json.loads((ASSETS / "font.json").read_text(encoding="utf-8"))["glyphs"]
    return {character: sheet[:, x : x + width] for character, (x, width) in places.items()}


def pieces(text: str) -> Sequence[str]:
    """What is drawn in one go: mostly single characters."""
    text = text[:LONGEST_LINE]
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", _VARIATION.sub("", text))
    return [text[slice(*found.span())] for found in _PIECE.finditer("".join(map(_kind, text)))]


@functools.lru_cache(maxsize=4096)
def glyph_width(piece: str) -> float:
    """Without the pixel that follows it, so -1 for a mark that takes no room."""
    if (own := _own(piece)) is not None:
        return float(own.shape[1]) or -1.0
    return (system_fonts.advance(piece) or 0.0) - 1


def text_width(text: str) -> float:
    return sum(glyph_width(piece) + 1 for piece in pieces(text)) - bool(text)


def picture_size(piece: str, scale: int) -> tuple[float, int]:
    """The width of its picture in font pixels, and the scale to make it at. Ours need only one."""
    if (own := _own(piece)) is not None:
        return own.shape[1], 1
    # A little wider than it advances, for what overhangs.
    return math.ceil(glyph_width(piece) + 2), scale


def glyph(piece: str, scale: int) -> Array:
    """White RGBA pixels, a whole line high."""
    cover = _own(piece)
    if cover is None:
        cover = system_fonts.drawn(piece, picture_size(piece, scale)[0], scale)
    return np.dstack([np.full((*cover.shape, 3), 255, np.uint8), cover])


@functools.lru_cache(maxsize=4096)
def _own(piece: str) -> Array | None:
    """None if the system is to draw it."""
    glyphs, category = _own_glyphs(), unicodedata.category(piece[0])
    if piece in glyphs:
        return glyphs[piece]
    if piece[0].isspace():
        return glyphs[" "]
    if category == "Cf" or _VARIATION.match(piece):
        return glyphs[" "][:, :0]
    if category in ("Cc", "Cs") or system_fonts.advance(piece) is None:
        return glyphs.get(piece[0], glyphs[_UNKNOWN])
    return None


def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] == "M" or character in "\u200c\u200d":
        return "m"
    if unicodedata.bidirectional(character) in ("R", "AL"):
        return "R"
    if "\u0900" <= character <= "\u109f" or "\u1780" <= character <= "\u18af":
        return "J"
    return " " if character == " " else "n" if category[0] in "NP" else "x"
