"""Button."""

from collections.abc import Callable
from typing import Any, Unpack

from ecsworld.ecs.world import World
from ecsworld.theme import AnyColor
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets.containers import Column
from ecsworld.widgets.text import Text
from ecsworld.widgets.values import Given, Value, check_function
from ecsworld.widgets.widget import ROW_HEIGHT, Host, Rect, Widget, WidgetOptions

ACTIVATE_KEYS = ("enter", "space")
_PADDING, _TEXT_PADDING = 3, 6


class Button(Column):
    """Runs action(world). With no action, it closes its screen. Its label is a text, or any widget."""

    selected = Value(bool, False)
    """Whether it is marked, as the open tab or the chosen slot is."""
    interactive = stretches = True

    def __init__(
        self,
        label: Widget | Given[object],
        action: Callable[[World], object] | None = None,
        *,
        color: Given[AnyColor] = "text",
        selected: Given[object] = False,
        wrap: Given[bool] = True,
        **options: Unpack[WidgetOptions],
    ) -> None:
        if action is not None:
            check_function(action, "A button's action", "world")
        self._label = label if isinstance(label, Widget) else Text(label, color=color, align="center", wrap=wrap)
        super().__init__(self._label, padding=_PADDING, **options)
        self.action, self.selected = action, selected

    @property
    def label(self) -> Widget:
        return self._label

    @label.setter
    def label(self, label: Any) -> None:
        if isinstance(self._label, Text) and not isinstance(label, Widget):
            self._label.text = label
        else:
            self._label = label if isinstance(label, Widget) else Text(label, align="center")
            self.set_children(self._label)

    def place(self, box: Rect) -> None:
        self.box, inner = box, self.inside(box)
        # A line of text fits a button that is lower than its padding allows.
        self._stack(inner._replace(y=box.y, height=box.height), along=0.5)

    def paint_background(self, canvas: Canvas) -> None:
        self.paint_control(canvas)
        if self.selected:
            red, green, blue, _ = canvas.color("accent")
            canvas.panel(*self.box, (red, green, blue, 0.2))
            canvas.outline(*self.box, (red, green, blue, 0.7))

    def on_key(self, key: KeyPress, host: Host) -> bool:
        return key.name in ACTIVATE_KEYS and self.on_click(0, 0, host)

    def on_click(self, x: float, y: float, host: Host) -> bool:
        if self.action is None:
            host.close()
        host.call(self.action)
        return True

    def _natural_width(self) -> int:
        return super()._natural_width() + 2 * _TEXT_PADDING * isinstance(self.label, Text)

    def _content_heights(self, width: int) -> tuple[int, int]:
        height = super()._content_heights(width)[1]
        if isinstance(self.label, Text):
            height = max(height - LINE_HEIGHT - 2 * _PADDING, 0) + ROW_HEIGHT
        return height, height
