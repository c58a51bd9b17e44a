"""A screen that takes the keyboard and the mouse from the game."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from ecsworld.ui.canvas import Canvas
from ecsworld.ui.widget import Key, Widget

if TYPE_CHECKING:
    from ecsworld.controls.modals import Modals

_PAGE = 8


class Modal:
    """Holds a tree of widgets and the focus. It is arranged and painted again after each event."""

    stack: "Modals"
    """Set as it opens."""
    lets_through: Sequence[str] = ()
    """Actions that go on working."""
    wants_any_key = False
    """Whether on_key gets the left button and the wheel too."""
    hides_messages = False
    """Whether the HUD's messages cannot be read meanwhile, and so must wait."""

    def __init__(self, root: Widget, width: int = 240) -> None:
        self.root, self.width = root, width
        self.focus: Widget | None = None
        self.hover: Widget | None = None

    def opened(self) -> None:
        pass

    def closed(self) -> None:
        pass

    def close(self) -> None:
        self.stack.dismiss(self)

    def state(self) -> Hashable:
        """Whatever it shows that can change without an event."""
        return None

    def arrange(self, width: int, height: int) -> None:
        """Places the root on a screen of this size: in the middle, unless this is overridden."""
        own = min(self.width, width - 8)
        self.root.place(0, 0, own)
        self.root.place((width - own) // 2, max((height - self.root.height) // 2, 0), own)

    def paint(self, canvas: Canvas) -> None:
        self.root.paint(canvas)

    def on_key(self, key: Key) -> None:
        """Gets every key, and every mouse button but the left. Override it to be asked before the widgets."""
        if self.focus is not None and self.focus.on_key(key):
            return
        if key.name == "escape":
            self.close()
        elif self.focus is not None:
            self._move_focus(self.focus, key)

    def on_text(self, text: str) -> None:
        if self.focus is not None:
            self.focus.on_text(text)

    def on_click(self, x: float, y: float) -> Widget | None:
        """Returns the widget that used it."""
        under = self.root.under(x, y)
        if not under:
            self.on_click_outside()
        for widget in under:
            if widget.focusable:
                self.focus = widget
            if (widget.focusable or widget.children) and widget.on_click(x, y):
                return widget
        return None

    def on_click_outside(self) -> None:
        pass

    def on_wheel(self, x: float, y: float, notches_down: int) -> None:
        """Goes to what is under the pointer, or else to the first list."""
        any(widget.on_wheel(notches_down) for widget in (*self.root.under(x, y), *self.root.family()))

    def focus_on(self, widget: Widget) -> None:
        self.focus, self.hover = widget, None
        self.root.reveal(widget)

    def _move_focus(self, focus: Widget, key: Key) -> None:
        lines = self.root.lines()
        number, line = next((number, line) for number, line in enumerate(lines) if focus in line)
        if key.name == "tab":
            order = [widget for line in lines for widget in line]
            self.focus_on(order[(order.index(focus) + (-1 if key.shift else 1)) % len(order)])
        elif key.name in ("left", "right"):
            self.focus_on(line[min(max(line.index(focus) + (1 if key.name == "right" else -1), 0), len(line) - 1)])
        elif key.name in ("up", "down"):
            line = lines[(number + (1 if key.name == "down" else -1)) % len(lines)]
            self.focus_on(min(line, key=lambda widget: abs(widget.x - focus.x)))
        elif key.name in ("pageup", "pagedown"):
            line = lines[min(max(number + (_PAGE if key.name == "pagedown" else -_PAGE), 0), len(lines) - 1)]
            self.focus_on(min(line, key=lambda widget: abs(widget.x - focus.x)))
