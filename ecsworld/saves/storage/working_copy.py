"""The game's private copy of its world, which no other program can replace."""

import sqlite3
from collections.abc import Callable
from itertools import zip_longest

from ecsworld.saves.storage import schema
from ecsworld.saves.storage.connections import connect, is_transient

_CONTENTS = (
    "PRAGMA user_version",
    "SELECT key, CAST(value AS BLOB) FROM meta ORDER BY key",
    "SELECT x, z, CAST(data AS BLOB) FROM chunks ORDER BY x, z",
    "SELECT entity, name, CAST(data AS BLOB) FROM components ORDER BY entity, name",
    "SELECT name, page, CAST(data AS BLOB) FROM arrays ORDER BY name, page",
    "SELECT what, CAST(data AS BLOB) FROM damaged ORDER BY rowid",
)


class WorkingCopy:
    """The world as of its last save, in a temporary file that the system removes even after a crash."""

    def __init__(self) -> None:
        self.database = connect("")
        schema.create_tables(self.database)

    def change(self, action: Callable[[sqlite3.Connection], object]) -> None:
        """Runs one transaction. If there is no room for temporary files, the copy moves to memory."""
        try:
            action(self.database)
        except sqlite3.Error as error:
            if not is_transient(error):
                raise
            self.database.backup(memory := connect(":memory:"))
            self.database.close()
            self.database = memory
            action(memory)

    def load(self, source: sqlite3.Connection) -> None:
        # Holds off writers. A backup that met one would wait without limit.
        source.execute("BEGIN")
        with source:
            source.execute("SELECT count(*) FROM sqlite_master").fetchall()
            try:
                source.backup(self.database)
            except sqlite3.Error as error:
                if not is_transient(error):
                    raise
                self.database.close()
                self.database = connect(":memory:")
                source.backup(self.database)

    def matches(self, other: sqlite3.Connection) -> bool:
        return all(
            ours == theirs
            for query in _CONTENTS
            for ours, theirs in zip_longest(self.database.execute(query), other.execute(query))
        )

    def close(self) -> None:
        self.database.close()
