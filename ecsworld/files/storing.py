"""Writing a user's file without harming what is there."""

import contextlib
import itertools
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from ecsworld.errors import EcsworldError

_WAITS = (0.01, 0.03, 0.1, 0.3)
"""Seconds between tries at a rename."""


def move_into_place(draft: Path, target: Path) -> None:
    """Windows refuses while any program has either file open, as a virus scanner or an indexer does for a moment."""
    for wait in _WAITS:
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(wait)
    draft.replace(target)


def replace_file(path: Path, data: bytes, expected: bytes) -> None:
    """All at once, and only if the file still holds what is expected. A link stays a link."""
    target = path.resolve()
    # Renaming would get round the file's own protection.
    if not os.access(target, os.W_OK) or not target.stat().st_mode & 0o222:
        raise EcsworldError(f"{path.name} is read-only.")
    handle, name = tempfile.mkstemp(prefix=f".{target.name[:100]}.", suffix=".tmp", dir=target.parent)
    temporary = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        status = target.stat()
        if hasattr(os, "chown"):
            with contextlib.suppress(OSError):
                os.chown(temporary, status.st_uid, status.st_gid)
        shutil.copymode(target, temporary)
        if target.read_bytes() != expected:
            raise EcsworldError(f"{path.name} is being changed by another program.")
        move_into_place(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def create_file(wanted: Path, data: bytes) -> Path:
    """Under that name, or with a number added if it is taken."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    path = unused_path(wanted)
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        path.unlink()  # Once it is closed, or Windows would refuse.
        raise
    return path


def unused_path(wanted: Path) -> Path:
    return next(path for path in _numbered(wanted) if not os.path.lexists(path))


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
