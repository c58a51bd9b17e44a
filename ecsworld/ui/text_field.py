"""A single-line text field, with selection and the clipboard."""

import re
import unicodedata
from collections.abc import Callable
from itertools import accumulate

from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT, glyph_width
from ecsworld.ui.theme import ACCENT, CONTROL, FAINT, INSET, WHITE
from ecsworld.ui.widget import KeyPress, Widget
from ecsworld.ui.wrapping import MAX_TEXT_LENGTH, ellipsize

_PAD = 5
_SELECTION = (1.0, 0.84, 0.45, 0.35)


class TextField(Widget):
    """Assigning text puts the cursor at its end, and does not call on_change."""

    def __init__(
        self,
        text: str = "",
        placeholder: str = "",
        on_change: Callable[[str], object] = lambda text: None,
        on_enter: Callable[[str], object] | None = None,
        max_length: int = 256,
    ) -> None:
        self.placeholder, self._max_length = placeholder, max_length
        self._on_change, self._on_enter = on_change, on_enter
        self._first_visible = 0
        self.text = text

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text = text
        self.cursor = self._anchor = len(text)

    def select_all(self) -> None:
        self._anchor, self.cursor = 0, len(self._text)

    def on_text(self, text: str) -> None:
        start, end = sorted((self._anchor, self.cursor))
        text = re.sub(r"[\t\r\n]+", " ", text[:MAX_TEXT_LENGTH].strip("\r\n"))
        text = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs"))
        text = text[: max(self._max_length - len(self._text) + end - start, 0)]
        if text:
            self._replace(start, end, unicodedata.normalize("NFC", text))

    def on_key(self, key: KeyPress) -> bool:
        name, (start, end) = key.name, sorted((self._anchor, self.cursor))
        if name in ("left", "right", "home", "end"):
            collapses = start < end and not key.shift and name in ("left", "right")
            self.cursor = (start if name == "left" else end) if collapses else self._cursor_after(name, key.ctrl)
            self._anchor = self._anchor if key.shift else self.cursor
        elif name in ("backspace", "delete"):
            if start == end:
                start, end = sorted((start, self._cursor_after("left" if name == "backspace" else "right", key.ctrl)))
            self._replace(start, end, "")
        elif key.clipboard and ((key.ctrl and name == "v") or (key.shift and name == "insert")):
            self.on_text(key.clipboard.read())
        elif key.clipboard and key.ctrl and name in ("c", "x") and start < end:
            key.clipboard.write(self._text[start:end])
            if name == "x":
                self._replace(start, end, "")
        elif key.ctrl and name == "a":
            self.select_all()
        elif name == "enter" and self._on_enter is not None:
            self._on_enter(self._text)
        else:
            return name == "space"
        return True

    def on_click(self, x: float, y: float) -> bool:
        self.on_drag(x, y)
        self._anchor = self.cursor
        return True

    def on_drag(self, x: float, y: float) -> None:
        offsets = self._caret_offsets()
        along = x - self.x - _PAD + offsets[self._first_visible]
        self.cursor = min(range(len(offsets)), key=lambda index: abs(offsets[index] - along))

    def layout(self, x: int, y: int, width: int) -> None:
        super().layout(x, y, width)
        offsets, room = self._caret_offsets(), max(width - 2 * _PAD, 0)

        def first_to_show(index: int) -> int:
            return next(first for first, offset in enumerate(offsets) if offsets[index] - offset <= room)

        self._first_visible = max(
            min(self._first_visible, self.cursor, first_to_show(len(self._text))), first_to_show(self.cursor)
        )

    def paint(self, canvas: Canvas) -> None:
        canvas.panel(self.x, self.y, self.width, self.height, INSET)
        canvas.outline(self.x, self.y, self.width, self.height, ACCENT if self.focused else CONTROL)
        offsets, room, top = self._caret_offsets(), self.width - 2 * _PAD, self.y + (self.height - LINE_HEIGHT) // 2
        left = self.x + _PAD - offsets[self._first_visible]
        last = sum(offset - offsets[self._first_visible] <= room for offset in offsets) - 1
        if self.focused:
            start, end = (min(max(index, self._first_visible), last) for index in sorted((self._anchor, self.cursor)))
            canvas.rectangle(left + offsets[start] - 1, top, offsets[end] - offsets[start], LINE_HEIGHT, _SELECTION)
            canvas.rectangle(left + offsets[self.cursor] - 1, top, 1, LINE_HEIGHT, ACCENT)
        if self._text:
            canvas.text(self.x + _PAD, top, self._text[self._first_visible : last], WHITE)
        else:
            canvas.text(self.x + _PAD + 1, top, ellipsize(self.placeholder, room), FAINT)

    def _caret_offsets(self) -> list[float]:
        return list(accumulate((glyph_width(character) + 1 for character in self._text), initial=0.0))

    def _cursor_after(self, direction: str, word: bool) -> int:
        """Where a key takes the cursor."""
        if direction in ("home", "end"):
            return 0 if direction == "home" else len(self._text)
        passed = self._text[: self.cursor][::-1] if direction == "left" else self._text[self.cursor :]
        found = re.match(r"\W*\w*" if word else ".?", passed)
        return self.cursor + (found.end() if found else 0) * (-1 if direction == "left" else 1)

    def _replace(self, start: int, end: int, text: str) -> None:
        before, self._text = self._text, self._text[:start] + text + self._text[end:]
        self.cursor = self._anchor = start + len(text)
        if self._text != before:
            self._on_change(self._text)
