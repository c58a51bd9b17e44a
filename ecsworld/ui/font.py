"""Our pixel font, with the system's fonts for the characters that it lacks."""

import functools
import json
from typing import Any

import numpy as np

from ecsworld.images import read_rgba
from ecsworld.paths import ASSETS
from ecsworld.voxel.layout import Array

LINE = 11
"""The height of a line, in font pixels."""
_BASELINE = 9
_SYSTEM_DETAIL = 2
"""A system glyph has this many pixels to each of the font's."""


@functools.cache
def _own_glyphs() -> dict[str, Array]:
    sheet = read_rgba(ASSETS / "font.png")[..., 0]
    places = json.loads((ASSETS / "font.json").read_text(encoding="utf-8"))["glyphs"]
    return {character: sheet[:, x : x + width] for character, (x, width) in places.items()}


@functools.lru_cache(maxsize=4096)
def glyph(character: str) -> Array:
    """White RGBA pixels, a whole line high."""
    cover = _own_glyphs().get(character)
    if cover is None and character.isprintable():
        cover = _system_glyph(character)
    if cover is None:
        cover = _own_glyphs()["\ufffd"]
    return np.dstack([np.full((*cover.shape, 3), 255, np.uint8), cover])


def glyph_width(character: str) -> float:
    height, width, _ = glyph(character).shape
    return float(width * LINE / height)


def text_width(text: str) -> float:
    return sum(glyph_width(character) + 1 for character in text) - bool(text)


def _system_glyph(character: str) -> Array | None:
    try:
        import pyglet.font

        font: Any = pyglet.font.load(None, 7.2 * _SYSTEM_DETAIL)
        drawn = font.get_glyphs(character)[0][0]
        data = drawn.get_image_data().get_bytes("RGBA", drawn.width * 4)
    except Exception:  # Each platform fails in its own way where there is no font, and a box will do.
        return None
    cover = np.frombuffer(data, np.uint8).reshape(drawn.height, drawn.width, 4)[..., 3]
    if drawn.tex_coords[1] < drawn.tex_coords[7]:
        cover = cover[::-1]
    height = LINE * _SYSTEM_DETAIL
    line = np.zeros((3 * height + drawn.height, max(drawn.width, 1)), np.uint8)
    top = max(height + _BASELINE * _SYSTEM_DETAIL - drawn.vertices[3], 0)
    line[top : top + drawn.height, : drawn.width] = cover
    return line[height : 2 * height]
