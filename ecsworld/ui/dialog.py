"""Dialogs: a title, a scrolling list, a line for tooltips and errors, and a row of buttons."""

from collections.abc import Callable, Collection, Iterable

from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT, text_width
from ecsworld.ui.layout import Panel, Row, ScrollList
from ecsworld.ui.modal import Modal
from ecsworld.ui.theme import ACCENT, BACKDROP, CONTROL, ERROR, MUTED, ROW_HEIGHT, WHITE
from ecsworld.ui.widget import Widget
from ecsworld.ui.widgets import Button, Heading, Label
from ecsworld.ui.wrapping import ellipsize, wrap_text

_MARGIN = 6
_MAX_HEIGHT = 330


class Title(Heading):
    height = 2 * LINE_HEIGHT + 6
    status, status_color = "", MUTED

    def paint(self, canvas: Canvas) -> None:
        canvas.text(self.x, self.y - 2, ellipsize(self.label, self.width / 2), size=2)
        room = self.width - 2 * text_width(self.label) - 12
        canvas.text(self.x + self.width, self.y + 7, ellipsize(self.status, room), self.status_color, align=1)
        canvas.rectangle(self.x, self.y + self.height - 4, self.width, 1, CONTROL)
        canvas.rectangle(self.x, self.y + self.height - 4, 24, 1, ACCENT)


class Dialog(Modal):
    hides: Collection[str] = ("messages",)

    def __init__(self, title: str, rows: Iterable[Widget], buttons: Iterable[Widget] = (), width: int = 280) -> None:
        self.title, self.list, self.buttons = Title(title), ScrollList(rows, _MAX_HEIGHT), Row(*buttons)
        self._footer = Label("")
        self.error = ""
        """Shown in red, in place of any tooltip."""
        super().__init__(Panel(self.title, self.list, self._footer, self.buttons, gap=4, padding=10), width)

    def tooltip(self) -> str:
        return (self.hover or self.focus or self.root).tooltip

    def layout(self, width: int, height: int) -> None:
        # A blank line reserves the tooltip's space, so that nothing jumps when one shows.
        blank = " " * any(widget.tooltip for widget in self.root.walk())
        self._footer.label, self._footer.color = (self.error, ERROR) if self.error else (self.tooltip() or blank, MUTED)
        super().layout(width, height)
        room = min(height - 2 * _MARGIN, _MAX_HEIGHT) - (self.root.height - self.list.height)
        if self.list.max_height != max(room, ROW_HEIGHT):
            self.list.max_height = max(room, ROW_HEIGHT)
            super().layout(width, height)

    def paint(self, canvas: Canvas) -> None:
        canvas.rectangle(0, 0, canvas.width + 1, canvas.height + 1, BACKDROP)
        super().paint(canvas)


class MessageDialog(Dialog):
    def __init__(self, title: str, text: str) -> None:
        # A row for each line, so that a long text scrolls.
        lines = [Label(line or " ", WHITE) for line in wrap_text(text, 290)]
        super().__init__(title, lines, [Button("OK", self.close)], width=320)


class ConfirmDialog(Dialog):
    """Asks before something that cannot be undone. Cancel has the focus, so Enter alone is safe."""

    def __init__(self, title: str, text: str, verb: str, action: Callable[[], object], width: int = 250) -> None:
        def confirm() -> None:
            self.close()
            action()

        buttons = [Button("Cancel", self.close), Button(verb, confirm, ERROR)]
        super().__init__(title, [Label(text, WHITE), Label(" ")], buttons, width)
