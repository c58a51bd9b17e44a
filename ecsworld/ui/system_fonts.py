"""Draws, with the system's fonts, the text that ours lacks. Sizes are in our font's pixels."""

import functools
import math
import subprocess
import unicodedata
from bisect import bisect_right
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ecsworld.maths import Array

LINE, _BASELINE = 11, 9
_EM = 9.6
"""It makes capitals as tall as ours."""
_MEASURED_AT = 8
_NATIVE_DETAIL = 2


class _Face(NamedTuple):
    file: str
    number: int
    edges: list[int]
    """Where each range of its characters starts and stops."""

    def has(self, character: str) -> bool:
        return bisect_right(self.edges, ord(character)) % 2 == 1


@functools.lru_cache(maxsize=4096)
def advance(text: str) -> float | None:
    """None if no font has it."""
    if (face := _face_for(text)) is not None:
        return float(_sized(face.file, face.number, _MEASURED_AT).getlength(text)) / _MEASURED_AT
    cover = None if _faces() else _native(text)
    return None if cover is None else cover.shape[1] / _NATIVE_DETAIL


def drawn(text: str, width: float, scale: int) -> Array:
    """How much of each pixel the text covers, with scale pixels to one of ours."""
    size = math.ceil(width * scale), LINE * scale
    picture = Image.new("L", size)
    if (face := _face_for(text)) is not None:
        font = _sized(face.file, face.number, scale)
        ImageDraw.Draw(picture).text((0, _BASELINE * scale), text, 255, font, anchor="ls")
    elif (cover := _native(text)) is not None:
        picture.paste(Image.fromarray(cover).resize((math.ceil(cover.shape[1] * scale / _NATIVE_DETAIL), size[1])))
    return np.asarray(picture)


def _face_for(text: str) -> _Face | None:
    """The first that has the most of it."""
    needed = {character for character in text if not character.isascii() and unicodedata.category(character) != "Cf"}
    faces = sorted(_faces(), key=lambda face: -sum(map(face.has, needed)))
    return next((face for face in faces if any(map(face.has, needed)) and _scales(face)), None)


def _scales(face: _Face) -> bool:
    try:
        _sized(face.file, face.number, _MEASURED_AT)
    except OSError:  # A font of bitmaps, such as one of coloured emoji.
        return False
    return True


@functools.lru_cache(maxsize=64)
def _sized(file: str, number: int, scale: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, _EM * scale, number)


@functools.cache
def _faces() -> list[_Face]:
    """The best first, by fontconfig. pyglet would use that one alone."""
    command = ["fc-match", "--sort", "--format", "%{index}|%{charset}|%{file}\n", "sans-serif"]
    try:
        listed = subprocess.run(command, capture_output=True, check=True, timeout=10).stdout
        faces = []
        for line in listed.decode(errors="surrogateescape").splitlines():
            number, ranges, file = line.split("|", 2)
            spans = [span.split("-") for span in ranges.split()]
            edges = [edge for span in spans for edge in (int(span[0], 16), int(span[-1], 16) + 1)]
            faces.append(_Face(file, int(number or 0), edges))
    except (OSError, subprocess.SubprocessError, ValueError):
        return []
    return faces


@functools.lru_cache(maxsize=4096)
def _native(text: str) -> Array | None:
    """For Windows and macOS, where pyglet asks the system, which looks through its fonts itself."""
    try:
        import pyglet.font

        font: Any = pyglet.font.load(None, _EM * 0.75 * _NATIVE_DETAIL)
        return np.hstack([_native_cover(glyph) for glyph in font.get_glyphs(text)[0]])
    except Exception:  # Each platform fails in its own way where there is no font, and a box will do.
        return None


def _native_cover(glyph: Any) -> Array:
    data = glyph.get_image_data().get_bytes("RGBA", glyph.width * 4)
    cover = np.frombuffer(data, np.uint8).reshape(glyph.height, glyph.width, 4)[..., 3]
    if glyph.tex_coords[1] < glyph.tex_coords[7]:
        cover = cover[::-1]
    height = LINE * _NATIVE_DETAIL
    line = np.zeros((3 * height + glyph.height, glyph.width + _NATIVE_DETAIL), np.uint8)
    top = max(height + _BASELINE * _NATIVE_DETAIL - glyph.vertices[3], 0)
    line[top : top + glyph.height, : glyph.width] = cover
    return line[height : 2 * height]
