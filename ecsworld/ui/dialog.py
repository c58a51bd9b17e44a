"""The frame that the menus share: a title, a list that scrolls if it must, a line of help, and buttons."""

from collections.abc import Callable, Collection, Iterable

from ecsworld.ui.canvas import ACCENT, FAULT, MUTED, WHITE, Canvas, shortened, wrapped
from ecsworld.ui.font import LINE, text_width
from ecsworld.ui.layout import Panel, Row, ScrollList
from ecsworld.ui.modal import Modal
from ecsworld.ui.widget import FACE, ROW, SHADE, Widget
from ecsworld.ui.widgets import Button, Label

_MARGIN = 6
_TALLEST = 330


class Title(Widget):
    focusable = False
    height = 2 * LINE + 6
    aside, aside_color = "", MUTED

    def __init__(self, label: str) -> None:
        self.label = label

    def paint(self, canvas: Canvas) -> None:
        canvas.text(self.x, self.y - 2, shortened(self.label, self.width / 2), size=2)
        room = self.width - 2 * text_width(self.label) - 12
        canvas.text(self.x + self.width, self.y + 7, shortened(self.aside, room), self.aside_color, align=1)
        canvas.rectangle(self.x, self.y + self.height - 4, self.width, 1, FACE)
        canvas.rectangle(self.x, self.y + self.height - 4, 24, 1, ACCENT)


class Dialog(Modal):
    hides: Collection[str] = ("messages",)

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


class Notice(Dialog):
    def __init__(self, title: str, text: str) -> None:
        # A row for each line, so that a long text scrolls.
        lines = [Label(line or " ", WHITE) for line in wrapped(text, 290)]
        super().__init__(title, lines, [Button("OK", self.close)], width=320)


class Question(Dialog):
    """Asks before something that cannot be undone. Enter alone keeps things as they are."""

    def __init__(self, title: str, text: str, verb: str, action: Callable[[], object], width: int = 250) -> None:
        def agree() -> None:
            self.close()
            action()

        buttons = [Button("Cancel", self.close), Button(verb, agree, FAULT)]
        super().__init__(title, [Label(text, WHITE), Label(" ")], buttons, width)
