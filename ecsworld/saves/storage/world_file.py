"""Reads and writes an open world's file. Only one thread at a time may use it."""

import json
import os
import secrets
import sqlite3
from contextlib import suppress
from pathlib import Path

from ecsworld.files.stamps import Stamp, stamp_of
from ecsworld.files.storing import move_into_place
from ecsworld.saves.storage import schema
from ecsworld.saves.storage.array_format import ArrayPage, SavedArrays, joined, read_page
from ecsworld.saves.storage.chunk_format import ChunkIndex, NamedEdits, unpack
from ecsworld.saves.storage.conflicts import Conflicts, writer_mark
from ecsworld.saves.storage.connections import (
    as_save_errors,
    check_files,
    check_pages,
    is_transient,
    journal_of,
    open_durable,
    open_read_only,
    sync_folder,
)
from ecsworld.saves.storage.errors import SaveError, cause_of, in_use
from ecsworld.saves.storage.locking import WorldLock, is_locked
from ecsworld.saves.storage.moving import rename_file
from ecsworld.saves.storage.schema import Meta
from ecsworld.saves.storage.snapshot import RowKey, Snapshot, SnapshotRows, rows_of
from ecsworld.saves.storage.working_copy import WorkingCopy
from ecsworld.serialization.value_types import Fields
from ecsworld.voxel.layout import Key

_TRIES = 3
"""Attempts at one save, if the file is replaced during it."""


class _ReplacedError(SaveError):
    def __init__(self) -> None:
        super().__init__("another program keeps replacing the file")


