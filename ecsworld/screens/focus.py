"""Which widget an arrow key or the D-pad leads to. It goes by where widgets are, so it suits any layout."""

from ecsworld.widgets.scroll import scrolls_around
from ecsworld.widgets.widget import Rect, Widget

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_OFF_LINE = 1000
"""What a widget that is not in line with the focus counts as further away."""


def focusable(root: Widget) -> list[Widget]:
    return [widget for widget in root.walk() if widget.interactive and widget.usable]


def neighbour(focus: Widget, direction: str) -> Widget | None:
    """The nearest in the innermost container that has one. A list is entered at a row that is in view."""
    own_scrolls = set(scrolls_around(focus))
    for container in focus.ancestors():
        scored = [
            (score, number, widget)
            for number, widget in enumerate(focusable(container))
            if (score := _score(focus.box, widget.box, direction)) is not None
            and all(each in own_scrolls or _in_view(widget, each.box) for each in scrolls_around(widget))
        ]
        if scored:
            return min(scored)[2]
    return None


def _in_view(widget: Widget, view: Rect) -> bool:
    return widget.box.y < view.bottom and widget.box.bottom > view.y


def _score(start: Rect, end: Rect, direction: str) -> tuple[int, int] | None:
    """Lower is nearer. None if it does not lie that way."""
    right, down = DIRECTIONS[direction]
    if right:
        ahead = end.x - start.right if right > 0 else start.x - end.right
        in_line = end.y < start.bottom and end.bottom > start.y
        return None if ahead < 0 else (ahead + _OFF_LINE * (not in_line), abs(end.y - start.y))
    ahead = end.y - start.bottom if down > 0 else start.y - end.bottom
    return None if ahead < 0 else (ahead, abs(end.x - start.x))
