"""Checks the folder that is exported to, and puts a finished export in it."""

import os
import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from ecsworld.errors import EcsworldError
from ecsworld.export.manifest import INTERNAL, LICENSES, README, read_manifest
from ecsworld.files.storing import move_into_place

_STAGING = ".ecsworld-exporting"
_MAX_NAME_BYTES = 100


class ExportFolder:
    """Only what an earlier export wrote is ever replaced. Files that were put beside that stay."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.abspath(path.expanduser()))  # noqa: PTH100 - a link keeps its own name
        self.name = name = self.path.name
        self.program = f"{name}.exe" if os.name == "nt" else name
        self.entries = [self.program, LICENSES, README, INTERNAL]
        taken = [each.casefold() for each in (*self.entries[1:], "ecsworld")]
        if not name.strip() or name.startswith(".") or name.casefold() in taken or not name.isprintable():
            raise EcsworldError(f"The folder's name is the game's, and {name!r} cannot be one. Choose another.")
        if len(name.encode()) > _MAX_NAME_BYTES:
            raise EcsworldError(f"The name {name[:20]!r}... is too long for a game. Shorten it.")
        self._earlier_entries()
        parent = next(folder for folder in (self.path, *self.path.parents) if os.path.lexists(folder))
        if not (parent.is_dir() and os.access(parent, os.W_OK)):
            raise EcsworldError(f"Cannot write in {parent}. Export to another folder.")

    def refuse_to_replace(self, files: Iterable[Path]) -> None:
        replaced = [self.path.resolve() / name for name in self._earlier_entries()]
        for file in files:
            if any(map(file.resolve().is_relative_to, replaced)):
                raise EcsworldError(f"{file} is part of the export that would be replaced. Export to another folder.")

    def install(self, built: Path) -> None:
        """Moves the entries of `built` here. If that fails, all is as it was."""
        earlier, staging = self._earlier_entries(), self.path / _STAGING
        with ExitStack() as undo:
            for folder in reversed([self.path, *self.path.parents]):
                if not folder.is_dir():
                    folder.mkdir()
                    undo.callback(folder.rmdir)
            shutil.rmtree(staging, ignore_errors=True)
            (old := staging / "old").mkdir(parents=True)
            undo.callback(_remove_unless_needed, staging, old)
            # This is a copy if it crosses disks, so the earlier export is not touched until it is done.
            shutil.move(built, new := staging / "new")
            if LICENSES in earlier:
                self._copy_authors_licenses(new / LICENSES)
            moves = [(self.path / name, old / name) for name in earlier]
            for source, target in [*moves, *((new / name, self.path / name) for name in self.entries)]:
                move_into_place(source, target)
                undo.callback(move_into_place, target, source)
            undo.pop_all()
        shutil.rmtree(staging, ignore_errors=True)

    def _copy_authors_licenses(self, target: Path) -> None:
        folder = self.path / LICENSES
        for name in set(files_in(folder)) - set(read_manifest(self.path / INTERNAL).licenses):
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(folder / name, target / name)

    def _earlier_entries(self) -> list[str]:
        if not os.path.lexists(self.path):
            return []
        if not self.path.is_dir():
            raise EcsworldError(f"{self.path} is a file, and is left as it is. Name a new or empty folder.")
        if not (present := {entry.name for entry in self.path.iterdir()} - {_STAGING}):
            return []
        try:
            earlier = [name for name in read_manifest(self.path / INTERNAL).entries if name in present]
        except (OSError, ValueError, TypeError):
            raise EcsworldError(
                f"{self.path} is not an earlier export, and is left as it is. Name a new or empty folder."
            ) from None
        if clashes := [name for name in self.entries if name not in earlier and os.path.lexists(self.path / name)]:
            raise EcsworldError(f"{self.path / clashes[0]} is not from an export, and would be overwritten. Move it.")
        return earlier


def files_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _remove_unless_needed(staging: Path, old: Path) -> None:
    """What could not be moved back is the only copy."""
    if not any(old.iterdir()):
        shutil.rmtree(staging, ignore_errors=True)
