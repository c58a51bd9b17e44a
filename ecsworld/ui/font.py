"""The built-in pixel font, which falls back to system fonts for the characters that it lacks."""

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

LINE_HEIGHT = system_fonts.LINE_HEIGHT
"""The height of a line, in font pixels."""
MAX_LINE_LENGTH = 1000
"""Characters. No screen is wide enough for more, so the rest is neither measured nor drawn."""
_UNKNOWN = "\ufffd"
_VARIATION = re.compile("[\ufe00-\ufe0f]")
# Matches _character_class's letters: right-to-left words, a word in a joining script, or a letter and its marks.
_CLUSTER = re.compile(r"R(?:[Rm]|[ n]{1,8}R){0,47}|J[Jm]{0,47}|.m{0,8}")


@functools.cache
def _pixel_font() -> dict[str, Array]:
    sheet = read_rgba(ASSETS / "font.png")[..., 0]
    places = json.loads((ASSETS / "font.json").read_text(encoding="utf-8"))["glyphs"]
    return {character: sheet[:, x : x + width] for character, (x, width) in places.items()}


def clusters(text: str) -> Sequence[str]:
    """Splits text into the runs that are drawn as one image: mostly single characters."""
    text = text[:MAX_LINE_LENGTH]
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", _VARIATION.sub("", text))
    return [text[slice(*found.span())] for found in _CLUSTER.finditer("".join(map(_character_class, text)))]


@functools.lru_cache(maxsize=4096)
def glyph_width(cluster: str) -> float:
    """Excludes the pixel of spacing after it, so it is -1 for a zero-width character."""
    if (pixels := _pixel_glyph(cluster)) is not None:
        return float(pixels.shape[1]) or -1.0
    return (system_fonts.advance(cluster) or 0.0) - 1


def text_width(text: str) -> float:
    return sum(glyph_width(cluster) + 1 for cluster in clusters(text)) - bool(text)


def glyph_image_size(cluster: str, scale: int) -> tuple[float, int]:
    """The image's width in font pixels, and the scale to rasterize it at. The pixel font needs only scale 1."""
    if (pixels := _pixel_glyph(cluster)) is not None:
        return pixels.shape[1], 1
    # A little wider than its advance, for overhangs.
    return math.ceil(glyph_width(cluster) + 2), scale


def glyph_image(cluster: str, scale: int) -> Array:
    """White RGBA pixels, a whole line high."""
    coverage = _pixel_glyph(cluster)
    if coverage is None:
        coverage = system_fonts.rasterize(cluster, glyph_image_size(cluster, scale)[0], scale)
    return np.dstack([np.full((*coverage.shape, 3), 255, np.uint8), coverage])


@functools.lru_cache(maxsize=4096)
def _pixel_glyph(cluster: str) -> Array | None:
    """None if a system font draws it."""
    glyphs, category = _pixel_font(), unicodedata.category(cluster[0])
    if cluster in glyphs:
        return glyphs[cluster]
    if cluster[0].isspace():
        return glyphs[" "]
    if category == "Cf" or _VARIATION.match(cluster):
        return glyphs[" "][:, :0]
    if category in ("Cc", "Cs") or system_fonts.advance(cluster) is None:
        return glyphs.get(cluster[0], glyphs[_UNKNOWN])
    return None


def _character_class(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] == "M" or character in "\u200c\u200d":
        return "m"
    if unicodedata.bidirectional(character) in ("R", "AL"):
        return "R"
    if "\u0900" <= character <= "\u109f" or "\u1780" <= character <= "\u18af":
        return "J"
    return " " if character == " " else "n" if category[0] in "NP" else "x"
