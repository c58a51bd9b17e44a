"""The help card: a panel that lists keys and what they do."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias
from weakref import WeakKeyDictionary

from ecsworld.core.input import Input
from ecsworld.core.keys import PAD_STICKS, is_pad_key, key_title
from ecsworld.ui.canvas import Canvas
from ecsworld.widgets.text import LINE_SPACING, width_of

HelpRows: TypeAlias = Sequence[tuple[tuple[str, ...], str]]
"""Rows of actions, with what they do."""
HelpLines: TypeAlias = tuple[tuple[str, str], ...]
"""The same, with the titles of the actions' keys."""

_PADDING, _GAP = 6, 7
_last_lines = WeakKeyDictionary[Input, tuple[object, HelpLines]]()
"""With what they were made from, since a card asks in every frame."""


@dataclass(slots=True)
class ToolHelp:
    """The keys of the tool that the player has out. While there are any, the help card lists them."""

    rows: HelpRows = ()


def help_lines(actions: Input, rows: HelpRows, pad: bool = False) -> HelpLines:
    """Leaves out the actions that do not exist or have no key. With pad, it gives the gamepad's."""
    asked = actions.version, tuple(rows), pad
    if (last := _last_lines.get(actions)) is None or last[0] != asked:
        last = _last_lines[actions] = asked, _lines(actions, rows, pad)
    return last[1]


def _lines(actions: Input, rows: HelpRows, pad: bool) -> HelpLines:
    existing = {action.name for action in actions.actions()}
    lines = (
        (key_titles(actions, *(name for name in names if name in existing), pad=pad), does) for names, does in rows
    )
    return tuple(line for line in lines if line[0])


def key_titles(actions: Input, *names: str, pad: bool = False) -> str:
    return _titles(tuple(map(actions.keys, names)), pad)


def help_card_size(lines: HelpLines) -> tuple[int, int]:
    return sum(_column_widths(lines)) + 2 * _PADDING + _GAP, help_card_height(lines)


def help_card_height(lines: HelpLines) -> int:
    return len(lines) * LINE_SPACING + 9


def paint_help_card(canvas: Canvas, lines: HelpLines, x: int, y: int) -> None:
    if lines:
        canvas.panel(x, y, *help_card_size(lines))
    middle = x + _PADDING + _column_widths(lines)[0]
    for row, (keys, does) in enumerate(lines):
        canvas.text(middle, y + 4 + row * LINE_SPACING, keys, "accent", align=1)
        canvas.text(middle + _GAP, y + 4 + row * LINE_SPACING, does)


@functools.lru_cache(maxsize=256)
def _titles(bindings: tuple[tuple[str, ...], ...], pad: bool) -> str:
    keys = [key for keys in bindings for key in [key for key in keys if is_pad_key(key) == pad][:1]]
    for title, stick in (("Left stick", PAD_STICKS[:4]), ("Right stick", PAD_STICKS[4:])):
        if set(keys) == set(stick):
            return title
    return " ".join(map(key_title, keys))


def _column_widths(lines: HelpLines) -> list[int]:
    return [max((width_of(line[column]) for line in lines), default=0) for column in (0, 1)]
