"""The help card: a panel that lists keys and what they do."""

from collections.abc import Sequence
from typing import TypeAlias

from ecsworld.core.input import Input
from ecsworld.core.keys import key_title
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.theme import ACCENT

HelpRows: TypeAlias = Sequence[tuple[tuple[str, ...], str]]
"""Rows of actions, with what they do."""

HELP_CARD_WIDTH = 146
_ROW = LINE_HEIGHT + 1


def help_card_height(rows: HelpRows) -> int:
    return len(rows) * _ROW + 9


def paint_help_card(canvas: Canvas, actions: Input, rows: HelpRows, x: int, y: int) -> None:
    canvas.panel(x, y, HELP_CARD_WIDTH, help_card_height(rows))
    for row, (names, meaning) in enumerate(rows):
        canvas.text(x + 64, y + 4 + row * _ROW, key_titles(actions, *names), ACCENT, align=1)
        canvas.text(x + 71, y + 4 + row * _ROW, meaning)


def key_titles(actions: Input, *names: str) -> str:
    return " ".join(key_title(key) for name in names for key in actions.keys(name)[:1])
