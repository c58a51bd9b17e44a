"""Rasterizes the text that the pixel font lacks with system fonts. Sizes are in the pixel font's pixels."""

import functools
import math
import subprocess
import unicodedata
from bisect import bisect_right
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ecsworld.maths import Array

LINE_HEIGHT, _BASELINE = 11, 9
_EM = 9.6
"""Makes capitals as tall as the pixel font's."""
_MEASURING_SCALE = 8
_NATIVE_SCALE = 2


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
        return float(_load_font(face.file, face.number, _MEASURING_SCALE).getlength(text)) / _MEASURING_SCALE
    coverage = None if _faces() else _native_coverage(text)
    return None if coverage is None else coverage.shape[1] / _NATIVE_SCALE


def rasterize(text: str, width: float, scale: int) -> Array:
    """The coverage of each pixel, with `scale` pixels to a font pixel."""
    size = math.ceil(width * scale), LINE_HEIGHT * scale
    image = Image.new("L", size)
    if (face := _face_for(text)) is not None:
        font = _load_font(face.file, face.number, scale)
        ImageDraw.Draw(image).text((0, _BASELINE * scale), text, 255, font, anchor="ls")
    elif (coverage := _native_coverage(text)) is not None:
        image.paste(Image.fromarray(coverage).resize((math.ceil(coverage.shape[1] * scale / _NATIVE_SCALE), size[1])))
    return np.asarray(image)


def _face_for(text: str) -> _Face | None:
    """The first face that covers the most of its characters."""
    needed = {character for character in text if not character.isascii() and unicodedata.category(character) != "Cf"}
    faces = sorted(_faces(), key=lambda face: -sum(map(face.has, needed)))
    return next((face for face in faces if any(map(face.has, needed)) and _is_scalable(face)), None)


def _is_scalable(face: _Face) -> bool:
    try:
        _load_font(face.file, face.number, _MEASURING_SCALE)
    except OSError:  # A bitmap font, such as coloured emoji.
        return False
    return True


@functools.lru_cache(maxsize=64)
def _load_font(file: str, number: int, scale: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, _EM * scale, number)


@functools.cache
def _faces() -> list[_Face]:
    """fontconfig's fallback list, best first. pyglet would use only the first."""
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
def _native_coverage(text: str) -> Array | None:
    """For Windows and macOS, where pyglet asks the system, which does its own font fallback."""
    try:
        import pyglet.font

        font: Any = pyglet.font.load(None, _EM * 0.75 * _NATIVE_SCALE)
        return np.hstack([_native_glyph_coverage(glyph) for glyph in font.get_glyphs(text)[0]])
    except Exception:  # Each platform fails in its own way where there is no font, and a box will do.
        return None


def _native_glyph_coverage(glyph: Any) -> Array:
    data = glyph.get_image_data().get_bytes("RGBA", glyph.width * 4)
    coverage = np.frombuffer(data, np.uint8).reshape(glyph.height, glyph.width, 4)[..., 3]
    if glyph.tex_coords[1] < glyph.tex_coords[7]:
        coverage = coverage[::-1]
    height = LINE_HEIGHT * _NATIVE_SCALE
    line = np.zeros((3 * height + glyph.height, glyph.width + _NATIVE_SCALE), np.uint8)
    top = max(height + _BASELINE * _NATIVE_SCALE - glyph.vertices[3], 0)
    line[top : top + glyph.height, : glyph.width] = coverage
    return line[height : 2 * height]
