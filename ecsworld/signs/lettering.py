"""Draws a sign's text into a small picture."""

import functools
import math

import numpy as np
from PIL import Image

from ecsworld.components.signs import MAX_SIGN_LINES
from ecsworld.maths import Array
from ecsworld.ui.font import LINE_HEIGHT, clusters, glyph_image, glyph_image_size, glyph_width, text_width
from ecsworld.ui.wrapping import wrap_text

WIDTH, HEIGHT = 256, 128
"""Of the picture, in pixels."""
_WRAP_WIDTHS = (96, 128, 160)
"""In the font's pixels. A line that is wider goes on to a spare one, which lets all the letters be larger."""
_MARGIN = 2
_MAX_SCALE = 4


def lines_of(text: str) -> list[str]:
    typed = text.split("\n")
    for width in _WRAP_WIDTHS:
        lines = [part for line in typed for part in (wrap_text(line, width) if text_width(line) > width else [line])]
        if len(lines) <= MAX_SIGN_LINES:
            return lines
    return typed


def lettering(text: str) -> tuple[Array, float, tuple[int, int]]:
    """The coverage of each pixel, with the text in the middle; pixels to one of the font's; and the text's size."""
    lines = lines_of(text)
    width, height = math.ceil(max(1, *map(text_width, lines))), len(lines) * LINE_HEIGHT
    fits = min(WIDTH / (width + 2 * _MARGIN), HEIGHT / (height + 2 * _MARGIN))
    scale = min(max(int(fits), 1), _MAX_SCALE)
    # Text that is too wide even at one pixel to one is drawn on a larger picture, and shrunk.
    shrink = min(fits, 1.0)
    picture = Image.new("L", (round(WIDTH / shrink), round(HEIGHT / shrink)))
    for row, line in enumerate(lines):
        x = (picture.width - text_width(line) * scale) / 2
        y = (picture.height - height * scale) // 2 + row * LINE_HEIGHT * scale
        for cluster in clusters(line):
            if (mask := _glyph_mask(cluster, scale)) is not None:
                picture.paste(255, (int(x), y), mask)
            x += (glyph_width(cluster) + 1) * scale
    return np.asarray(picture.resize((WIDTH, HEIGHT), Image.Resampling.BOX)), scale * shrink, (width, height)


@functools.lru_cache(maxsize=1024)
def _glyph_mask(cluster: str, scale: int) -> Image.Image | None:
    width, own_scale = glyph_image_size(cluster, scale)
    if width <= 0 or cluster.isspace():
        return None
    grow = scale // own_scale
    return Image.fromarray(glyph_image(cluster, own_scale)[..., 3].repeat(grow, 0).repeat(grow, 1))
