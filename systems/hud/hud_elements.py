"""The text and bars that plugins put on the HUD."""

import math
from collections.abc import Sequence

import numpy as np

from ecsworld.core.hud import ElementValue, Hud, readings_of
from ecsworld.ecs.world import World
from ecsworld.hud.element_layout import ElementLayout
from ecsworld.hud.stacking import MARGIN, Stacker
from ecsworld.maths import Array
from ecsworld.ui.canvas import WHITE, Canvas, wrapped
from ecsworld.ui.font import LINE, text_width

BAR_WIDTH, BAR_HEIGHT = 72, 5
PADDING = 4
_TRACK = (1.0, 1.0, 1.0, 0.16)


def hud_elements(world: World, dt: float) -> None:
    state = world.resource(Hud)
    if not (state.elements and state.visible):
        return
    readings = readings_of(state, world)
    if not readings:
        return
    canvas, layout = world.resource(Canvas), world.resource(ElementLayout)
    beneath = canvas.shown
    if [*map(id, beneath)] != [*map(id, layout.beneath)]:
        layout.beneath, layout.covered, layout.shapes = beneath, _covered(beneath, canvas), None
    canvas.layer("elements", (readings, *map(id, beneath)), lambda: _paint(canvas, layout, readings))


def _paint(canvas: Canvas, layout: ElementLayout, readings: Sequence[ElementValue]) -> None:
    texts = [_lines(canvas, reading) for reading in readings]
    sizes = [*map(_size, readings, texts)]
    shapes = canvas.width, canvas.height, [reading.anchor for reading in readings], sizes
    if shapes != layout.shapes:
        stacker = Stacker(canvas.width, canvas.height, layout.covered)
        places = (stacker.place(reading.anchor, *size) for reading, size in zip(readings, sizes, strict=True))
        layout.shapes, layout.places = shapes, tuple(places)
    for reading, lines, size, place in zip(readings, texts, sizes, layout.places, strict=True):
        if place is not None:
            _paint_element(canvas, reading, lines, *place, *size)


def _lines(canvas: Canvas, reading: ElementValue) -> list[str]:
    lines = wrapped(reading.text, (canvas.width - 2 * MARGIN) * 0.7 / reading.size)
    return lines[: max(canvas.height // 2 // (LINE * reading.size), 1)]


def _size(reading: ElementValue, lines: list[str]) -> tuple[int, int]:
    width, height = math.ceil(max(map(text_width, lines), default=0)), len(lines) * LINE + 3
    if reading.fraction is not None:
        width, height = max(width, BAR_WIDTH), height + BAR_HEIGHT + (2 if lines else 5)
    return (width + 2 * PADDING) * reading.size, height * reading.size


def _covered(layers: Sequence[Array], canvas: Canvas) -> Array:
    quads = np.concatenate([np.empty((0, 4)), *(layer[:, :4] for layer in layers)]) / canvas.unit
    # What dims the whole screen is in nothing's way.
    quads = quads[(quads[:, 2] < canvas.width) | (quads[:, 3] < canvas.height)]
    boxes = np.hstack([quads[:, :2], quads[:, :2] + quads[:, 2:]])
    # A panel, with its edge, stands for the hundreds of letters on it.
    panels = boxes[(quads[:, 2] > LINE) & (quads[:, 3] > LINE)] + (-1, -1, 1, 1)
    left, top, right, bottom = boxes.T[..., None]
    inside = (left >= panels[:, 0]) & (top >= panels[:, 1]) & (right <= panels[:, 2]) & (bottom <= panels[:, 3])
    return np.vstack([panels, boxes[~inside.any(axis=1)]])


def _paint_element(
    canvas: Canvas, reading: ElementValue, lines: list[str], x: int, y: int, width: int, height: int
) -> None:
    color, size, inner = (*reading.color, 1.0), reading.size, width - 2 * PADDING * reading.size
    canvas.panel(x, y, width, height)
    align = 0.5 if reading.anchor in ("top", "center", "bottom") else 0.0
    for row, line in enumerate(lines):
        ink = color if reading.fraction is None else WHITE
        canvas.text(x + PADDING * size + inner * align, y + (1 + row * LINE) * size, line, ink, align, size)
    if reading.fraction is not None:
        top = y + height - BAR_HEIGHT - PADDING
        canvas.rectangle(x + PADDING, top, inner, BAR_HEIGHT, _TRACK)
        canvas.rectangle(x + PADDING, top, inner * reading.fraction, BAR_HEIGHT, color)
