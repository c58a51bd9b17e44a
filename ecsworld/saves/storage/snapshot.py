"""A snapshot of what has changed in a world, and the rows that it becomes in the file."""

import base64
import json
import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from ecsworld.components.mesh import Mesh, mesh_to_bytes
from ecsworld.saves.storage import schema
from ecsworld.saves.storage.array_format import ArrayPage, SavedArrays
from ecsworld.saves.storage.chunk_format import pack
from ecsworld.saves.storage.schema import Meta
from ecsworld.serialization.value_types import Fields
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import Key

Address: TypeAlias = tuple[str, str]
"""An entity's key and a component's name."""
RowKey: TypeAlias = Key | Address | ArrayPage


def _mesh_text(mesh: Mesh) -> str:
    """A mesh never changes, so compressing it can wait for the thread that writes."""
    return base64.b64encode(mesh_to_bytes(mesh)).decode()


_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_mesh_text).encode


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What has changed since the last save. Nothing in it is ever altered, so another thread can write it."""

    meta: Meta
    chunks: dict[Key, ChunkColumn]
    states: Sequence[object]
    """By block id; each one's str is its name."""
    components: dict[Address, Fields | None]
    """None deletes one."""
    arrays: dict[str, SavedArrays]
    """By name, each replacing all that the file has of it."""


@dataclass(frozen=True, slots=True)
class SnapshotRows:
    """A snapshot, converted to the rows of the tables."""

    meta: Meta
    chunks: list[tuple[int, int, bytes]]
    components: list[tuple[str, str, str]]
    deleted: list[Address]
    pages: dict[ArrayPage, bytes | None]
    """None deletes one."""
    damaged: list[RowKey]
    """Rows to copy to the table `damaged` before they are replaced."""

    def put(self, database: sqlite3.Connection) -> None:
        """Writes the rows, within the caller's transaction."""
        for row in self.damaged:
            if isinstance(row, ArrayPage):
                source = "name || ', page ' || page, data FROM arrays WHERE name = ? AND page = ?"
            elif isinstance(row[0], int):
                source = "'chunk ' || x || ',' || z, data FROM chunks WHERE x = ? AND z = ?"
            else:
                source = "name || ' of ' || entity, data FROM components WHERE entity = ? AND name = ?"
            database.execute(f"INSERT INTO damaged SELECT {source}", row)
        schema.write_meta(database, self.meta)
        database.executemany("REPLACE INTO chunks VALUES (?, ?, ?)", self.chunks)
        database.executemany("DELETE FROM components WHERE entity = ? AND name = ?", self.deleted)
        database.executemany("REPLACE INTO components VALUES (?, ?, ?)", self.components)
        pages = self.pages.items()
        database.executemany("DELETE FROM arrays WHERE name = ? AND page = ?", [at for at, it in pages if it is None])
        database.executemany("REPLACE INTO arrays VALUES (?, ?, ?)", [(*at, it) for at, it in pages if it is not None])

    def commit(self, database: sqlite3.Connection) -> None:
        database.execute("BEGIN IMMEDIATE")
        with database:
            self.put(database)


def rows_of(
    snapshot: Snapshot,
    writer: str,
    saved: sqlite3.Connection,
    unreadable: Collection[RowKey],
    lost: Collection[ArrayPage],
) -> SnapshotRows:
    """saved is the world as of its last save. Only the pages that differ from it are written."""
    pages: dict[ArrayPage, bytes | None] = {}
    for name, arrays in snapshot.arrays.items():
        new = dict(arrays.pages())
        for number, data in saved.execute("SELECT page, CAST(data AS BLOB) FROM arrays WHERE name = ?", (name,)):
            if new.get(number) == data:
                del new[number]
            elif ArrayPage(name, number) not in lost:
                pages[ArrayPage(name, number)] = None
        pages.update((ArrayPage(name, number), data) for number, data in new.items())
    changes = snapshot.components.items()
    return SnapshotRows(
        replace(snapshot.meta, writer=writer),
        [(*key, pack(key, column, snapshot.states)) for key, column in snapshot.chunks.items()],
        [(*address, _to_json(fields)) for address, fields in changes if fields is not None],
        [address for address, fields in changes if fields is None],
        pages,
        [row for row in unreadable if row in snapshot.chunks or row in snapshot.components or row in pages],
    )
