"""What every part of a modal screen has in common. Places and sizes are in the canvas's units."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from ecsworld.ui.canvas import ACCENT, Canvas, Color

ROW = 17
"""The height of a control."""
GAP = 3
SHEET: Color = (0.06, 0.08, 0.12, 0.98)
SHADE: Color = (0.03, 0.05, 0.09, 0.5)
FACE: Color = (1.0, 1.0, 1.0, 0.09)
LIT_FACE: Color = (1.0, 1.0, 1.0, 0.18)
WELL: Color = (0.0, 0.0, 0.0, 0.4)
FAINT: Color = (0.52, 0.57, 0.65, 1.0)


class TextClipboard(Protocol):
    def read(self) -> str: ...
    def write(self, text: str) -> None: ...


@dataclass(frozen=True, slots=True)
class Key:
    """A press, or a repeat of a key that is held."""

    name: str
    ctrl: bool = False
    """Or Command."""
    shift: bool = False
    clipboard: TextClipboard | None = None


class Widget:
    """Each handler that returns a bool says whether it has used the event."""

    label = ""
    tip = ""
    """A dialog shows it while the widget is pointed at or has the focus."""
    x = y = width = 0
    height = ROW
    fixed_width: int | None = None
    """In a Row. Those without one share the rest."""
    focusable = True
    focused = hovered = False
    children: Sequence["Widget"] = ()

    def place(self, x: int, y: int, width: int) -> None:
        """May set the height."""
        self.x, self.y, self.width = x, y, width

    def shown(self) -> Sequence["Widget"]:
        """The children that are in view."""
        return self.children

    def lines(self) -> list[list["Widget"]]:
        """What can take the focus, as the arrow keys see it."""
        return [[self]] if self.focusable else [line for child in self.children for line in child.lines()]

    def family(self) -> Iterator["Widget"]:
        yield self
        for child in self.children:
            yield from child.family()

    def under(self, x: float, y: float) -> list["Widget"]:
        """The innermost first."""
        if not (self.x <= x < self.x + self.width and self.y <= y < self.y + self.height):
            return []
        return [*(found for child in self.shown() for found in child.under(x, y)), self]

    def reveal(self, widget: "Widget") -> None:
        """Scrolls one of its family into view."""
        for child in self.children:
            child.reveal(widget)

    def paint(self, canvas: Canvas) -> None:
        for child in self.shown():
            child.paint(canvas)

    def paint_face(self, canvas: Canvas) -> None:
        canvas.panel(self.x, self.y, self.width, self.height, LIT_FACE if self.hovered else FACE)
        if self.focused:
            canvas.frame(self.x, self.y, self.width, self.height, ACCENT)

    def on_key(self, key: Key) -> bool:
        return False

    def on_text(self, text: str) -> None:
        pass

    def on_click(self, x: float, y: float) -> bool:
        return False

    def on_drag(self, x: float, y: float) -> None:
        """After a click that it used, while the button is held."""

    def on_wheel(self, notches_down: int) -> bool:
        return False
