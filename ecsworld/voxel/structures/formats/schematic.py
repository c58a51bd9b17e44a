"""MCEdit's .schematic, from before Minecraft 1.13, in which a block is a numeric id and four bits of data."""

from contextlib import suppress
from functools import partial

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.structures.formats.limits import FormatError, checked_volume, damaged
from ecsworld.voxel.structures.formats.nbt import BYTE_ARRAY, COMPOUND, STRING, NbtCompound
from ecsworld.voxel.structures.formats.palettes import AIR, ForeignPalette
from ecsworld.voxel.structures.formats.slices import slices
from ecsworld.voxel.structures.formats.sponge import SIDES
from ecsworld.voxel.structures.structure import ForeignBlock, Progress, Structure

_DATA_BITS = 4
_ID_BITS = 16


def read_schematic(root: NbtCompound, progress: Progress) -> Structure:
    width, height, length = size = [root.unsigned(name) for name in SIDES]
    volume = checked_volume(size)
    arrays = {name: root.array(name, BYTE_ARRAY) for name in ("Blocks", "Data", "Add") if name in root}
    for name, array in arrays.items():
        if len(array) != volume and (name == "Blocks" or array.size):
            raise damaged(f"its tag {name!r} has {len(array):,} entries, and its size needs {volume:,}")
    palette, cells = ForeignPalette(), np.empty(volume, np.uint16)
    is_classic = root.has("Materials", STRING) and root.text("Materials") == "Classic"
    numbering = palette.numbering(1 << _ID_BITS + _DATA_BITS, partial(_block, is_classic, _mod_names(root)))
    for piece in slices(volume, progress):
        keys = arrays["Blocks"][piece].astype(np.int32)
        if "AddBlocks" in root:
            keys |= _nibbles(root, piece) << 8
        elif len(arrays.get("Add", ())):
            keys |= arrays["Add"][piece].astype(np.int32) << 8
        keys <<= _DATA_BITS
        if len(arrays.get("Data", ())):
            keys |= arrays["Data"][piece] & 0xF
        cells[piece] = numbering(keys)
    return Structure("schematic", cells.reshape(height, length, width).transpose(2, 0, 1), palette.blocks)


def _nibbles(root: NbtCompound, piece: slice) -> Array:
    """The high bits of the ids, two to a byte. The array may end early."""
    pairs = root.array("AddBlocks", BYTE_ARRAY)[piece.start // 2 : (piece.stop + 1) // 2]
    # MCEdit and Schematica put the first of two in the high half, and WorldEdit in the low half.
    shifts = (0, 4) if "WEOriginX" in root or "WEOffsetX" in root else (4, 0)
    nibbles = np.zeros(piece.stop - piece.start + 2, np.int32)
    for odd, shift in enumerate(shifts):
        nibbles[odd : 2 * len(pairs) : 2] = pairs >> shift & 0xF
    return nibbles[piece.start % 2 :][: piece.stop - piece.start]


def _mod_names(root: NbtCompound) -> dict[str, str]:
    """By id. A mod's ids differ from world to world, so Schematica and MCEdit list their names."""
    names: dict[str, str] = {}
    with suppress(FormatError):  # The blocks can be read without them.
        if root.has("SchematicaMapping", COMPOUND):
            listed = root.compound("SchematicaMapping")
            names = {str(listed.integer(name)): name for name in listed.names()}
        elif root.has("BlockIDs", COMPOUND):
            listed = root.compound("BlockIDs")
            names = {number: listed.text(number) for number in listed.names()}
    return {number: name for number, name in names.items() if name.rpartition(":")[0] not in ("", "minecraft")}


def _block(is_classic: bool, mod_names: dict[str, str], key: int) -> ForeignBlock:
    number, data = map(str, divmod(key, 1 << _DATA_BITS))
    properties = {"data": data, "edition": "classic" * is_classic, "name": mod_names.get(number, "")}
    return AIR if number == "0" else ForeignBlock(number, tuple(pair for pair in properties.items() if pair[1]))
