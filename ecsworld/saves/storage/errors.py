"""Errors about a world's file, worded for the user."""

import sqlite3
from pathlib import Path

from ecsworld.errors import EcsworldError, printable

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only, or gone",
    sqlite3.SQLITE_BUSY: "another program is using the file",
    sqlite3.SQLITE_IOERR: "the disk gave an error, and may be full",
}


class SaveError(EcsworldError):
    """A world cannot be opened or written."""


def in_use(path: Path) -> SaveError:
    return SaveError(f"The world {path} is open in another game or process. Close that first, or open another world.")


def damaged(path: Path, cause: object) -> SaveError:
    return SaveError(
        f"The world {path} is damaged ({printable(str(cause))}), and has been left as it is."
        " Put a backup in its place, or start afresh in another world."
    )


def cause_of(error: BaseException) -> str:
    if isinstance(error, PermissionError):
        return "permission is denied, as in a read-only folder"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF) or str(error) or type(error).__name__
