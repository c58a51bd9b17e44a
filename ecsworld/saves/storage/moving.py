"""Renames and copies a world's file. Neither ever replaces a file."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from ecsworld.files.names import folded
from ecsworld.files.storing import move_into_place
from ecsworld.saves.storage import schema
from ecsworld.saves.storage.connections import check_files, connect, journal_of, open_durable, sync_folder
from ecsworld.saves.storage.errors import SaveError
from ecsworld.saves.storage.locking import WorldLock

_PAGES_AT_ONCE = 1024
"""Between two steps of a copy, a game that is playing the world can save."""


def require_free(path: Path, renamed: Path | None = None) -> None:
    """Letter case never tells two worlds apart, but a world that is being renamed may change its own."""
    names = {folded(each.name) for each in path.parent.iterdir() if each != renamed}
    if folded(path.name) in names:
        raise SaveError("There is already a world of that name.")
    if folded(journal_of(path).name) in names and not (renamed and folded(renamed.name) == folded(path.name)):
        # SQLite would play it back into the world.
        raise SaveError(f"Another world has left the file {journal_of(path).name} behind. Choose another name.")


def rename_file(old: Path, new: Path, lock: WorldLock) -> WorldLock:
    """Renames a world within its folder, and swaps the caller's lock on it for the one that is returned."""
    require_free(new, old)
    new_lock = WorldLock(new)
    # Where letter case does not count, both names have one lock.
    shares_lock = folded(old.name) == folded(new.name)
    try:
        if not shares_lock:
            take_lock(new_lock)
        _undo_interrupted_save(old)
        require_free(new, old)
        move_into_place(old, new)
    except BaseException:
        new_lock.release()
        raise
    sync_folder(new.parent)
    lock.release()
    with suppress(SaveError):  # The next save tries again.
        take_lock(new_lock)
    return new_lock


def write_copy(
    source: sqlite3.Connection,
    path: Path,
    progress: Callable[[float], object],
    amend: Callable[[sqlite3.Connection], object],
) -> None:
    """The copy gets its name only once it is whole and amended. progress may raise, to give up."""
    lock, draft = WorldLock(path), path.with_name(f"{path.name}-new")
    lock.acquire()
    try:
        require_free(path)
        for stale in (draft, journal_of(draft)):
            stale.unlink(missing_ok=True)
        with open_durable(draft, "rwc") as database:
            source.backup(
                database, pages=_PAGES_AT_ONCE, progress=lambda _, left, pages: progress(1 - left / max(pages, 1))
            )
            amend(database)
        require_free(path)
        move_into_place(draft, path)
        sync_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()
        lock.release()


def take_lock(lock: WorldLock) -> None:
    """On a full disk there may be no room for a lock, and a name must still be able to change."""
    with suppress(OSError):
        lock.acquire()


def _undo_interrupted_save(path: Path) -> None:
    """A world and its journal cannot be renamed in one step, and a crash between two would damage the world."""
    if not os.path.lexists(journal := journal_of(path)):
        return
    check_files(path)
    schema.check_header(path)
    with closing(connect(path, "rw")) as database:
        # Taking the write lock plays the journal back. One that is left after that holds nothing.
        database.execute("BEGIN IMMEDIATE")
        database.execute("ROLLBACK")
    journal.unlink(missing_ok=True)