class WorldFile:
    """Opening writes nothing to the world, so one that is refused is left untouched. The first save makes a new one.

    The game reads from a working copy, and holds the file itself open only during a save. So whatever happens to the
    file, the whole world can be written again.
    """

    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.read_only = read_only
        self.meta: Meta | None = None
        """As it was when opened."""
        self.index = ChunkIndex()
        self.components: dict[str, dict[str, Fields]] = {}
        self.arrays: dict[str, SavedArrays] = {}
        self.unreadable: set[RowKey] = set()
        """Damaged rows. Before one is replaced, it is copied to the table `damaged`."""
        self.lost_pages: set[ArrayPage] = set()
        """The damaged pages that gave nothing. Each stays in the file until a page of its number is written."""
        self.conflicts: list[Path] = []
        """The new paths of other versions that had replaced the file. It is emptied once the player is told."""
        self.was_gone = False
        """Whether the file had to be created again. It is reset once the player is told."""
        self._run, self._saves = secrets.token_hex(8), 0
        self._writer: str | None = None
        """The mark of the save that the working copy holds. None for a new world."""
        self._stamp: Stamp = None
        """The file's stamp when it was last known to match the working copy."""
        self._copy = WorkingCopy()
        # Links are resolved, so that each world has one lock.
        self.path = Path(os.path.realpath(path))
        self._lock = WorldLock(self.path)
        self._conflict_files = Conflicts(self.path, self._run)
        try:
            with as_save_errors(self.path):
                self._open()
        except BaseException:
            self.close()
            raise

    def read_chunk(self, key: Key) -> NamedEdits | None:
        """None if it is damaged. Raises SaveError if it cannot be read for now."""
        try:
            ((data,),) = self._copy.database.execute("SELECT data FROM chunks WHERE x = ? AND z = ?", key).fetchall()
            edits = unpack(key, data)
        except (sqlite3.Error, ValueError) as error:
            self.unreadable.add(key)
            if isinstance(error, sqlite3.Error) and is_transient(error):
                raise SaveError(cause_of(error)) from error
            return None
        self.unreadable.discard(key)
        return edits

    def write(self, snapshot: Snapshot) -> None:
        """Writes one transaction, which is on the disk once this returns."""
        rows = self._rows(snapshot)
        for tries_left in reversed(range(_TRIES)):
            self._take_lock()
            before = stamp_of(self.path)
            try:
                self._write_rows(rows)
                break
            except (OSError, sqlite3.Error, SaveError) as error:
                self.distrust_stamp()
                if not tries_left or not (isinstance(error, _ReplacedError) or stamp_of(self.path) != before):
                    raise
        self._copy.change(rows.commit)
        self._writer = rows.meta.writer
        self.unreadable.difference_update(rows.damaged)
        self.lost_pages.difference_update(rows.damaged)

    def repair(self, snapshot: Snapshot) -> None:
        """For when nothing has changed in the game: writes only if the file has been lost or replaced."""
        with suppress(OSError, SaveError):
            self._lock.acquire()
        if not self._is_intact():
            self.write(snapshot)

    def distrust_stamp(self) -> None:
        """Makes the next save compare the whole file with the working copy, even if it looks untouched."""
        self._stamp = None

    def holds_earlier_saves(self) -> bool:
        with suppress(OSError, sqlite3.Error):
            return self._writer is None or self._is_intact()
        return False

    def write_copy(self, snapshot: Snapshot, path: Path) -> None:
        """Writes the whole world to an unused path."""
        self._write_whole(self._rows(snapshot), path)

    def rename(self, path: Path) -> None:
        """To an unused path in the same folder. Later saves go there."""
        was_intact = self._stamp is not None and stamp_of(self.path) == self._stamp
        self._lock = rename_file(self.path, path, self._lock)
        self.path, self._conflict_files = path, Conflicts(path, self._run)
        self._stamp = stamp_of(path) if was_intact else None

    def close(self) -> None:
        self._copy.close()
        self._lock.release()

    def _open(self) -> None:
        check_files(self.path)
        if not self.read_only:
            # A folder that cannot be written to is reported by the first save, and the game goes on.
            with suppress(OSError):
                self._take_lock()
        elif is_locked(self.path):
            raise in_use(self.path)
        self._stamp = stamp_of(self.path)
        if not self.path.exists():
            return
        with open_read_only(self.path) as source:
            self._copy.load(source)
        check_pages(database := self._copy.database, self.path)
        schema.check_tables(database, self.path)
        self.meta = schema.read_meta(database, self.path)
        self._writer = self.meta.writer
        for x, z in database.execute("SELECT x, z FROM chunks WHERE typeof(x) = 'integer' AND typeof(z) = 'integer'"):
            self.index.add((x, z))
        rows = database.execute("SELECT entity, name, CAST(data AS BLOB) FROM components ORDER BY entity, name")
        for entity, name, data in rows:
            try:
                fields = json.loads(data.decode())
            except (ValueError, RecursionError):
                fields = None
            if isinstance(fields, dict) and isinstance(entity, str) and isinstance(name, str):
                self.components.setdefault(entity, {})[name] = fields
            else:
                self.unreadable.add((entity, name))
        self._read_arrays(database)

    def _read_arrays(self, database: sqlite3.Connection) -> None:
        pages: dict[str, list[SavedArrays]] = {}
        for name, number, data in database.execute("SELECT name, page, CAST(data AS BLOB) FROM arrays ORDER BY 1, 2"):
            with suppress(ValueError):
                page = read_page(number, data)
                if isinstance(name, str) and page.types == pages.get(name, [page])[0].types:
                    pages.setdefault(name, []).append(page)
                    continue
            self.lost_pages.add(ArrayPage(name, number))
        self.unreadable |= self.lost_pages
        self.arrays = {name: joined(each) for name, each in pages.items()}

    def _take_lock(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock.acquire()

    def _rows(self, snapshot: Snapshot) -> SnapshotRows:
        self._saves += 1
        writer = writer_mark(self._run, self._saves)
        return rows_of(snapshot, writer, self._copy.database, self.unreadable, self.lost_pages)

    def _is_intact(self) -> bool:
        """Whether the file holds just what the working copy does. It raises if the file cannot be read for now."""
        if (stamp := stamp_of(self.path)) is None:
            return False
        if stamp != self._stamp:
            try:
                with open_read_only(self.path) as database:
                    if not self._copy.matches(database):
                        return False
                    check_pages(database, self.path)
            except (SaveError, sqlite3.Error, UnicodeError) as error:
                if isinstance(error, sqlite3.Error) and is_transient(error):
                    raise
                return False
            self._stamp = stamp
        return True

    def _write_rows(self, rows: SnapshotRows) -> None:
        if self._is_intact():
            self._update(rows)
        elif not os.path.lexists(self.path):
            self._write_whole(rows, self.path)
            self.was_gone = self._writer is not None
        else:
            self._resolve_conflict(rows)
        self._verify_writer(rows.meta.writer)

    def _verify_writer(self, writer: str) -> None:
        """Raises if the file was replaced during the save, since the save has then gone with it."""
        # The stamp comes first, so that it cannot be that of a file which has arrived since the check.
        self._stamp = stamp_of(self.path)
        try:
            with open_read_only(self.path) as database:
                if schema.read_meta(database, self.path).writer != writer:
                    raise _ReplacedError
        except (PermissionError, sqlite3.Error) as error:
            if isinstance(error, sqlite3.Error) and not (is_transient(error) and self.path.exists()):
                raise
            self.distrust_stamp()  # A virus scanner may hold a file that has just been written.

    def _update(self, rows: SnapshotRows) -> None:
        # A new connection each time, because one that was once refused a write stays read-only.
        with open_durable(self.path, "rw") as database:
            # No page reaches the file before the commit.
            database.execute("PRAGMA cache_spill = OFF")
            database.execute("BEGIN IMMEDIATE")
            with database:
                schema.migrate(database, schema.format_of(database, self.path))
                if schema.read_meta(database, self.path).writer != self._writer:
                    raise _ReplacedError
                rows.put(database)
                if stamp_of(self.path) != self._stamp:
                    raise _ReplacedError

    def _resolve_conflict(self, rows: SnapshotRows) -> None:
        """Moves another version aside for ours. At each step both are whole and named, so a crash loses neither."""
        if not self.path.is_file():
            raise SaveError("something that is not a file has taken its place")
        self._write_whole(rows, ours := self._conflict_files.unused_name("rescued"))
        try:
            self.conflicts.append(self._conflict_files.move_aside())
            _rename_if_free(ours, self.path)
        except (OSError, SaveError):
            ours.unlink()
            raise

    def _write_whole(self, rows: SnapshotRows, path: Path) -> None:
        """Writes a draft, and renames it only once it is complete."""
        draft = path.with_name(f"{path.name}-new")
        try:
            for stale in (draft, journal_of(draft), journal_of(path)):
                stale.unlink(missing_ok=True)
            with open_durable(draft, "rwc") as database:
                self._copy.database.backup(database)
                rows.commit(database)
            _rename_if_free(draft, path)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise


def _rename_if_free(draft: Path, path: Path) -> None:
    if os.path.lexists(path):
        raise _ReplacedError
    move_into_place(draft, path)
    sync_folder(path.parent)
