"""The base class of widgets. Positions and sizes are in canvas units."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from ecsworld.ui.canvas import Canvas
from ecsworld.ui.theme import ACCENT, CONTROL, CONTROL_HOVERED, ROW_HEIGHT


class TextClipboard(Protocol):
    def read(self) -> str: ...
    def write(self, text: str) -> None: ...


@dataclass(frozen=True, slots=True)
class KeyPress:
    """A key press, or an auto-repeat."""

    name: str
    ctrl: bool = False
    """Or Command."""
    shift: bool = False
    clipboard: TextClipboard | None = None


class Widget:
    """Each handler that returns a bool says whether it consumed the event."""

    label = ""
    tooltip = ""
    """A dialog shows it while the widget is hovered or focused."""
    x = y = width = 0
    height = ROW_HEIGHT
    fixed_width: int | None = None
    """Its width in a Row. Widgets with none share what is left."""
    focusable = True
    focused = hovered = False
    children: Sequence["Widget"] = ()

    def layout(self, x: int, y: int, width: int) -> None:
        """The parent gives the position and width. A widget may set its own height."""
        self.x, self.y, self.width = x, y, width

    def visible_children(self) -> Sequence["Widget"]:
        """The children that are not scrolled out of view."""
        return self.children

    def focus_rows(self) -> list[list["Widget"]]:
        """The focusable widgets, in the rows that the arrow keys move through."""
        return [[self]] if self.focusable else [line for child in self.children for line in child.focus_rows()]

    def walk(self) -> Iterator["Widget"]:
        """This widget and its descendants, depth first."""
        yield self
        for child in self.children:
            yield from child.walk()

    def hit_test(self, x: float, y: float) -> list["Widget"]:
        """The widgets under a point, innermost first."""
        if not (self.x <= x < self.x + self.width and self.y <= y < self.y + self.height):
            return []
        return [*(found for child in self.visible_children() for found in child.hit_test(x, y)), self]

    def scroll_to(self, widget: "Widget") -> None:
        """Scrolls a descendant into view."""
        for child in self.children:
            child.scroll_to(widget)

    def paint(self, canvas: Canvas) -> None:
        for child in self.visible_children():
            child.paint(canvas)

    def paint_background(self, canvas: Canvas) -> None:
        canvas.panel(self.x, self.y, self.width, self.height, CONTROL_HOVERED if self.hovered else CONTROL)
        if self.focused:
            canvas.outline(self.x, self.y, self.width, self.height, ACCENT)

    def on_key(self, key: KeyPress) -> bool:
        return False

    def on_text(self, text: str) -> None:
        pass

    def on_click(self, x: float, y: float) -> bool:
        return False

    def on_drag(self, x: float, y: float) -> None:
        """Follows a click that it consumed, while the button is held."""

    def on_wheel(self, notches_down: int) -> bool:
        return False
