"""Reads a structure file of any format, which is told by what it holds and not by its name."""

import os
import re
import stat
from dataclasses import replace
from pathlib import Path

from ecsworld.errors import BadValueError, printable
from ecsworld.voxel.structures.formats import mts, vox
from ecsworld.voxel.structures.formats.inflating import inflated, pieces
from ecsworld.voxel.structures.formats.limits import MAX_BYTES, FormatError
from ecsworld.voxel.structures.formats.litematic import read_litematic
from ecsworld.voxel.structures.formats.nbt import BYTE_ARRAY, COMPOUND, NbtCompound
from ecsworld.voxel.structures.formats.relatives import refuse_relative, unknown_file, unknown_nbt
from ecsworld.voxel.structures.formats.schematic import read_schematic
from ecsworld.voxel.structures.formats.slices import part, thinned, unreported
from ecsworld.voxel.structures.formats.sponge import SIDES, read_sponge
from ecsworld.voxel.structures.formats.structure_block import read_structure_block
from ecsworld.voxel.structures.formats.trimming import trimmed
from ecsworld.voxel.structures.structure import LAST_LEGACY_VERSION, Progress, Structure

_START = 512
"""Bytes that tell a file's format."""
_COMPRESSED = re.compile(rb"\x1f\x8b|\x78[\x01\x5e\x9c\xda]")
_NBT = re.compile(rb"\x0a(\0|\Z)")
"""A compound with a name of under 256 bytes."""


def read_structure(path: str | os.PathLike[str], progress: Progress | None = None) -> Structure:
    """Raises a BadValueError that names the file and what is wrong with it."""
    progress = thinned(progress or unreported)
    try:
        return _dated(trimmed(_parsed(_contents(Path(path)), part(progress, 0, 0.8)), part(progress, 0.8, 1)))
    except FormatError as error:
        cause = str(error)
    except MemoryError:
        cause = "There is not enough memory to read it."
    # Raised out here, so that its traceback does not keep the file's data alive.
    raise BadValueError(printable(f"{path}: {cause}"))


def _dated(structure: Structure) -> Structure:
    """The oldest files have no data version, but properties that none of Minecraft's blocks has had since."""
    keys = (key for block in structure.palette if block.name.startswith("minecraft:") for key, _ in block.properties)
    if structure.data_version is None and not {"variant", "color"}.isdisjoint(keys):
        return replace(structure, data_version=LAST_LEGACY_VERSION)
    return structure


def _contents(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise FormatError("It is a folder, not a structure file. Name the file inside it.")
        if not stat.S_ISREG(status.st_mode):  # A pipe or a device may never end.
            raise FormatError("It is not a regular file. Save the structure to a file first.")
        with path.open("rb") as file:
            start = file.read(_START)
            if not start.startswith((vox.MAGIC, mts.MAGIC)) and not _COMPRESSED.match(start):
                _check_is_nbt(start)
            if status.st_size > MAX_BYTES:
                raise FormatError(f"The file is too large: {MAX_BYTES >> 20} MiB is the most.")
            file.seek(0)
            return file.read(status.st_size)
    except FormatError:
        raise
    except (FileNotFoundError, NotADirectoryError):
        raise FormatError("There is no such file.") from None
    except (OSError, ValueError) as error:  # ValueError is for a name that no file can have.
        raise FormatError(f"It cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def _parsed(data: bytes, progress: Progress) -> Structure:
    if data.startswith(vox.MAGIC):
        return vox.read_vox(data, progress)
    if data.startswith(mts.MAGIC):
        return mts.read_mts(data, progress)
    if not _COMPRESSED.match(data):
        return _from_nbt(NbtCompound.root(data), progress)
    start = b""
    for piece in pieces(data, unreported):
        if len(start := start + piece[:_START]) >= _START:
            break
    _check_is_nbt(start)
    return _from_nbt(NbtCompound.root(inflated(data, MAX_BYTES, part(progress, 0, 0.4))), part(progress, 0.4, 1))


def _check_is_nbt(start: bytes) -> None:
    refuse_relative(start)
    if not _NBT.match(start):
        raise unknown_file()


def _from_nbt(root: NbtCompound, progress: Progress) -> Structure:
    if root.has("Schematic", COMPOUND):
        root = root.compound("Schematic")
    if "Regions" in root:
        return read_litematic(root, progress)
    if root.has("Blocks", BYTE_ARRAY):
        return read_schematic(root, progress)
    if any(name in root for name in (*SIDES, "BlockData")):
        return read_sponge(root, progress)
    if "blocks" in root:
        return read_structure_block(root, progress)
    raise unknown_nbt(root)
