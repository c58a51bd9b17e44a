"""Names the files that are mistaken for structures."""

import re

from ecsworld.voxel.structures.formats.limits import FormatError
from ecsworld.voxel.structures.formats.nbt import COMPOUND, NbtCompound
from ecsworld.voxel.structures.structure import SUFFIXES

_READABLE = f"{', '.join(SUFFIXES[:-1])} and {SUFFIXES[-1]} files can be read."
_AS_VOX = "Export it as .vox."
_UNPACK = "Unpack it, and open the structure inside."
_BEDROCK = "little-endian NBT from Minecraft Bedrock Edition, such as a .mcstructure"
_FROM_JAVA = "Only Java Edition's files can be read: convert it to .schem."
_STARTS = (
    (rb"\Z", "empty", "Copy or download it again."),
    (rb"PK\x03\x04", "a zip archive", _UNPACK),
    (rb"Rar!|7z\xbc\xaf|\xfd7zXZ|BZh[1-9]|\x28\xb5\x2f\xfd|\x1f\x8b|.{257}ustar", "an archive", _UNPACK),
    # The first name's length has its low byte first. A level.dat has eight bytes before that.
    (rb"(.\0\0\0.{4})?\x0a\0\0[\x01-\x0c][^\0]\0[A-Za-z_]", _BEDROCK, _FROM_JAVA),
    (rb"\x0a\xe5\xbb\x36", "an Axiom blueprint", "Export it as .schem."),
    (rb"\d(,[^:]*)?:(return|local)|return \{", "a Luanti WorldEdit file", "Save it as .mts with //mtschemcreate."),
    (rb"GOX ", "a Goxel file", _AS_VOX),
    (rb"QBCL|QB 2|\x01\x01\0\0", "a Qubicle file", _AS_VOX),
    (rb"#binvox", "a binvox file", _AS_VOX),
    (rb"glTF", "a glTF model", "Use it as a prop's model, with a name that ends in .glb."),
    (rb"\x89PNG|\xff\xd8\xff", "a picture", _READABLE),
    (rb"version https://git-lfs", "a Git LFS pointer", "Fetch the file itself with git lfs pull."),
    (rb"(?i)\s*<(!doctype|html)", "a web page", "Download the file itself."),
    (rb"\s*\{\s*[\"\w]", "text, such as JSON or SNBT", _READABLE),
)


def refuse_relative(start: bytes) -> None:
    """Raises if a file that starts so is known to be something else."""
    for pattern, what, advice in _STARTS:
        if re.match(pattern, start, re.DOTALL):
            raise FormatError(f"It is {what}. {advice}")


def unknown_file() -> FormatError:
    return FormatError(f"It is not a structure file, or its start is damaged. {_READABLE}")


def unknown_nbt(root: NbtCompound) -> FormatError:
    if root.has("Data", COMPOUND) or any(name in root for name in ("Level", "sections", "Inventory")):
        return FormatError("It is part of a Minecraft world. Save the build with a structure block or WorldEdit.")
    return FormatError(f"It is NBT, but not a structure. {_READABLE}")
