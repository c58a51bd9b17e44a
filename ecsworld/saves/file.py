"""An open world's file. It is used by one thread at a time."""

import base64
import json
import os
import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from ecsworld.components.mesh import Mesh, mesh_to_bytes
from ecsworld.files.storing import move_into_place
from ecsworld.saves import layout
from ecsworld.saves.chunks import ChunkIndex, NamedEdits, pack, unpack
from ecsworld.saves.errors import SaveError, cause_of, in_use
from ecsworld.saves.layout import Meta
from ecsworld.saves.locking import Lock, is_locked
from ecsworld.saves.reading import check_pages, connect, explained, journal_of, may_pass, opened_to_read
from ecsworld.voxel.column import Column
from ecsworld.voxel.layout import Key

Address: TypeAlias = tuple[str, str]
"""An entity's key and a component's name."""
Fields: TypeAlias = dict[str, Any]


def _mesh_text(mesh: Mesh) -> str:
    """A mesh never changes, so compressing it can wait for the thread that writes."""
    return base64.b64encode(mesh_to_bytes(mesh)).decode()


_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_mesh_text).encode


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What has changed since the last save. Nothing in it is ever altered, so another thread can write it."""

    meta: Meta
    chunks: dict[Key, Column]
    states: Sequence[object]
    """By block id; each one's str is its name."""
    components: dict[Address, Fields | None]
    """None deletes one."""


class WorldFile:
    """Opening writes nothing to the world, so one that is refused is left untouched. The first save makes a new one."""

    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.read_only = read_only
        self.meta: Meta | None = None
        """As it was when opened."""
        self.index = ChunkIndex()
        self.components: dict[str, dict[str, Fields]] = {}
        self.unreadable: set[Key | Address] = set()
        """Damaged rows. One that is about to be replaced is set aside instead."""
        self._reader: sqlite3.Connection | None = None
        self._cleanup = ExitStack()
        self._mark = secrets.token_hex(8)
        self._written = False
        # Through any link, so that each world has one lock.
        self.path = Path(os.path.realpath(path))
        self._lock = Lock(self.path)
        try:
            with explained(self.path):
                self._open()
        except BaseException:
            self.close()
            raise

    def read_chunk(self, key: Key) -> NamedEdits | None:
        """None if it is damaged. Raises SaveError if it cannot be reached for now."""
        assert self._reader is not None
        try:
            ((data,),) = self._reader.execute("SELECT data FROM chunks WHERE x = ? AND z = ?", key).fetchall()
            edits = unpack(key, data)
        except (sqlite3.Error, ValueError) as error:
            self.unreadable.add(key)
            if isinstance(error, sqlite3.Error) and may_pass(error):
                raise SaveError(cause_of(error)) from error
            return None
        self.unreadable.discard(key)
        return edits

    def write(self, snapshot: Snapshot) -> None:
        """One transaction, which is on the disk once this returns."""
        self._take_lock()
        if is_new := not self.path.exists():
            self.write_copy(snapshot, self.path)
        else:
            layout.check_header(self.path)
            # A connection of its own each time, because one that was once refused stays read-only.
            with closing(connect(self.path, "rw")) as database:
                self._commit(database, snapshot, shared=True)
        if is_new or not self._written:
            reader = connect(self.path, "ro")
            self._cleanup.close()
            self._reader, self._written = self._cleanup.enter_context(closing(reader)), True
        self.unreadable.difference_update(snapshot.chunks, snapshot.components)

    def write_copy(self, snapshot: Snapshot, path: Path) -> None:
        """The whole world, in a file that has its name only once it is complete."""
        draft = path.with_name(f"{path.name}-new")
        try:
            for stale in (draft, journal_of(draft), journal_of(path)):
                stale.unlink(missing_ok=True)
            with closing(connect(draft, "rwc")) as database:
                if self._reader is not None:
                    self._reader.backup(database)
                self._commit(database, snapshot, shared=False)
            move_into_place(draft, path)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
        with suppress(OSError), ExitStack() as cleanup:  # Windows cannot open a folder, and has no need to.
            cleanup.callback(os.close, folder := os.open(path.parent, os.O_RDONLY))
            os.fsync(folder)

    def close(self) -> None:
        self._cleanup.close()
        self._lock.release()

    def _open(self) -> None:
        if self.path.exists() and not self.path.is_file():
            what = "a folder" if self.path.is_dir() else "not an ordinary file"
            raise SaveError(f"{self.path} is {what}. A world is one file: give a name such as my.world.")
        if not self.read_only:
            # A folder that cannot be written to is reported by the first save, and the game goes on.
            with suppress(OSError):
                self._take_lock()
        elif is_locked(self.path):
            raise in_use(self.path)
        if not self.path.exists():
            return
        database = self._reader = self._cleanup.enter_context(opened_to_read(self.path))
        check_pages(database, self.path)
        layout.check_tables(database, self.path)
        self.meta = layout.read_meta(database, self.path)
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

    def _take_lock(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock.acquire()

    def _commit(self, database: sqlite3.Connection, snapshot: Snapshot, shared: bool) -> None:
        # EXTRA also syncs the folder, so that a power cut cannot bring the journal back and undo a reported save.
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("PRAGMA fullfsync = ON")
        database.execute("BEGIN IMMEDIATE")
        with database:
            if not shared and self._reader is None:
                layout.create_tables(database)
            layout.migrate(database, layout.format_of(database, self.path))
            if shared and layout.read_meta(database, self.path).writer not in self._known_marks():
                raise SaveError("another game has changed the file")
            self._set_aside(database, snapshot)
            layout.write_meta(database, replace(snapshot.meta, writer=self._mark))
            chunks = ((*key, pack(key, column, snapshot.states)) for key, column in snapshot.chunks.items())
            database.executemany("REPLACE INTO chunks VALUES (?, ?, ?)", chunks)
            changes = snapshot.components.items()
            gone = [address for address, fields in changes if fields is None]
            database.executemany("DELETE FROM components WHERE entity = ? AND name = ?", gone)
            rows = ((*address, _to_json(fields)) for address, fields in changes if fields is not None)
            database.executemany("REPLACE INTO components VALUES (?, ?, ?)", rows)

    def _known_marks(self) -> tuple[str, ...]:
        return (self._mark,) if self._written or self.meta is None else (self._mark, self.meta.writer)

    def _set_aside(self, database: sqlite3.Connection, snapshot: Snapshot) -> None:
        for row in self.unreadable:
            if row in snapshot.chunks:
                source = "'chunk ' || x || ',' || z, data FROM chunks WHERE x = ? AND z = ?"
            elif row in snapshot.components:
                source = "name || ' of ' || entity, data FROM components WHERE entity = ? AND name = ?"
            else:
                continue
            database.execute(f"INSERT INTO damaged SELECT {source}", row)
