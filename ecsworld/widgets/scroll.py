"""Scroll."""

from typing import Unpack

from ecsworld.ui.canvas import Canvas
from ecsworld.widgets.container import Children, ContainerOptions
from ecsworld.widgets.containers import Column
from ecsworld.widgets.text import LINE_SPACING
from ecsworld.widgets.values import Given, Value, to_optional_units
from ecsworld.widgets.widget import Host, Rect, Widget

STEP = 3 * LINE_SPACING
"""Units for a notch of the wheel."""
_BAR_WIDTH = 3
BAR_ROOM = _BAR_WIDTH + 3
_LEAST_HEIGHT = 2 * LINE_SPACING


class Scroll(Column):
    """A Column that scrolls when it is taller than its height, its max_height or the room on the screen."""

    max_height = Value(to_optional_units, None)
    follow = Value(bool, False)
    """Whether it starts at the end, and stays there as it grows, as a log does."""
    stretches = True
    _state = (*Column._state, "offset", "overflow")
    offset = overflow = 0
    """How far it has scrolled, and how far it can."""

    def __init__(
        self,
        *children: Children,
        max_height: Given[float | None] = None,
        follow: Given[bool] = False,
        align: Given[str] = "fill",
        **options: Unpack[ContainerOptions],
    ) -> None:
        super().__init__(*children, align=align, **options)
        self.max_height, self.follow = max_height, follow

    def scroll_by(self, units: int) -> bool:
        """Returns whether it has moved."""
        before, self.offset = self.offset, min(max(self.offset + units, 0), self.overflow)
        if self.offset != before:
            self.place(self.box)
        return self.offset != before

    def distance_to(self, widget: Widget) -> int:
        """How far it must scroll to show a descendant."""
        return min(widget.box.y - self.box.y, max(widget.box.bottom - self.box.bottom, 0))

    def full_height(self, width: int) -> int:
        return self._content_heights(width)[1]

    def place(self, box: Rect) -> None:
        at_end, self.box, width = self.offset == self.overflow, box, box.width
        if (height := self.full_height(width)) > box.height:
            width -= BAR_ROOM
            height = self.full_height(width)
        self.overflow = max(height - box.height, 0)
        self.offset = self.overflow if self.follow and at_end else min(self.offset, self.overflow)
        self._stack(self.inside(Rect(box.x, box.y - self.offset, width, max(height, box.height))))

    def paint(self, canvas: Canvas) -> None:
        box = self.box
        self.paint_background(canvas)
        with canvas.clipped(box.y, box.height):
            Widget.paint(self, canvas)
        if self.overflow:
            thumb, x = self._thumb_height(), box.right - _BAR_WIDTH
            top = box.y + (box.height - thumb) * self.offset // self.overflow
            canvas.rectangle(x, box.y, _BAR_WIDTH, box.height, "control")
            canvas.rectangle(x, top, _BAR_WIDTH, thumb, "muted")

    def on_click(self, x: float, y: float, host: Host) -> bool:
        if on_bar := self.overflow > 0 and x >= self.box.right - BAR_ROOM:
            self.on_drag(x, y, host)
        return on_bar

    def on_drag(self, x: float, y: float, host: Host) -> None:
        thumb = self._thumb_height()
        along = (y - self.box.y - thumb / 2) / max(self.box.height - thumb, 1)
        self.scroll_by(round(along * self.overflow) - self.offset)

    def _natural_width(self) -> int:
        return super()._natural_width() + BAR_ROOM

    def _measure(self, width: int) -> tuple[int, int]:
        wanted = self._content_heights(width)[1] if self.height is None else self.height
        wanted = wanted if self.max_height is None else min(wanted, self.max_height)
        return min(wanted, _LEAST_HEIGHT), wanted

    def _thumb_height(self) -> int:
        height = self.box.height
        return min(max(height * height // (height + self.overflow), 8), height)


def scrolls_around(widget: Widget) -> list[Scroll]:
    """Innermost first."""
    return [each for each in widget.ancestors() if isinstance(each, Scroll)]


def reveal(widget: Widget) -> None:
    """Scrolls it into view."""
    for scroll in scrolls_around(widget):
        scroll.scroll_by(scroll.distance_to(widget))
