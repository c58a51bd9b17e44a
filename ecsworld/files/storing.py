"""Writes files atomically, without overwriting what another program has written."""

import contextlib
import itertools
import os
import shutil
import tempfile
import time
from pathlib import Path

from ecsworld.errors import EcsworldError

_RETRY_DELAYS = (0.01, 0.03, 0.1, 0.3)
"""Seconds between attempts to rename."""


def move_into_place(source: Path, target: Path) -> None:
    """Renames, with retries: Windows refuses while a virus scanner or an indexer has either file open."""
    for delay in _RETRY_DELAYS:
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(delay)
    source.replace(target)


def replace_file(path: Path, data: bytes, expected: bytes) -> None:
    """Replaces the contents atomically, if they are still the expected ones. A symbolic link is followed."""
    target = path.resolve()
    # Renaming would bypass the file's read-only flag.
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


def write_file(path: Path, data: bytes) -> None:
    """Creates a file, with its folders, or replaces one. Either is atomic. A symbolic link is followed."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise EcsworldError(f"Cannot write {path}: it is {'read-only' if target.is_file() else 'not a file'}.")
        temporary = create_file(target.with_name(f".{target.name[:50]}.tmp"), data)
        try:
            if target.exists():
                shutil.copymode(target, temporary)
            move_into_place(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)
    except (OSError, ValueError) as error:  # A name may hold a NUL.
        raise EcsworldError(f"Cannot write {path}: {getattr(error, 'strerror', None) or error}.") from error


def create_file(wanted: Path, data: bytes) -> Path:
    """Creates a new file, with a number added to its name if that is taken."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    path = unused_path(wanted)
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        path.unlink()  # After closing it, or Windows would refuse.
        raise
    return path


def unused_path(wanted: Path) -> Path:
    """The path itself if it is free, or else the first of name-2, name-3 and so on."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
    return next(path for path in itertools.chain([wanted], numbered) if not os.path.lexists(path))
