"""Luanti's schematics, .mts, versions 1 to 4. Every node is taken, whatever its chance of being placed."""

import numpy as np

from ecsworld.voxel.structures.formats.cursor import ByteCursor
from ecsworld.voxel.structures.formats.inflating import inflated
from ecsworld.voxel.structures.formats.limits import (
    MAX_STATE_LENGTH,
    FormatError,
    checked_volume,
    damaged,
    no_blocks,
    too_many,
)
from ecsworld.voxel.structures.formats.palettes import AIR, ForeignPalette, not_in_palette
from ecsworld.voxel.structures.formats.slices import part, slices
from ecsworld.voxel.structures.structure import ForeignBlock, Progress, Structure

MAGIC = b"MTSM"
_NEWEST = 4
_FIRST_WITH_LAYER_CHANCES = 3
_NODE_BYTES = 4
"""All the ids of two bytes come first, then all the chances, and then every param2."""


def read_mts(data: bytes, progress: Progress) -> Structure:
    file = ByteCursor(data)
    _, version, width, height, length = file.unpack(">4s4H")
    if not 1 <= version <= _NEWEST:
        raise FormatError(f"It is a Luanti schematic of version {version}, and only 1 to {_NEWEST} can be read.")
    if not (volume := checked_volume((width, height, length))):
        raise no_blocks()
    if version >= _FIRST_WITH_LAYER_CHANCES:
        file.take(height)
    names = [_name(file) for _ in range(*file.unpack(">H"))]
    nodes = inflated(file.take(file.left), _NODE_BYTES * volume, part(progress, 0, 0.5))
    if len(nodes) < _NODE_BYTES * volume:
        raise damaged("it has fewer nodes than its size needs")
    ids, param2 = np.frombuffer(nodes, ">u2", volume), np.frombuffer(nodes, np.uint8)[-volume:]

    def block(key: int) -> ForeignBlock:
        name = names[key >> 8]
        return AIR if name in ("air", "ignore") else ForeignBlock(name, (("param2", str(key & 0xFF)),))

    palette, cells = ForeignPalette(), np.empty(volume, np.uint16)
    numbering = palette.numbering(len(names) << 8, block)
    for piece in slices(volume, part(progress, 0.5, 1)):
        keys = ids[piece].astype(np.int32)
        if keys.max() >= len(names):
            raise not_in_palette(int(keys.max()))
        cells[piece] = numbering(keys << 8 | param2[piece])
    return Structure("mts", cells.reshape(length, height, width).transpose(2, 1, 0), palette.blocks)


def _name(file: ByteCursor) -> str:
    name = file.take(*file.unpack(">H"))
    if len(name) > MAX_STATE_LENGTH:
        raise too_many("characters in one node's name", MAX_STATE_LENGTH)
    return str(name, "utf-8", "replace")
