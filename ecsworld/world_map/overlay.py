"""Paints what lies over the land: markers, the player's arrow, the scale bar and the hints. Positions are in units."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from PIL import Image, ImageDraw

from ecsworld.maths import Array
from ecsworld.theme import WHITE
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.wrapping import ellipsize
from ecsworld.widgets.text import width_of
from ecsworld.world_map.markers import MapPin

BAR_HEIGHT = LINE_HEIGHT + 5
"""Of the line of hints along the bottom."""
_MARGIN = 5
_LABEL_HEIGHT = LINE_HEIGHT + 3
LEGEND_HEIGHT = BAR_HEIGHT + _MARGIN + _LABEL_HEIGHT
_HINT_GAP, _KEY_GAP = 12, 4
_LONGEST_SCALE = 80
_ARROW_SIDE = 18
_ARROW = (0, 0.78), (0.56, -0.6), (0, -0.3), (-0.56, -0.6)
"""To the right and ahead, in halves of its side."""
_OUTLINE = 16, 18, 24, 255
_SUPERSAMPLING = 4


def paint_marker(canvas: Canvas, x: float, y: float, marker: MapPin) -> None:
    width, height = len(marker.icon[0]) + 2, len(marker.icon) + 2
    make = partial(_icon_pixels, marker.icon)
    canvas.image(x - width / 2, y - height / 2, width, height, ("map", marker.icon), make, marker.ink)


def paint_arrow(canvas: Canvas, x: float, y: float, yaw: float) -> None:
    side, degrees = _ARROW_SIDE, round(yaw) % 360
    make = partial(_arrow_pixels, side * canvas.unit, degrees)
    canvas.image(x - side / 2, y - side / 2, side, side, ("map_arrow", canvas.unit), make, version=degrees)


def paint_crosshair(canvas: Canvas) -> None:
    x, y = canvas.center
    for grow, ink in ((1, (0.0, 0.0, 0.0, 1.0)), (0, WHITE)):
        for start in (-9, 4):
            canvas.rectangle(x + start - grow, y - 0.5 - grow, 5 + 2 * grow, 1 + 2 * grow, ink)
            canvas.rectangle(x - 0.5 - grow, y + start - grow, 1 + 2 * grow, 5 + 2 * grow, ink)


def scale_bar(units_per_block: float) -> tuple[float, str]:
    """The length and the text of the longest round distance that fits."""
    most = max(_LONGEST_SCALE / units_per_block, 1)
    power = 10 ** math.floor(math.log10(most))
    blocks = max(step * power for step in (1, 2, 5) if step == 1 or step * power <= most)
    return blocks * units_per_block, f"{blocks // 1000} km" if blocks >= 1000 else f"{blocks} m"


def paint_legend(canvas: Canvas, units_per_block: float, place: str) -> None:
    """The scale bar in one corner, and the place under the pointer in the other."""
    (length, text), top = scale_bar(units_per_block), canvas.height - LEGEND_HEIGHT
    left, middle = _MARGIN + 4, top + _LABEL_HEIGHT // 2
    canvas.panel(_MARGIN, top, round(length) + width_of(text) + 13, _LABEL_HEIGHT)
    canvas.rectangle(left, middle + 2, length, 1, "text")
    for end in (left, left + length - 1):
        canvas.rectangle(end, middle - 2, 1, 4, "text")
    canvas.text(left + length + 5, top + 1, text)
    canvas.label(canvas.width - _MARGIN, top, place, align=1)


def paint_hints(canvas: Canvas, hints: Sequence[tuple[str, str]], problem: str) -> None:
    """Keys, and what they do. The first are left out of a narrow window, and all while there is a problem."""
    top = canvas.height - BAR_HEIGHT
    canvas.rectangle(0, top, canvas.width + 1, BAR_HEIGHT + 1, "panel")
    if problem:
        canvas.text(canvas.width / 2, top + 2, ellipsize(problem, canvas.width), "error", align=0.5)
        return
    widths = [width_of(keys) + _KEY_GAP + width_of(does) + _HINT_GAP for keys, does in hints]
    first = next((first for first in range(len(hints)) if sum(widths[first:]) <= canvas.width), len(hints))
    x = (canvas.width - sum(widths[first:]) + _HINT_GAP) // 2
    for (keys, does), width in zip(hints[first:], widths[first:], strict=True):
        canvas.text(x, top + 2, keys, "accent")
        canvas.text(x + width_of(keys) + _KEY_GAP, top + 2, does, "muted")
        x += width


def _icon_pixels(icon: tuple[str, ...]) -> Array:
    inked = np.pad([[each == "#" for each in row] for row in icon], 1)
    pixels = np.zeros((*inked.shape, 4), np.uint8)
    for down in (-1, 0, 1):
        for right in (-1, 0, 1):
            pixels[np.roll(inked, (down, right), (0, 1))] = _OUTLINE
    pixels[inked] = 255
    return pixels


def _arrow_pixels(side: int, yaw: float) -> Array:
    half, sine, cosine = side * _SUPERSAMPLING / 2, math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    corners = [(half + half * (x * cosine - y * sine), half - half * (x * sine + y * cosine)) for x, y in _ARROW]
    image = Image.new("RGBA", (side * _SUPERSAMPLING,) * 2)
    pen = ImageDraw.Draw(image)
    pen.line([*corners, *corners[:2]], _OUTLINE, round(half / 4), "curve")
    pen.polygon(corners, "white")
    return np.asarray(image.reduce(_SUPERSAMPLING))
