"""Containers: rows, panels and scrolling lists."""

from collections.abc import Iterable, Sequence

from ecsworld.ui.canvas import Canvas
from ecsworld.ui.theme import CONTROL, DIALOG, GAP, MUTED
from ecsworld.ui.widget import Widget

SCROLLBAR_WIDTH = 3
_WHEEL_ROWS = 2


class Row(Widget):
    focusable = False

    def __init__(self, *children: Widget, gap: int = GAP) -> None:
        self.children, self._gap = children, gap

    def layout(self, x: int, y: int, width: int) -> None:
        super().layout(x, y, width)
        spare = width - self._gap * (len(self.children) - 1) - sum(child.fixed_width or 0 for child in self.children)
        flexible = sum(child.fixed_width is None for child in self.children)
        for child in self.children:
            share = child.fixed_width
            if share is None:
                share = spare // flexible
                spare, flexible = spare - share, flexible - 1
            child.layout(x, y, share)
            x += share + self._gap
        self.height = max((child.height for child in self.children), default=0)

    def focus_rows(self) -> list[list[Widget]]:
        line = [widget for part in super().focus_rows() for widget in part]
        return [line] if line else []


class Panel(Widget):
    """A column with padding, a background and a border."""

    focusable = False

    def __init__(self, *children: Widget, gap: int, padding: int) -> None:
        self.children, self._gap, self._padding = children, gap, padding

    def layout(self, x: int, y: int, width: int) -> None:
        super().layout(x, y, width)
        padding = self._padding
        self.height = _stack(self.children, x + padding, y + padding, width - 2 * padding, self._gap) + 2 * padding

    def paint(self, canvas: Canvas) -> None:
        canvas.panel(self.x, self.y, self.width, self.height, DIALOG)
        canvas.outline(self.x, self.y, self.width, self.height, CONTROL)
        super().paint(canvas)


class ScrollList(Widget):
    """Shows whole rows, from `first`. Assign children to change them. With fill, it is always max_height tall."""

    focusable = False

    def __init__(self, children: Iterable[Widget], max_height: int, gap: int = 2, fill: bool = False) -> None:
        self.children, self.max_height, self._gap, self._fill = list(children), max_height, gap, fill
        self.first = self._max_first = self._end = 0

    def layout(self, x: int, y: int, width: int) -> None:
        super().layout(x, y, width)
        rows = self.children
        content_height = _stack(rows, x, y, width, self._gap)
        self.height = self.max_height if self._fill else min(content_height, self.max_height)
        if content_height > self.height:
            width -= SCROLLBAR_WIDTH + GAP
            _stack(rows, x, y, width, self._gap)
        self._max_first = self._first_to_show(len(rows) - 1) if rows else 0
        self.first = min(max(self.first, 0), self._max_first)
        if rows:
            _stack(rows, x, 2 * y - rows[self.first].y, width, self._gap)
        self._end = max(sum(row.y + row.height <= y + self.height for row in rows), self.first + 1)

    def visible_children(self) -> Sequence[Widget]:
        return self.children[self.first : self._end]

    def scroll_to(self, widget: Widget) -> None:
        for number, row in enumerate(self.children):
            if widget in row.walk():
                # With its heading, if it has one.
                top = number - (number > 0 and not self.children[number - 1].focus_rows())
                self.first = max(min(self.first, top), self._first_to_show(number))

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self._max_first:
            paint_scrollbar(canvas, self, self._thumb_height(), self.first, self._max_first)

    def on_wheel(self, notches_down: int) -> bool:
        self.first += notches_down * _WHEEL_ROWS
        return True

    def on_click(self, x: float, y: float) -> bool:
        if on_bar := self._max_first > 0 and x >= self.x + self.width - SCROLLBAR_WIDTH - GAP:
            self.on_drag(x, y)
        return on_bar

    def on_drag(self, x: float, y: float) -> None:
        thumb = self._thumb_height()
        self.first = round((y - self.y - thumb / 2) / max(self.height - thumb, 1) * self._max_first)

    def _thumb_height(self) -> int:
        return max(self.height * (len(self.children) - self._max_first) // max(len(self.children), 1), 8)

    def _first_to_show(self, number: int) -> int:
        """The smallest `first` that keeps this row in view."""
        rows = self.children
        bottom = rows[number].y + rows[number].height
        return next((first for first in range(number) if bottom - rows[first].y <= self.height), number)


def paint_scrollbar(canvas: Canvas, widget: Widget, thumb_height: int, first: int, max_first: int) -> None:
    """Along the widget's right edge. first is its top row, from 0 to max_first."""
    x, offset = widget.x + widget.width - SCROLLBAR_WIDTH, (widget.height - thumb_height) * first // max_first
    canvas.rectangle(x, widget.y, SCROLLBAR_WIDTH, widget.height, CONTROL)
    canvas.rectangle(x, widget.y + offset, SCROLLBAR_WIDTH, thumb_height, MUTED)


def _stack(rows: Sequence[Widget], x: int, y: int, width: int, gap: int) -> int:
    """Lays out rows from the top down, and returns their height. An empty row takes no gap."""
    top = y
    for row in rows:
        row.layout(x, y, width)
        y += row.height + gap if row.height else 0
    return max(y - top - gap, 0)
