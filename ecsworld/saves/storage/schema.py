"""The tables of a world's file, and the migrations from older formats. docs/saves.md describes the format."""

import json
import sqlite3
import struct
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, fields
from pathlib import Path

from ecsworld.saves.storage.errors import SaveError, damaged

APPLICATION_ID = int.from_bytes(b"ECSW")
_ARRAYS = "arrays (name TEXT NOT NULL, page INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (name, page))"
MIGRATIONS: list[Callable[[sqlite3.Connection], object]] = [
    # A packed component still loads from a row of components, and moves to arrays when it is saved.
    lambda database: database.execute(f"CREATE TABLE {_ARRAYS}"),
]
"""The first takes format 1 to format 2, and so on. With each, add a world of the new format to the tests."""

_MAGIC = b"SQLite format 3\0"
_MAX_ENTITIES = 10**17
_OPTIONAL = ("folder", "own_scene")
"""Keys of meta that older worlds lack."""
_TABLES = (
    "meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    "chunks (x INTEGER NOT NULL, z INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (x, z))",
    "components (entity TEXT NOT NULL, name TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (entity, name))",
    _ARRAYS,
    "damaged (what TEXT NOT NULL, data BLOB)",
)


@dataclass(frozen=True, slots=True)
class Meta:
    """The table `meta`. The names of the fields are its keys."""

    seed: int
    terrain: str
    terrain_version: int
    terrain_plugin: str
    scene: str = ""
    """Its path from the world's folder; "demo"; or empty for none."""
    overruled: list[str] = field(default_factory=list)
    """What the scene asked for when the world began, if flags beat it: such as "seed 7"."""
    plugins: list[str] = field(default_factory=list)
    """The plugins whose handlers of Started have run in this world."""
    entities: int = 0
    """The highest number that an entity has had. None is used twice."""
    writer: str = ""
    """The id of its last save, from writer_mark."""
    folder: str = ""
    """Where it was when it was last played, so that paths can follow a move. Empty if that is not known."""
    own_scene: bool = False
    """Whether the game made the scene for this world."""


def present_format() -> int:
    return 1 + len(MIGRATIONS)


def check_header(path: Path) -> None:
    """SQLite may write to a file just by opening it, so another program's database must never reach it."""
    with path.open("rb") as file:
        header = file.read(100)
    if header.startswith(_MAGIC) and len(header) < 100:
        raise damaged(path, "it is cut short")
    if not header.startswith(_MAGIC) or struct.unpack_from(">i", header, 68)[0] != APPLICATION_ID:
        what = "is not an ecsworld world, or is damaged" if header else "is empty, and so is not a world"
        raise SaveError(f"{path} {what}. It has been left as it is. Move it away, or open another world.")
    if header[18] > 2:  # SQLite would read it, and then refuse each save.
        raise damaged(path, "its header forbids writing")


def check_tables(database: sqlite3.Connection, path: Path) -> None:
    """Checks every column now, because opening reads only some of those that a save needs."""
    with closing(sqlite3.connect(":memory:")) as reference:
        create_tables(reference)
        for name in (table.split()[0] for table in _TABLES):
            columns = f"PRAGMA table_info({name})"
            if database.execute(columns).fetchall() != reference.execute(columns).fetchall():
                raise damaged(path, f"its table of {name} is missing or altered")


def format_of(database: sqlite3.Connection, path: Path) -> int:
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    if found > present_format():
        raise SaveError(
            f"The world {path} was saved by a newer ecsworld, in format {found}; this one reads up to format"
            f" {present_format()}. It has been left as it is. Upgrade ecsworld to open it."
        )
    if found < 1:
        raise damaged(path, "it has no format version")
    return found


def create_tables(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {present_format()}")
    for table in _TABLES:
        database.execute(f"CREATE TABLE {table}")


def migrate(database: sqlite3.Connection, found: int) -> None:
    """Upgrades from format `found` to the present one, within the caller's transaction."""
    for reached, step in enumerate(MIGRATIONS[found - 1 :], found + 1):
        step(database)
        database.execute(f"PRAGMA user_version = {reached}")


def read_meta(database: sqlite3.Connection, path: Path) -> Meta:
    rows, values = dict(database.execute("SELECT key, value FROM meta")), {}
    for each in fields(Meta):
        if each.name in _OPTIONAL and each.name not in rows:
            continue
        try:
            value = values[each.name] = json.loads(rows[each.name])
        except (KeyError, TypeError, ValueError, RecursionError):
            value = None
        if not _fits(value, each.type):
            raise damaged(path, f"its {each.name} cannot be read")
    if not 0 <= values["entities"] < _MAX_ENTITIES:
        raise damaged(path, "its count of entities is impossible")
    return Meta(**values)


def _fits(value: object, kind: object) -> bool:
    if type(value) is int:
        return kind is int and -(2**63) <= value < 2**63
    if type(value) is list:
        return kind == list[str] and all(isinstance(name, str) for name in value)
    return type(value) is kind


def write_meta(database: sqlite3.Connection, meta: Meta) -> None:
    rows = [(each.name, json.dumps(getattr(meta, each.name))) for each in fields(Meta)]
    database.executemany("REPLACE INTO meta VALUES (?, ?)", rows)
