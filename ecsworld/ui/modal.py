"""A screen that takes the keyboard and the mouse from the game."""

from collections.abc import Collection, Hashable
from typing import Protocol

from ecsworld.ui.canvas import Canvas, pixels_per_unit
from ecsworld.ui.widget import KeyPress, TextClipboard, Widget

_PAGE = 8
_WHEEL = {"wheel_up": -1, "wheel_down": 1}


class ModalStack(Protocol):
    """What a screen needs of whatever holds it and sends it input."""

    @property
    def pointer(self) -> tuple[float, float]: ...
    @property
    def clipboard(self) -> TextClipboard: ...
    def open(self, modal: "Modal") -> None: ...
    def close_screen(self, modal: "Modal") -> None: ...
    def close_all(self) -> None: ...


class Modal:
    """A tree of widgets, with focus, hover and drag. It is laid out and painted again after each event.

    The stack calls the first group of methods, in pixels. A screen overrides the second, which work in canvas units.
    """

    stack: ModalStack
    """Set when it opens."""
    passthrough_actions: Collection[str] = ()
    """Input actions that still reach the game."""
    captures_all_keys = False
    """Whether on_key also gets the left button and the wheel."""
    hides: Collection[str] = ()
    """The parts of the game's HUD that are not to be shown behind it."""

    def __init__(self, root: Widget, width: int = 240) -> None:
        self.root, self.width = root, width
        self.focus: Widget | None = None
        self.hover: Widget | None = None
        self._dragged: Widget | None = None
        self._pixels = (1, 1)

    # Called by the stack

    def attach(self, stack: ModalStack) -> None:
        self.stack = stack
        self.on_open()

    def update_layout(self, width: int, height: int) -> None:
        """Lays out the widgets, and moves the focus off a widget that has gone."""
        self._pixels, unit = (width, height), pixels_per_unit(width, height)
        self.layout(width // unit, height // unit)
        focusable = [widget for row in self.root.focus_rows() for widget in row]
        if self.focus not in focusable and (focusable or self.focus):
            self.focus = focusable[0] if focusable else None
            self.layout(width // unit, height // unit)

    def draw(self, canvas: Canvas) -> None:
        for widget in self.root.walk():
            widget.focused, widget.hovered = widget is self.focus, widget is self.hover
        self.paint(canvas)

    def handle_pointer(self, x: float, y: float) -> bool:
        """Returns whether it needs repainting."""
        x, y = self._to_units(x, y)
        if self._dragged is not None:
            self.update_layout(*self._pixels)
            self._dragged.on_drag(x, y)
            return True
        return self._update_hover(x, y)

    def handle_press(self, key: str, ctrl: bool, shift: bool) -> bool:
        """Takes a key, a button or a notch of the wheel. Returns whether a widget was clicked."""
        x, y = self._to_units(*self.stack.pointer)
        if self.captures_all_keys or not (key in _WHEEL or key == "mouse_left"):
            self.on_key(KeyPress(key, ctrl, shift, self.stack.clipboard))
        elif key in _WHEEL:
            self.on_wheel(x, y, _WHEEL[key])
            self.update_layout(*self._pixels)
            self._update_hover(x, y)
        else:
            return self._click(x, y)
        return False

    def end_drag(self) -> None:
        self._dragged = None

    def clear_hover(self) -> None:
        self.hover = None

    # For screens to call and override

    def on_open(self) -> None:
        pass

    def on_close(self) -> None:
        pass

    def close(self) -> None:
        self.stack.close_screen(self)

    def repaint_key(self) -> Hashable:
        """Whatever it shows that can change without input. It is repainted when this changes."""
        return None

    def layout(self, width: int, height: int) -> None:
        """Lays out the root on a screen of this size. By default it is centred."""
        own = min(self.width, width - 8)
        self.root.layout(0, 0, own)
        self.root.layout((width - own) // 2, max((height - self.root.height) // 2, 0), own)

    def paint(self, canvas: Canvas) -> None:
        self.root.paint(canvas)

    def on_key(self, key: KeyPress) -> None:
        """Gets every key, and every mouse button but the left. Override it to see them before the widgets do."""
        if self.focus is not None and self.focus.on_key(key):
            return
        if key.name == "escape":
            self.close()
        elif self.focus is not None:
            self._move_focus(self.focus, key)

    def on_text(self, text: str) -> None:
        if self.focus is not None:
            self.focus.on_text(text)

    def on_click_outside(self) -> None:
        pass

    def on_wheel(self, x: float, y: float, notches_down: int) -> None:
        """Scrolls what is under the pointer, or else the first list."""
        any(widget.on_wheel(notches_down) for widget in (*self.root.hit_test(x, y), *self.root.walk()))

    def focus_on(self, widget: Widget) -> None:
        self.focus, self.hover = widget, None
        self.root.scroll_to(widget)

    def _to_units(self, x: float, y: float) -> tuple[float, float]:
        unit = pixels_per_unit(*self._pixels)
        return x / unit, y / unit

    def _update_hover(self, x: float, y: float) -> bool:
        before, self.hover = self.hover, next((widget for widget in self.root.hit_test(x, y) if widget.focusable), None)
        return self.hover is not before

    def _click(self, x: float, y: float) -> bool:
        hit = self.root.hit_test(x, y)
        if not hit:
            self.on_click_outside()
        for widget in hit:
            if widget.focusable:
                self.focus = widget
            # Set first, so that a click which opens or closes a screen ends its own drag.
            self._dragged = widget
            if (widget.focusable or widget.children) and widget.on_click(x, y):
                return True
        self._dragged = None
        return False

    def _move_focus(self, focus: Widget, key: KeyPress) -> None:
        rows = self.root.focus_rows()
        number, row = next((number, row) for number, row in enumerate(rows) if focus in row)
        if key.name == "tab":
            order = [widget for row in rows for widget in row]
            self.focus_on(order[(order.index(focus) + (-1 if key.shift else 1)) % len(order)])
        elif key.name in ("left", "right"):
            self.focus_on(row[min(max(row.index(focus) + (1 if key.name == "right" else -1), 0), len(row) - 1)])
        elif key.name in ("up", "down", "pageup", "pagedown"):
            # The arrows wrap round, and paging stops at either end.
            targets = {"up": number - 1, "down": number + 1}
            targets |= {"pageup": max(number - _PAGE, 0), "pagedown": min(number + _PAGE, len(rows) - 1)}
            self.focus_on(min(rows[targets[key.name] % len(rows)], key=lambda widget: abs(widget.x - focus.x)))
