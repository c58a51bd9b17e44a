"""Tells structures' files by their names."""

from pathlib import Path

from ecsworld.errors import BadValueError, printable
from ecsworld.voxel.structures.structure import SUFFIXES

_WRITTEN = (".schem", ".vox", ".glb")


def is_structure(path: Path) -> bool:
    return path.suffix.casefold() in SUFFIXES


def written_suffix(path: Path) -> str:
    """It refuses one that cannot be written."""
    if (suffix := path.suffix.casefold()) not in _WRITTEN:
        raise BadValueError(f"Cannot write {printable(path.name)}: its name must end in .schem, .vox or .glb.")
    return suffix
