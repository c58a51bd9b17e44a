"""One line of text that is being edited: its cursor, its selection, and what the keys do to them."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import accumulate
from typing import Protocol

from ecsworld.ui.font import glyph_width
from ecsworld.ui.wrapping import MAX_TEXT_LENGTH


class TextClipboard(Protocol):
    def read(self) -> str: ...
    def write(self, text: str) -> None: ...


@dataclass(frozen=True, slots=True)
class KeyPress:
    """A key press, or an auto-repeat."""

    name: str
    """A gamepad's button goes by the key that it stands for, such as "enter" for A."""
    ctrl: bool = False
    """Or Command."""
    shift: bool = False
    clipboard: TextClipboard | None = None
    pad: str = ""
    """The gamepad's own name for it, if it came from one."""


class LineEditor:
    def __init__(self, max_length: int) -> None:
        self.max_length, self.text = max_length, ""
        self.cursor = self.anchor = self.first_visible = 0

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.cursor), max(self.anchor, self.cursor)

    def reset(self, text: str) -> None:
        self.text, self.cursor, self.anchor = text, len(text), len(text)

    def select_all(self) -> None:
        self.anchor, self.cursor = 0, len(self.text)

    def insert(self, text: str) -> None:
        start, end = self.selection
        text = re.sub(r"[\t\r\n]+", " ", text[:MAX_TEXT_LENGTH].strip("\r\n"))
        text = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs"))
        if text := text[: max(self.max_length - len(self.text) + end - start, 0)]:
            self._replace(start, end, unicodedata.normalize("NFC", text))

    def press(self, key: KeyPress) -> bool:
        """Returns whether it is an editing key."""
        name, (start, end) = key.name, self.selection
        if name in ("left", "right", "home", "end"):
            collapses = start < end and not key.shift and name in ("left", "right")
            self.cursor = (start if name == "left" else end) if collapses else self._cursor_after(name, key.ctrl)
            self.anchor = self.anchor if key.shift else self.cursor
        elif name in ("backspace", "delete"):
            if start == end:
                start, end = sorted((start, self._cursor_after("left" if name == "backspace" else "right", key.ctrl)))
            self._replace(start, end, "")
        elif key.clipboard and ((key.ctrl and name == "v") or (key.shift and name == "insert")):
            self.insert(key.clipboard.read())
        elif key.clipboard and key.ctrl and name in ("c", "x") and start < end:
            key.clipboard.write(self.text[start:end])
            if name == "x":
                self._replace(start, end, "")
        elif key.ctrl and name == "a":
            self.select_all()
        else:
            return False
        return True

    def offsets(self) -> list[float]:
        """Where the cursor is drawn before each character and after the last, from the start of the text."""
        return list(accumulate((glyph_width(character) + 1 for character in self.text), initial=0.0))

    def scroll_to_cursor(self, room: float) -> None:
        offsets = self.offsets()

        def first_to_show(index: int) -> int:
            return next(first for first, offset in enumerate(offsets) if offsets[index] - offset <= room)

        latest = min(self.first_visible, self.cursor, first_to_show(len(self.text)))
        self.first_visible = max(latest, first_to_show(self.cursor))

    def _cursor_after(self, direction: str, word: bool) -> int:
        if direction in ("home", "end"):
            return 0 if direction == "home" else len(self.text)
        passed = self.text[: self.cursor][::-1] if direction == "left" else self.text[self.cursor :]
        found = re.match(r"\W*\w*" if word else ".?", passed)
        return self.cursor + (found.end() if found else 0) * (-1 if direction == "left" else 1)

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor = self.anchor = start + len(text)
