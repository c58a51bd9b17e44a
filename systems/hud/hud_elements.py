"""The text and bars that plugins put on the HUD."""

import math
from collections.abc import Sequence

import numpy as np

from ecsworld.core.hud import ElementValue, Hud, element_values
from ecsworld.ecs.world import World
from ecsworld.hud.anchor_layout import MARGIN, AnchorLayout, ElementLayout
from ecsworld.maths import Array
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT, text_width
from ecsworld.ui.theme import WHITE
from ecsworld.ui.wrapping import wrap_text

BAR_WIDTH, BAR_HEIGHT = 72, 5
PADDING = 4
_TRACK = (1.0, 1.0, 1.0, 0.16)


def hud_elements(world: World, dt: float) -> None:
    state = world.resource(Hud)
    if not (state.elements and state.visible and (values := element_values(state, world))):
        return
    canvas, layout = world.resource(Canvas), world.resource(ElementLayout)
    other_layers = canvas.frame_layers
    if [*map(id, other_layers)] != [*map(id, layout.other_layers)]:
        layout.other_layers, layout.computed_for = other_layers, None
        layout.occupied = _occupied_boxes(other_layers, canvas)
    canvas.layer("elements", (values, *map(id, other_layers)), lambda: _paint(canvas, layout, values))


def _paint(canvas: Canvas, layout: ElementLayout, values: Sequence[ElementValue]) -> None:
    texts = [_lines(canvas, value) for value in values]
    sizes = [*map(_size, values, texts)]
    computed_for = canvas.width, canvas.height, [value.anchor for value in values], sizes
    if computed_for != layout.computed_for:
        anchors = AnchorLayout(canvas.width, canvas.height, layout.occupied)
        positions = (anchors.place(value.anchor, *size) for value, size in zip(values, sizes, strict=True))
        layout.computed_for, layout.positions = computed_for, tuple(positions)
    for value, lines, size, position in zip(values, texts, sizes, layout.positions, strict=True):
        if position is not None:
            _paint_element(canvas, value, lines, *position, *size)


def _lines(canvas: Canvas, value: ElementValue) -> list[str]:
    lines = wrap_text(value.text, (canvas.width - 2 * MARGIN) * 0.7 / value.size)
    return lines[: max(canvas.height // 2 // (LINE_HEIGHT * value.size), 1)]


def _size(value: ElementValue, lines: list[str]) -> tuple[int, int]:
    width, height = math.ceil(max(map(text_width, lines), default=0)), len(lines) * LINE_HEIGHT + 3
    if value.fraction is not None:
        width, height = max(width, BAR_WIDTH), height + BAR_HEIGHT + (2 if lines else 5)
    return (width + 2 * PADDING) * value.size, height * value.size


def _occupied_boxes(layers: Sequence[Array], canvas: Canvas) -> Array:
    quads = np.concatenate([np.empty((0, 4)), *(layer[:, :4] for layer in layers)]) / canvas.unit
    # A full-screen backdrop does not count as occupied.
    quads = quads[(quads[:, 2] < canvas.width) | (quads[:, 3] < canvas.height)]
    boxes = np.hstack([quads[:, :2], quads[:, :2] + quads[:, 2:]])
    # A panel and its border stand in for the hundreds of glyphs on it.
    panels = boxes[(quads[:, 2] > LINE_HEIGHT) & (quads[:, 3] > LINE_HEIGHT)] + (-1, -1, 1, 1)
    left, top, right, bottom = boxes.T[..., None]
    inside = (left >= panels[:, 0]) & (top >= panels[:, 1]) & (right <= panels[:, 2]) & (bottom <= panels[:, 3])
    return np.vstack([panels, boxes[~inside.any(axis=1)]])


def _paint_element(
    canvas: Canvas, value: ElementValue, lines: list[str], x: int, y: int, width: int, height: int
) -> None:
    color, size, inner = (*value.color, 1.0), value.size, width - 2 * PADDING * value.size
    canvas.panel(x, y, width, height)
    align = 0.5 if value.anchor in ("top", "center", "bottom") else 0.0
    left, text_color = x + PADDING * size + inner * align, color if value.fraction is None else WHITE
    for row, line in enumerate(lines):
        canvas.text(left, y + (1 + row * LINE_HEIGHT) * size, line, text_color, align, size)
    if value.fraction is not None:
        top = y + height - BAR_HEIGHT - PADDING
        canvas.rectangle(x + PADDING, top, inner, BAR_HEIGHT, _TRACK)
        canvas.rectangle(x + PADDING, top, inner * value.fraction, BAR_HEIGHT, color)
