"""The console's scrollback, and the lines of advice under its field."""

from collections.abc import Iterable, Sequence

from ecsworld.console.transcript import Line
from ecsworld.ui.canvas import ACCENT, FAULT, MUTED, WHITE, Canvas, Color, shortened, wrapped
from ecsworld.ui.font import LINE, text_width
from ecsworld.ui.widget import FACE, FAINT, LIT_FACE, Widget

PITCH = LINE + 1
_INKS = {"typed": ACCENT, "answer": WHITE, "error": FAULT, "note": MUTED}
_INSET, _BAR, _TAB_STOP, _WHEEL_ROWS = 5, 3, 52, 3


class Scrollback(Widget):
    """It grows with its lines, up to most_rows. A tab in a line starts a second column."""

    focusable = False

    def __init__(self) -> None:
        self.most_rows = 1
        self.back = 0
        """Rows scrolled up from the end."""
        self._lines: list[Line] = []
        self._rows: list[list[tuple[int, str, Color]]] = []
        self._wrapped: dict[tuple[Line, int], list[list[tuple[int, str, Color]]]] = {}

    @property
    def in_view(self) -> list[str]:
        return [" ".join(text for _, text, _ in row) for row in self._shown_rows()]

    def show(self, lines: Iterable[Line]) -> None:
        self._lines, self.back = list(lines), 0

    def place(self, x: int, y: int, width: int) -> None:
        super().place(x, y, width)
        known, keys = self._wrapped, [(line, width - 2 * _INSET - _BAR) for line in self._lines]
        self._wrapped = {key: known.get(key) or _rows_of(*key) for key in keys}
        self._rows = [row for key in keys for row in self._wrapped[key]]
        self.height = min(len(self._rows), self.most_rows) * PITCH
        self.back = max(min(self.back, len(self._rows) - self.most_rows), 0)

    def on_wheel(self, notches_down: int) -> bool:
        self.back -= notches_down * _WHEEL_ROWS
        return True

    def paint(self, canvas: Canvas) -> None:
        for number, row in enumerate(self._shown_rows()):
            for offset, text, ink in row:
                canvas.text(self.x + _INSET + offset, self.y + number * PITCH, text, ink)
        if (hidden := len(self._rows) - self.most_rows) > 0:
            x, thumb = self.x + self.width - _BAR, max(self.height * self.most_rows // len(self._rows), 8)
            canvas.rectangle(x, self.y, _BAR, self.height, FACE)
            canvas.rectangle(x, self.y + (self.height - thumb) * (hidden - self.back) // hidden, _BAR, thumb, MUTED)

    def _shown_rows(self) -> list[list[tuple[int, str, Color]]]:
        return self._rows[: len(self._rows) - self.back][-self.most_rows :]


def _rows_of(line: Line, width: int) -> list[list[tuple[int, str, Color]]]:
    head, tab, tail = line.text.partition("\t")
    ink, offset = _INKS[line.kind], max(int(text_width(head)) + 8, _TAB_STOP)
    if not tab or offset > width // 2:
        return [[(0, text, ink)] for text in wrapped(line.text.replace("\t", "  "), width) or [""]]
    first, *more = ((offset, text, MUTED) for text in wrapped(tail.replace("\t", "  "), width - offset) or [""])
    return [[(0, head, ink), first], *([piece] for piece in more)]


class Strip(Widget):
    """Words in a line, of which one may be marked. It slides to keep that one in view, and is flat with none."""

    focusable = False

    def __init__(self, chips: bool) -> None:
        self.words: Sequence[str] = ()
        self.marked = -1
        self._chips = chips

    def place(self, x: int, y: int, width: int) -> None:
        super().place(x, y, width)
        self.height = (LINE + 3 if self._chips else LINE) * bool(self.words)

    def paint(self, canvas: Canvas) -> None:
        pad, gap = (_INSET, 2) if self._chips else (0, 5)
        room = self.width - text_width(" +000") - _INSET
        words = [shortened(word, room - 2 * pad - gap) for word in self.words[: max(self.marked, 0) + 40]]
        widths = [int(text_width(word)) + 2 * pad + gap for word in words]
        first = 0
        while first < self.marked and sum(widths[first : self.marked + 1]) > room:
            first += 1
        x, top = self.x + _INSET - pad, self.y + self._chips
        for number in range(first, len(words)):
            if x + widths[number] > self.x + room + _INSET:
                canvas.text(x + pad, top, f"+{len(self.words) - number}", FAINT)
                return
            marked = number == self.marked
            if self._chips:
                canvas.panel(x, self.y, widths[number] - gap, self.height, LIT_FACE if marked else FACE)
            canvas.text(x + pad, top, words[number], ACCENT if marked else MUTED if self._chips else FAINT)
            x += widths[number]
