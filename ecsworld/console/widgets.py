"""The console's scrollback, and the usage and suggestions under its input line."""

from collections.abc import Iterable, Sequence

from ecsworld.console.transcript import TranscriptLine
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT, text_width
from ecsworld.ui.layout import SCROLLBAR_WIDTH, paint_scrollbar
from ecsworld.ui.theme import ACCENT, CONTROL, CONTROL_HOVERED, ERROR, FAINT, MUTED, WHITE, Rgba
from ecsworld.ui.widget import Widget
from ecsworld.ui.wrapping import ellipsize, wrap_text

LINE_SPACING = LINE_HEIGHT + 1
_COLORS = {"typed": ACCENT, "answer": WHITE, "error": ERROR, "note": MUTED}
_PADDING, _TAB_STOP, _WHEEL_ROWS = 5, 52, 3
_Row = list[tuple[int, str, Rgba]]
"""The pieces of a wrapped line: an offset from the left, a text and a colour."""


class Scrollback(Widget):
    """It grows with its lines, up to max_rows. A tab in a line starts a second column."""

    focusable = False

    def __init__(self) -> None:
        self.max_rows = 1
        self.scrolled_back = 0
        """Rows scrolled up from the end."""
        self._lines: list[TranscriptLine] = []
        self._rows: list[_Row] = []
        self._wrapped: dict[tuple[TranscriptLine, int], list[_Row]] = {}

    def show(self, lines: Iterable[TranscriptLine]) -> None:
        self._lines, self.scrolled_back = list(lines), 0

    def layout(self, x: int, y: int, width: int) -> None:
        super().layout(x, y, width)
        known, keys = self._wrapped, [(line, width - 2 * _PADDING - SCROLLBAR_WIDTH) for line in self._lines]
        self._wrapped = {key: known.get(key) or _rows_of(*key) for key in keys}
        self._rows = [row for key in keys for row in self._wrapped[key]]
        self.height = min(len(self._rows), self.max_rows) * LINE_SPACING
        self.scrolled_back = max(min(self.scrolled_back, len(self._rows) - self.max_rows), 0)

    def on_wheel(self, notches_down: int) -> bool:
        self.scrolled_back -= notches_down * _WHEEL_ROWS
        return True

    def paint(self, canvas: Canvas) -> None:
        for number, row in enumerate(self.visible_rows()):
            for offset, text, color in row:
                canvas.text(self.x + _PADDING + offset, self.y + number * LINE_SPACING, text, color)
        if (hidden := len(self._rows) - self.max_rows) > 0:
            thumb_height = max(self.height * self.max_rows // len(self._rows), 8)
            paint_scrollbar(canvas, self, thumb_height, hidden - self.scrolled_back, hidden)

    def visible_rows(self) -> list[_Row]:
        return self._rows[: len(self._rows) - self.scrolled_back][-self.max_rows :]


def _rows_of(line: TranscriptLine, width: int) -> list[_Row]:
    head, tab, tail = line.text.partition("\t")
    color, offset = _COLORS[line.kind], max(int(text_width(head)) + 8, _TAB_STOP)
    if not tab or offset > width // 2:
        return [[(0, text, color)] for text in wrap_text(line.text.replace("\t", "  "), width) or [""]]
    first, *more = ((offset, text, MUTED) for text in wrap_text(tail.replace("\t", "  "), width - offset) or [""])
    return [[(0, head, color), first], *([piece] for piece in more)]


class WordStrip(Widget):
    """A line of words that scrolls to keep the highlighted one in view. With no words it has no height."""

    focusable = False

    def __init__(self, chips: bool) -> None:
        self.words: Sequence[str] = ()
        self.highlighted = -1
        self._chips = chips

    def layout(self, x: int, y: int, width: int) -> None:
        super().layout(x, y, width)
        self.height = (LINE_HEIGHT + 3 if self._chips else LINE_HEIGHT) * bool(self.words)

    def paint(self, canvas: Canvas) -> None:
        pad, gap = (_PADDING, 2) if self._chips else (0, 5)
        room = self.width - text_width(" +000") - _PADDING
        words = [ellipsize(word, room - 2 * pad - gap) for word in self.words[: max(self.highlighted, 0) + 40]]
        widths = [int(text_width(word)) + 2 * pad + gap for word in words]
        first = 0
        while first < self.highlighted and sum(widths[first : self.highlighted + 1]) > room:
            first += 1
        x, top = self.x + _PADDING - pad, self.y + self._chips
        for number in range(first, len(words)):
            if x + widths[number] > self.x + room + _PADDING:
                canvas.text(x + pad, top, f"+{len(self.words) - number}", FAINT)
                return
            highlighted = number == self.highlighted
            if self._chips:
                canvas.panel(x, self.y, widths[number] - gap, self.height, CONTROL_HOVERED if highlighted else CONTROL)
            canvas.text(x + pad, top, words[number], ACCENT if highlighted else MUTED if self._chips else FAINT)
            x += widths[number]
