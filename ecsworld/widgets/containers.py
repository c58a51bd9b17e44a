"""Column, Row and Grid."""

import math
from collections.abc import Sequence
from numbers import Integral
from typing import Any, Unpack

from ecsworld.errors import BadValueError
from ecsworld.widgets.container import Children, Container, ContainerOptions, share
from ecsworld.widgets.text import Text
from ecsworld.widgets.values import ALIGNMENTS, Given, Value, one_of
from ecsworld.widgets.widget import Rect, Widget


class Column(Container):
    """Its children from top to bottom. They fill its width, or with an align they are as wide as they need."""

    align = Value(one_of("A Column's align", "fill", *ALIGNMENTS), "fill")

    def __init__(self, *children: Children, align: Given[str] = "fill", **options: Unpack[ContainerOptions]) -> None:
        super().__init__(*children, **options)
        self.align = align

    def place(self, box: Rect) -> None:
        self.box = box
        self._stack(self.inside(box))

    def _natural_width(self) -> int:
        return max((child.wanted_width() for child in self.shown_children()), default=0) + 2 * self.padding

    def _measure(self, width: int) -> tuple[int, int]:
        return self._content_heights(width) if self.height is None else (self.height, self.height)

    def _content_heights(self, width: int) -> tuple[int, int]:
        inner = width - 2 * self.padding
        heights = [child.heights(self._width_of(child, inner)) for child in self.shown_children()]
        extra = self._gaps(heights) + 2 * self.padding
        return sum(least for least, _ in heights) + extra, sum(wanted for _, wanted in heights) + extra

    def _gaps(self, heights: Sequence[tuple[int, int]]) -> int:
        """A child of no height takes no gap."""
        return self.gap * max(sum(wanted > 0 for _, wanted in heights) - 1, 0)

    def _width_of(self, child: Widget, room: int) -> int:
        fills = child.width is None and (self.align == "fill" or isinstance(child, Text))
        return max(room if fills else min(child.wanted_width(), room), 0)

    def _stack(self, inner: Rect, along: float = 0.0) -> None:
        """along says where they go when they are shorter than it: 0 is the top."""
        children = self.shown_children()
        widths = [self._width_of(child, inner.width) for child in children]
        pairs = [child.heights(width) for child, width in zip(children, widths, strict=True)]
        room, growing = inner.height - self._gaps(pairs), [child.grow for child in children]
        heights = share(room, [wanted for _, wanted in pairs], [least for least, _ in pairs], growing)
        y, align = inner.y + int(max(room - sum(heights), 0) * along), ALIGNMENTS.get(self.align, 0.0)
        for child, width, height, (_, wanted) in zip(children, widths, heights, pairs, strict=True):
            child.move_to(Rect(inner.x + int((inner.width - width) * align), y, width, height))
            y += height + self.gap * (wanted > 0)


class Row(Container):
    """Its children from left to right. Buttons and controls share the spare room, unless it has an align."""

    align = Value(one_of("A Row's align", "fill", *ALIGNMENTS), "fill")

    def __init__(self, *children: Children, align: Given[str] = "fill", **options: Unpack[ContainerOptions]) -> None:
        super().__init__(*children, **options)
        self.align = align

    def place(self, box: Rect) -> None:
        self.box, inner, children = box, self.inside(box), self.shown_children()
        widths = self._widths(box.width)
        spare = inner.width - sum(widths) - self.gap * (len(widths) - 1)
        x = inner.x + int(spare * ALIGNMENTS.get(self.align, 0.0))
        _place_side_by_side(children, widths, Rect(x, inner.y, 0, inner.height), self.gap)

    def _natural_width(self) -> int:
        widths = [child.wanted_width() for child in self.shown_children()]
        return sum(widths) + self.gap * max(len(widths) - 1, 0) + 2 * self.padding

    def _measure(self, width: int) -> tuple[int, int]:
        if self.height is not None:
            return self.height, self.height
        least, wanted = _tallest(self.shown_children(), self._widths(width))
        return least + 2 * self.padding, wanted + 2 * self.padding

    def _widths(self, width: int) -> list[int]:
        columns = [[child] for child in self.shown_children()]
        return _column_widths(columns, width - 2 * self.padding, self.gap, self.align == "fill")


