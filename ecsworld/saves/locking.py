"""Keeps a world to one game at a time.

The lock is on a file beside the world, and the system drops it when a process dies. SQLite's own locks would not
do: on POSIX, a process loses them when it closes any handle to the file, as making a backup does.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from ecsworld.saves.errors import in_use

_TRIES = 4
"""A listing of the worlds holds each lock for an instant."""
_READ = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0)
"""Opening a pipe would otherwise block."""

if sys.platform == "win32":
    import msvcrt

    def _lock(handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)

    _HELD = PermissionError
else:
    import fcntl

    def _lock(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)

    _HELD = BlockingIOError


class Lock:
    def __init__(self, world: Path) -> None:
        self._world = world
        self._path = _beside(world)
        self._handle: int | None = None

    def acquire(self) -> None:
        """Raises SaveError if another has it, and OSError if the folder cannot be written to."""
        for attempt in range(_TRIES):
            if self._handle is not None and _is_at(self._handle, self._path):
                return
            self._close()
            time.sleep(0.02 * attempt)
            if self._path.is_symlink():  # It would make a file wherever the link leads.
                self._path.unlink()
            self._handle = os.open(self._path, _READ | os.O_CREAT, 0o666)
            if not _try(self._handle):
                self._close()
        if self._handle is None:
            raise in_use(self._world)

    def release(self) -> None:
        if self._handle is None:
            return
        # POSIX must remove the file while it is locked. Windows cannot, but refuses if another has opened it since.
        ours = _is_at(self._handle, self._path)
        if sys.platform == "win32":
            self._close()
        with suppress(OSError):
            if ours:
                self._path.unlink()
        self._close()

    def _close(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None


def is_locked(world: Path) -> bool:
    """It makes no file."""
    try:
        handle = os.open(_beside(world), _READ)
    except OSError:
        return False
    try:
        return not _try(handle)
    finally:
        os.close(handle)


def _beside(world: Path) -> Path:
    return world.with_name(f"{world.name}-lock")


def _try(handle: int) -> bool:
    try:
        _lock(handle)
    except _HELD:
        return False
    except OSError:
        pass  # Some network drives have no locks. There the writer's mark still keeps two games apart.
    return True


def _is_at(handle: int, path: Path) -> bool:
    """Its last holder may have removed the file between our opening and our locking it."""
    try:
        return os.path.samestat(os.fstat(handle), path.stat())
    except OSError:
        return False
