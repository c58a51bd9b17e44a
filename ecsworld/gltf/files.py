"""Finding and reading files whose names were written on another system."""

import os
import stat
from collections.abc import Callable
from pathlib import Path

from ecsworld.files.names import folded, on_disk
from ecsworld.gltf import limits
from ecsworld.gltf.errors import LoadError

_MAX_SPELLINGS = 16


def find_file(base: Path, written: str) -> Path | None:
    """The regular file that `written` names, relative to the folder `base` unless it is absolute.

    Backslashes may separate folders. Letter case and the Unicode form of accents may differ from the
    disk's; an exact match wins.
    """
    written = on_disk(written)
    try:
        if (base / written).is_file():
            return base / written
        path = Path(written.replace("\\", "/"))
        found = [base]
        for part in path.parts:
            # Both "Textures" and "textures" may exist, with the file in either.
            found = [match for folder in found for match in _matches(folder, part)][:_MAX_SPELLINGS]
        return next((match for match in found if match.is_file()), None)
    except (OSError, ValueError):  # a name too long for the system, or with a NUL in it
        return None


def _matches(folder: Path, name: str) -> list[Path]:
    exact = folder / name
    wanted = folded(name)
    try:
        others = sorted(entry for entry in folder.iterdir() if folded(entry.name) == wanted)
    except OSError:
        others = []
    return [exact, *(other for other in others if other != exact)] if exact.exists() else others


def read_file(path: Path, place: str = "", subject: str = "the file", check: Callable[[bytes], object] = len) -> bytes:
    """Reads a file, after passing its first bytes to `check`. A pipe or device is refused: it may never end."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise LoadError(place, f"{subject} is a folder", "Name the .gltf or .glb file inside it.")
        if not stat.S_ISREG(status.st_mode):
            raise LoadError(place, f"{subject} is not a regular file", "Save the data to a file first.")
        limits.check(place, f"bytes in {subject}", status.st_size, limits.FILE_BYTES)
        with path.open("rb") as file:
            check(file.read(4096))
            file.seek(0)
            # Sized again, in case a save by renaming has just replaced it.
            return file.read(min(os.fstat(file.fileno()).st_size, limits.FILE_BYTES))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise LoadError(place, f"{subject} does not exist", "Check the path.") from None
    except OSError as error:
        cause = f"{subject} cannot be read ({error.strerror})"
        raise LoadError(place, cause, "Check its path and permissions.") from None
