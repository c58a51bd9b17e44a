"""Lets only one game at a time open a world.

The lock is on a file beside the world, and the system releases it when a process dies. SQLite's own locks would not
do: on POSIX, a process loses them when it closes any handle to the file, as making a backup does.

filelock does the locking, but the file is opened here. Its FileLock class leaves the file behind, cannot test a lock
without creating one, and fails on a drive that refuses locks.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from filelock import lock_descriptor

from ecsworld.saves.storage.errors import in_use

_TRIES = 4
"""Listing the worlds holds each lock for an instant, so one refusal is not final."""
_READ = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0)
"""Opening a pipe would otherwise block."""


class WorldLock:
    def __init__(self, world: Path) -> None:
        self._world = world
        self._path = _lock_path(world)
        self._handle: int | None = None

    def acquire(self) -> None:
        """Raises SaveError if another game holds it, and OSError if the folder cannot be written to."""
        for attempt in range(_TRIES):
            if self._handle is not None and _is_at(self._handle, self._path):
                return
            self._close()
            time.sleep(0.02 * attempt)
            if self._path.is_symlink():  # It would make a file wherever the link leads.
                self._path.unlink()
            self._handle = os.open(self._path, _READ | os.O_CREAT, 0o666)
            if not _try_lock(self._handle):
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
    """It creates no file."""
    try:
        handle = os.open(_lock_path(world), _READ)
    except OSError:
        return False
    try:
        return not _try_lock(handle)
    finally:
        os.close(handle)


def _lock_path(world: Path) -> Path:
    return world.with_name(f"{world.name}-lock")


def _try_lock(handle: int) -> bool:
    try:
        return lock_descriptor(handle, blocking=False)
    except OSError:
        return True  # Some network drives have no locks. There the writer's mark still keeps two games apart.


def _is_at(handle: int, path: Path) -> bool:
    """Whether the open file still has that path. Its last holder may have removed it before we locked it."""
    try:
        return os.path.samestat(os.fstat(handle), path.stat())
    except OSError:
        return False
