"""Splits a command line into words."""

import re
from typing import NamedTuple

# A block's state may hold spaces. An apostrophe is only ever text.
_WORD = re.compile(r'\s*(?:"(?P<quoted>[^"]*)"(?!\S)|(?P<plain>(?:[^\s\[]|\[[^\]]*\]?)+))')
# A mix of blocks goes on after a comma or a share, whatever spaces follow.
_LIST = re.compile(r'\s*(?:"(?P<quoted>[^"]*)"(?!\S)|(?P<plain>(?:[,%]\s*|[^\s\[]|\[[^\]]*\]?|\s+(?=,))+))')
_FLAGS = re.compile(r"(?<!\S)-([a-z]+)(?!\S)", re.IGNORECASE)
# F3 writes a position as (1, 2, 3), and that can be typed as it stands.
_COORDINATE = re.compile(r"[\s,()]*(?P<plain>[^\s,()]+)[,)]*")


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Tokenizer:
    def __init__(self, line: str) -> None:
        self._line = line
        self.at = 0

    def take_flags(self, letters: str) -> str:
        """Blanks out words such as -a, wherever they stand, and returns their letters."""
        found = ""
        for match in list(_FLAGS.finditer(self._line, self.at)):
            if set(match[1].lower()) <= set(letters):
                found += match[1].lower()
                self._line = self._line[: match.start()] + " " * len(match[0]) + self._line[match.end() :]
        return found

    def next(self, coordinate: bool = False, is_list: bool = False) -> Word | None:
        match = (_COORDINATE if coordinate else _LIST if is_list else _WORD).match(self._line, self.at)
        if match is None:
            return None
        self.at, group = match.end(), match.lastgroup or 0
        return Word(match[group], *match.span(group))

    def rest(self) -> Word | None:
        """All that is left, as it was typed, unless it is one quoted word."""
        start, first = self.at, self.next()
        if first is None or self.next() is None:
            return first
        self.at, text = len(self._line), self._line[start:].lstrip()
        return Word(text.rstrip(), self.at - len(text), self.at)
