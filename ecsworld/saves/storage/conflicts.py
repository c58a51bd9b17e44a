"""Keeps the files that other programs, such as sync clients, put in the place of an open world."""

import filecmp
import os
import sqlite3
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ecsworld.files.stamps import Stamp, stamp_of
from ecsworld.files.storing import move_into_place, unused_path
from ecsworld.saves.storage.connections import check_pages, journal_of, open_read_only
from ecsworld.saves.storage.errors import SaveError
from ecsworld.saves.storage.locking import is_locked
from ecsworld.saves.storage.schema import read_meta


def writer_mark(run: str, saves: int) -> str:
    """A unique id for one save of a world."""
    return f"{run}-{saves}"


class Conflicts:
    def __init__(self, world: Path, run: str) -> None:
        self._world = world
        self._run = run
        self._kept: dict[Path, Stamp] = {}

    def unused_name(self, label: str) -> Path:
        """An unused path beside the world, so that relative paths to its scene and models still work."""
        name = f"{self._world.stem[:40]} {label} {datetime.now():%Y-%m-%d %H.%M.%S}{self._world.suffix or '.world'}"
        return unused_path(self._world.with_name(name))

    def move_aside(self) -> Path:
        """Renames the other program's file, and returns its new path."""
        move_into_place(self._world, path := self.unused_name("conflict"))
        with suppress(FileNotFoundError):
            move_into_place(journal_of(self._world), journal_of(path))
        # Two games that share a folder would otherwise leave a file for each save.
        with suppress(OSError, sqlite3.Error, SaveError, ValueError):
            for earlier, stamp in self._kept.items():
                if stamp_of(earlier) == stamp and self._replaces(path, earlier):
                    move_into_place(path, earlier)
                    path = earlier
                    break
        self._kept[path] = stamp_of(path)
        return path

    def _replaces(self, new: Path, old: Path) -> bool:
        """Whether new is the same file again, or a later save by the same other game."""
        if is_locked(old) or any(os.path.lexists(journal_of(path)) for path in (new, old)):
            return False
        if filecmp.cmp(new, old, shallow=False):
            return True
        (run, saves), (old_run, old_saves) = _last_save(new), _last_save(old)
        return run == old_run and run not in ("", self._run) and saves > old_saves


def _last_save(path: Path) -> tuple[str, int]:
    try:
        with open_read_only(path) as database:
            check_pages(database, path)
            run, _, saves = read_meta(database, path).writer.partition("-")
        return run, int(saves)
    except (sqlite3.Error, SaveError, ValueError):
        return "", 0
