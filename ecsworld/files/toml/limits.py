"""Measures TOML before it is parsed. A parser takes a kilobyte for each table, and quadratic time for a long key."""

import re
import string
from pathlib import Path
from typing import NamedTuple

from ecsworld.files.text import SceneError
from ecsworld.files.toml.places import STRING_OR_COMMENT

MOST_KEY_PARTS = 64
LONGEST_NUMBER = 1000


class TomlLimits(NamedTuple):
    lines: int
    values: int
    tables: int


SCENE = TomlLimits(lines=2_000_000, values=2_000_000, tables=500_000)
SETTINGS = TomlLimits(lines=10_000, values=5_000, tables=500)

_NOT_PUNCTUATION = bytes(set(range(256)) - set(b".=,[]{}\n"))
_DIGITS = f"{string.hexdigits}_".encode()
_ALL_ZEROS = bytes.maketrans(_DIGITS, b"0" * len(_DIGITS))
_KEY_DOTS = re.compile(rb"(?<!\.)\.++=|^\[++\.*+\]", re.MULTILINE)
"""Among the punctuation alone: a dotted key, or a table's header."""


def check_toml_size(text: str, file: Path, limits: TomlLimits) -> None:
    """Raises SceneError. It takes linear time, whether or not the text is valid."""

    def check(count: int, most: int, what: str) -> None:
        if count > most:
            raise SceneError(file, f"It has more than {most:,} {what}, which is the limit. Is this the right file?")

    check(text.count("\n"), limits.lines, "lines")
    # A line has one comment, and a value has a key, so more than this many are too many in any case.
    most_strings = limits.lines + 2 * limits.values
    bare, strings = STRING_OR_COMMENT.subn(_line_breaks if '"""' in text or "'''" in text else "", text, most_strings)
    check(strings + 1, most_strings, "strings and comments")
    data = bare.encode("ascii", "ignore")
    digits = data.translate(_ALL_ZEROS)
    if (at := digits.find(b"0" * (LONGEST_NUMBER + 1))) >= 0:
        message = f"A number may have at most {LONGEST_NUMBER:,} digits, not thousands of digits."
        raise SceneError(file, message, digits.count(b"\n", 0, at) + 1)
    marks = data.translate(None, _NOT_PUNCTUATION)
    if (at := marks.find(b"." * MOST_KEY_PARTS)) >= 0:
        message = f"A key may have at most {MOST_KEY_PARTS} dotted parts. If this is text, put it in quotes."
        raise SceneError(file, message, marks.count(b"\n", 0, at) + 1)
    check(sum(map(marks.count, (b"=", b",", b"["))), limits.values, "values")
    dotted = sum(key.count(b".") + key.endswith(b"]") for key in _KEY_DOTS.findall(marks))
    check(marks.count(b"{") + dotted, limits.tables, "tables")


def _line_breaks(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")
