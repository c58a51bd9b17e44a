"""The frame that the menus share: a title, a list that scrolls if it must, a line of help, and buttons."""

from collections.abc import Iterable

from ecsworld.ui.canvas import ACCENT, FAULT, MUTED, Canvas, shortened
from ecsworld.ui.font import LINE
from ecsworld.ui.layout import Panel, Row, ScrollList
from ecsworld.ui.modal import Modal
from ecsworld.ui.widget import FACE, ROW, SHADE, Widget
from ecsworld.ui.widgets import Label

_MARGIN = 6
_TALLEST = 330


class Title(Widget):
    focusable = False
    height = 2 * LINE + 6

    def __init__(self, label: str) -> None:
        self.label = label

    def paint(self, canvas: Canvas) -> None:
        canvas.text(self.x, self.y - 2, shortened(self.label, self.width / 2), size=2)
        canvas.rectangle(self.x, self.y + self.height - 4, self.width, 1, FACE)
        canvas.rectangle(self.x, self.y + self.height - 4, 24, 1, ACCENT)


class Dialog(Modal):
    def __init__(self, title: str, rows: Iterable[Widget], buttons: Iterable[Widget] = (), width: int = 280) -> None:
        self.title, self.list, self.buttons = Title(title), ScrollList(rows, _TALLEST), Row(*buttons)
        self._note = Label("")
        self.problem = ""
        """Shown in red, in place of any tip."""
        super().__init__(Panel(self.title, self.list, self._note, self.buttons, gap=4, padding=10), width)

    def tip(self) -> str:
        return (self.hover or self.focus or self.root).tip

    def arrange(self, width: int, height: int) -> None:
        # A blank line holds the place of a tip, so that nothing jumps when one shows.
        blank = " " * any(widget.tip for widget in self.root.family())
        self._note.label, self._note.color = (self.problem, FAULT) if self.problem else (self.tip() or blank, MUTED)
        super().arrange(width, height)
        room = min(height - 2 * _MARGIN, _TALLEST) - (self.root.height - self.list.height)
        if self.list.most_height != max(room, ROW):
            self.list.most_height = max(room, ROW)
            super().arrange(width, height)

    def paint(self, canvas: Canvas) -> None:
        canvas.rectangle(0, 0, canvas.width + 1, canvas.height + 1, SHADE)
        super().paint(canvas)
