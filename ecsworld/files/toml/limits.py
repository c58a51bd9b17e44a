"""Checks the size of TOML before parsing, which takes a kilobyte for each table and quadratic time for a long key."""

import re
import string
import sys
from pathlib import Path
from typing import NamedTuple

from ecsworld.files.text import TextFileError
from ecsworld.files.toml.scanner import STRING_OR_COMMENT

MAX_KEY_PARTS = 64
MAX_DIGITS = 1000
_MAX_DEPTH = 64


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
"""Matches a dotted key or a table's header, in text that has been reduced to its punctuation."""


def check_toml_size(text: str, file: Path, limits: TomlLimits) -> None:
    """Raises if a limit is exceeded. It takes linear time, whether or not the text is valid."""

    def check(count: int, limit: int, what: str) -> None:
        if count > limit:
            raise TextFileError(file, f"It has more than {limit:,} {what}, which is the limit. Is this the right file?")

    check(text.count("\n"), limits.lines, "lines")
    # Within the limits, each line has at most one comment, and each value is at most two strings with its key.
    max_strings = limits.lines + 2 * limits.values
    bare, strings = STRING_OR_COMMENT.subn(_line_breaks if '"""' in text or "'''" in text else "", text, max_strings)
    check(strings + 1, max_strings, "strings and comments")
    data = bare.encode("ascii", "ignore")
    digits = data.translate(_ALL_ZEROS)
    if (at := digits.find(b"0" * (MAX_DIGITS + 1))) >= 0:
        message = f"A number may have at most {MAX_DIGITS:,} digits, not thousands of digits."
        raise TextFileError(file, message, digits.count(b"\n", 0, at) + 1)
    punctuation = data.translate(None, _NOT_PUNCTUATION)
    if (at := punctuation.find(b"." * MAX_KEY_PARTS)) >= 0:
        message = f"A key may have at most {MAX_KEY_PARTS} dotted parts. If this is text, put it in quotes."
        raise TextFileError(file, message, punctuation.count(b"\n", 0, at) + 1)
    check(sum(map(punctuation.count, (b"=", b",", b"["))), limits.values, "values")
    dotted = sum(key.count(b".") + key.endswith(b"]") for key in _KEY_DOTS.findall(punctuation))
    check(punctuation.count(b"{") + dotted, limits.tables, "tables")


def is_too_large(value: object, depth: int = 0) -> bool:
    """Whether a parsed value nests too deeply to copy, or has a number too long to write into a save."""
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return depth > _MAX_DEPTH or any(is_too_large(item, depth + 1) for item in items)
    return isinstance(value, int) and abs(value) > sys.float_info.max


def _line_breaks(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")