def _to_columns(value: Any) -> int | None:
    if value is not None and not (isinstance(value, Integral) and int(value) > 0):
        raise BadValueError(f"A Grid's columns is a whole number from 1 up, or None, not {value!r}.")
    return None if value is None else int(value)


class Grid(Container):
    """Its children in rows. Each column is as wide as its widest. Without a number of columns, it has all that fit."""

    columns = Value(_to_columns, None)
    _state = (*Container._state, "count")
    count = 1
    """Of its columns, as it was last placed."""

    def __init__(
        self, *children: Children, columns: Given[int | None] = None, **options: Unpack[ContainerOptions]
    ) -> None:
        super().__init__(*children, **options)
        self.columns = columns

    def place(self, box: Rect) -> None:
        self.box, inner, (rows, widths) = box, self.inside(box), self._arrange(box.width)
        self.count, y = max(len(widths), 1), inner.y
        for row in rows:
            height = _tallest(row, widths)[1]
            _place_side_by_side(row, widths, Rect(inner.x, y, 0, height), self.gap)
            y += height + self.gap

    def _natural_width(self) -> int:
        children = self.shown_children()
        columns = self._split(children, self.columns or math.ceil(math.sqrt(len(children))))
        widths = [max(child.wanted_width() for child in column) for column in columns]
        return sum(widths) + self.gap * max(len(widths) - 1, 0) + 2 * self.padding

    def _natural_height(self, width: int) -> int:
        rows, widths = self._arrange(width)
        return sum(_tallest(row, widths)[1] for row in rows) + self.gap * max(len(rows) - 1, 0) + 2 * self.padding

    def _arrange(self, width: int) -> tuple[list[list[Widget]], list[int]]:
        """The rows, and the width of each column."""
        children, room = self.shown_children(), width - 2 * self.padding
        widths = [child.wanted_width() for child in children]
        count = max((room + self.gap) // max(max(widths, default=0) + self.gap, 1), 1)
        # Cells of one size, such as icons, flow into fewer columns. A table's text wraps instead.
        if self.columns is not None:
            count = min(self.columns, count) if len(set(widths)) == 1 else self.columns
        rows = [children[first : first + count] for first in range(0, len(children), count)]
        return rows, _column_widths(self._split(children, count), room, self.gap, len(children) >= count)

    def _split(self, children: list[Widget], count: int) -> list[list[Widget]]:
        """The columns. With no number of columns given, all are of one width."""
        used = range(min(count, len(children)))
        widest = max(children, key=Widget.wanted_width, default=self)
        return [children[column::count] if self.columns else [widest] for column in used]


def _column_widths(columns: Sequence[Sequence[Widget]], width: int, gap: int, fills: bool) -> list[int]:
    room = max(width - gap * (len(columns) - 1), 0)
    wanted = [max(child.wanted_width() for child in column) for column in columns]
    least = [max(child.width or 0 for child in column) for column in columns]
    growing = [any(child.grow for child in column) for column in columns]
    if fills and not any(growing):
        growing = [any(child.stretches and child.width is None for child in column) for column in columns]
    if sum(least) + sum(min(size, 30) for size, fixed in zip(wanted, least, strict=True) if not fixed) > room:
        least = [0] * len(columns)
    return share(room, wanted, least, growing)


def _tallest(row: Sequence[Widget], widths: Sequence[int]) -> tuple[int, int]:
    heights = [child.heights(min(width, child.width or width)) for child, width in zip(row, widths, strict=False)]
    return max((least for least, _ in heights), default=0), max((wanted for _, wanted in heights), default=0)


def _place_side_by_side(row: Sequence[Widget], widths: Sequence[int], band: Rect, gap: int) -> None:
    """A container with no height of its own fills the band. Anything else is centred in it."""
    x = band.x
    for child, cell in zip(row, widths, strict=False):
        width, fills = min(cell, child.width or cell), isinstance(child, Container) and child.height is None
        height = band.height if fills else min(child.heights(width)[1], band.height)
        child.move_to(Rect(x, band.y + (band.height - height) // 2, width, height))
        x += cell + gap
