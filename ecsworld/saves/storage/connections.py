"""Opens SQLite connections to a world's file, and refuses a damaged or unsafe one."""

import os
import shutil
import sqlite3
import stat
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ecsworld.saves.storage import schema
from ecsworld.saves.storage.errors import SaveError, cause_of, damaged, in_use

_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
_UNREACHABLE = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL)


def connect(path: Path | str, mode: str = "rwc") -> sqlite3.Connection:
    """A str is one of SQLite's special names: ":memory:", or "" for a temporary file."""
    if isinstance(path, Path):
        # The empty authority keeps a Windows share's name from being taken for a host.
        uri = path.as_uri().replace("file://", "file:////", 1) if path.drive.startswith("\\\\") else path.as_uri()
        path = f"{uri}?mode={mode}"
    database = sqlite3.connect(path, timeout=2.0, isolation_level=None, check_same_thread=False, uri=True)
    database.text_factory = lambda text: text.decode(errors="replace")
    return database


@contextmanager
def open_durable(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    with closing(connect(path, mode)) as database:
        # EXTRA also syncs the folder, so that a power cut cannot bring the journal back and undo a reported save.
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("PRAGMA fullfsync = ON")
        yield database


def sync_folder(folder: Path) -> None:
    """Makes a rename in it outlast a power cut."""
    with suppress(OSError), ExitStack() as cleanup:  # Windows cannot open a folder, and has no need to.
        cleanup.callback(os.close, handle := os.open(folder, os.O_RDONLY))
        os.fsync(handle)


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def is_transient(error: sqlite3.Error) -> bool:
    """Whether the cause is the disk or another program, and not damage to the file."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_BUSY, *_UNREACHABLE)


@contextmanager
def as_save_errors(path: Path) -> Iterator[None]:
    """Turns a failure to read into a SaveError."""
    try:
        yield
    except (OSError, sqlite3.Error, UnicodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise in_use(path) from error
        if isinstance(error, OSError) or code in _UNREACHABLE:
            raise SaveError(f"The world {path} cannot be read: {cause_of(error)}.") from error
        raise damaged(path, error) from error


@contextmanager
def open_read_only(path: Path, being_played: bool = False) -> Iterator[sqlite3.Connection]:
    """The world as of its last complete save, in the present format. Nothing on disk changes."""
    check_files(path)
    with ExitStack() as cleanup:
        # Closing a second handle would release the SQLite locks of a game in this process.
        if not being_played:
            schema.check_header(path)
        interrupted = journal_of(path).exists() and not being_played
        database = None if interrupted else cleanup.enter_context(closing(connect(path, "ro")))
        if database is None or schema.format_of(database, path) < schema.present_format():
            copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="ecsworld-"))) / "world"
            shutil.copyfile(path, copy)
            if interrupted:
                shutil.copyfile(journal_of(path), journal_of(copy))
            database = cleanup.enter_context(closing(connect(copy, "rw")))
            schema.migrate(database, schema.format_of(database, path))
        yield database


def check_files(path: Path) -> None:
    """A pipe or a device could block, or never end."""
    if path.exists() and not path.is_file():
        what = "a folder" if path.is_dir() else "not an ordinary file"
        raise SaveError(f"{path} is {what}. A world is one file: give a name such as my.world.")
    journal = journal_of(path)
    with suppress(OSError):
        if not stat.S_ISREG(journal.lstat().st_mode) or _names_another_file(journal):
            raise damaged(path, f"{journal.name} is not its journal")


def _names_another_file(journal: Path) -> bool:
    """SQLite deletes the "super-journal" that a journal names at its end. A world's never has one."""
    with journal.open("rb") as file:
        file.seek(max(journal.stat().st_size - len(_JOURNAL_MAGIC), 0))
        return file.read() == _JOURNAL_MAGIC


def check_pages(database: sqlite3.Connection, path: Path) -> None:
    """Writing to a file whose structure is broken would spread the damage."""
    # quick_check passes an index that leads to the wrong row, which a save would then replace.
    verdict: str = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])
