"""A panel that lists keys and what they do."""

from collections.abc import Sequence
from typing import TypeAlias

from ecsworld.core.input import Input
from ecsworld.core.keys import key_title
from ecsworld.ui.canvas import ACCENT, Canvas
from ecsworld.ui.font import LINE

Controls: TypeAlias = Sequence[tuple[tuple[str, ...], str]]
"""Rows of actions, with what they do."""

WIDTH = 146
_ROW = LINE + 1


def controls_height(controls: Controls) -> int:
    return len(controls) * _ROW + 9


def paint_controls(canvas: Canvas, actions: Input, controls: Controls, x: int, y: int) -> None:
    canvas.panel(x, y, WIDTH, controls_height(controls))
    for row, (names, meaning) in enumerate(controls):
        canvas.text(x + 64, y + 4 + row * _ROW, key_titles(actions, *names), ACCENT, align=1)
        canvas.text(x + 71, y + 4 + row * _ROW, meaning)


def key_titles(actions: Input, *names: str) -> str:
    return " ".join(key_title(key) for name in names for key in actions.keys(name)[:1])
