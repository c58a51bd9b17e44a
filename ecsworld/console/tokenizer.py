"""Splits a command line into words."""

import re
from typing import NamedTuple

# A block's state may hold spaces. An apostrophe is only ever text.
_WORD = re.compile(r'\s*(?:"(?P<quoted>[^"]*)"(?!\S)|(?P<plain>(?:[^\s\[]|\[[^\]]*\]?)+))')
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

    def next(self, coordinate: bool = False) -> Word | None:
        match = (_COORDINATE if coordinate else _WORD).match(self._line, self.at)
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
