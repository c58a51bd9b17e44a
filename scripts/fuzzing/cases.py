"""What the fuzzer needs for each reader."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Literal, Protocol, TypeAlias

Outcome: TypeAlias = Literal["loaded", "refused"]

SMALL = 150_000
"""Bytes. Larger files to start from would mean fewer cases, and no new kinds."""
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


class Target(Protocol):
    path: Path
    """Where each case is written."""

    def make(self, luck: Random) -> bytes: ...

    def check(self, drawn: bool) -> Outcome:
        """Whatever this raises is a finding. With drawn, what loads is also shown with OpenGL."""


def is_safe_line(message: object) -> bool:
    """No control code, line break or reversal of the text. Unlike isprintable, it allows wide spaces and the like."""
    return not any(
        unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") or unicodedata.bidirectional(each) in _REORDERING
        for each in str(message)
    )


def small_files(folder: Path | None, *suffixes: str) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")) if folder else ():
        if path.suffix.lower() in suffixes and path.is_file() and path.stat().st_size <= SMALL:
            yield path
