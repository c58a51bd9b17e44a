"""A tree of widgets in use, on a screen or on the HUD: it follows the world, and answers the pointer."""

from collections.abc import Callable

from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.wrapping import wrap_text
from ecsworld.widgets.scroll import STEP, Scroll
from ecsworld.widgets.text import LINE_SPACING, width_of
from ecsworld.widgets.text_field import TextField
from ecsworld.widgets.widget import Widget

WHEEL_KEYS = {"wheel_up": -1, "wheel_down": 1}
"""Notches down."""
_TOOLTIP_WIDTH = 180


class WidgetTree:
    """Its functions and actions run as the plugin that made it. Positions are in units."""

    def __init__(self, world: World, root: Widget) -> None:
        self.world, self.root = world, root
        self.guard = world.resource(Ownership).guarded(lambda function, *arguments: function(*arguments))
        """Runs a function as that plugin, so that an error in it is the plugin's fault."""
        self.focus: Widget | None = None
        self.hover: Widget | None = None
        """The innermost widget under the pointer that can be used or has a tooltip."""
        self.dragged: Widget | None = None
        self._checked = -1
        # It may have been shown before, in another tree.
        for widget in root.walk():
            widget.changed = True

    def refresh(self) -> bool:
        """Reads the widgets' functions. Returns whether it needs to be laid out again."""
        changed = bool(self.guard(self._refresh))
        for name in ("focus", "hover", "dragged"):
            if (widget := getattr(self, name)) is not None:
                setattr(self, name, widget.latest())
        return changed

    def texts(self) -> list[str]:
        return [text for widget in self.root.walk() for text in widget.texts() if text.strip()]

    def set_focus(self, widget: Widget | None) -> None:
        if widget is not self.focus:
            for each, focused in ((self.focus, False), (widget, True)):
                if each is not None:
                    each.focused = focused
                    each.touch()
            self.focus = widget

    def set_hover(self, widget: Widget | None) -> bool:
        """Returns whether that is a change."""
        before, self.hover = self.hover, widget
        if before is not None:
            before.hovered = False
        if widget is not None:
            widget.hovered = True
        return widget is not before

    def point(self, x: float, y: float) -> bool:
        """Returns whether it needs repainting."""
        if self.dragged is not None:
            self.dragged.on_drag(x, y, self)
            return True
        return self.set_hover(next((hit for hit in self.root.hit_test(x, y) if hit.interactive or hit.tooltip), None))

    def click(self, x: float, y: float) -> bool:
        """Returns whether a widget used the click."""
        for widget in self.root.hit_test(x, y):
            if widget.usable:
                if widget.interactive:
                    self.on_pick(widget)
                # Set first, so that a click which opens or closes a screen ends its own drag.
                self.dragged = widget
                if widget.on_click(x, y, self):
                    return True
        self.dragged = None
        return False

    def wheel(self, x: float, y: float, notches_down: int) -> None:
        """Scrolls what is under the pointer, or else the first list."""
        under = [each for each in self.root.hit_test(x, y) if isinstance(each, Scroll) and each.overflow]
        any(each.scroll_by(notches_down * STEP) for each in under or self.overflowing()[:1])
        self.point(x, y)

    def overflowing(self) -> list[Scroll]:
        return [each for each in self.root.walk() if isinstance(each, Scroll) and each.overflow]

    def paint_tooltip(self, canvas: Canvas, widget: Widget | None) -> None:
        if widget is None or not widget.tooltip:
            return
        lines = wrap_text(widget.tooltip, min(_TOOLTIP_WIDTH, canvas.width - 12))[: canvas.height // 2 // LINE_SPACING]
        width, height = max(map(width_of, lines), default=0) + 8, (len(lines) - 1) * LINE_SPACING + LINE_HEIGHT + 5
        x, y = max(min(widget.box.x + 4, canvas.width - width - 2), 2), widget.box.bottom + 2
        y = y if y + height <= canvas.height else max(widget.box.y - 2 - height, 0)
        canvas.panel(x, y, width, height, "panel")
        canvas.outline(x, y, width, height, "faint")
        for number, line in enumerate(lines):
            canvas.text(x + 4, y + 2 + number * LINE_SPACING, line)

    def on_pick(self, widget: Widget) -> None:
        """The player is about to click a widget that can be used."""

    # What widgets ask of it

    def call(self, callback: Callable[..., object] | None, *arguments: object) -> None:
        if callback is not None:
            self.guard(callback, self.world, *arguments)

    def close(self) -> None:
        pass

    def open_keyboard(self, field: TextField) -> None:
        pass

    def _refresh(self) -> bool:
        try:
            changed = self.root.poll_all(self.world)
        except BaseException:
            self.root.touch()
            raise
        if changed and self._checked != Widget.reshapings:
            self._checked, seen = Widget.reshapings, set()
            for widget in self.root.walk():
                if widget in seen:
                    raise BadValueError(f"{widget!r} is shown in two places. Make a widget for each.")
                seen.add(widget)
        return changed
