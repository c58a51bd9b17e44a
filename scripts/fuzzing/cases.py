"""What the fuzzer needs for each reader."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Literal, Protocol, TypeAlias

from ecsworld.errors import printable

Outcome: TypeAlias = Literal["loaded", "refused"]

SMALL = 150_000
"""Bytes. Larger files to start from would mean fewer cases, and no new kinds."""


class Target(Protocol):
    path: Path
    """Where each case is written."""

    def make(self, luck: Random) -> bytes: ...

    def check(self, drawn: bool) -> Outcome:
        """Whatever this raises is a finding. With drawn, what loads is also shown with OpenGL."""


def is_safe_line(message: object) -> bool:
    """Whether nothing in it is left to escape. isprintable would also refuse wide spaces, which stay as text."""
    return printable(str(message)) == str(message)


def small_files(folder: Path | None, *suffixes: str) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")) if folder else ():
        if path.suffix.lower() in suffixes and path.is_file() and path.stat().st_size <= SMALL:
            yield path
