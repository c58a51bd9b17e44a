"""The .nbt of Minecraft's structure block: a palette, and a list of cells that need not name them all."""

import struct
from typing import Any

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.structures.formats.limits import Allowance, checked_volume, damaged, no_blocks
from ecsworld.voxel.structures.formats.nbt import LIST, NbtCompound
from ecsworld.voxel.structures.formats.palettes import ForeignPalette, not_in_palette
from ecsworld.voxel.structures.formats.slices import part, slices
from ecsworld.voxel.structures.structure import EMPTY, Progress, Structure

MAX_BLOCKS_WITH_DATA = 100_000
# Where the bytes of x, y, z and state lie in a plain block.
_POS_FIRST = np.r_[11:23, 31:35]
_STATE_FIRST = np.r_[23:35, 8:12]


def read_structure_block(root: NbtCompound, progress: Progress) -> Structure:
    if "size" in root:
        checked_volume(root.vector("size"))
    rows, palette = _rows(root, part(progress, 0, 0.7)), ForeignPalette()
    numbering, corners = palette.numbering_of_tags(_states(root)), []
    for piece in slices(len(rows)):
        if (positions := rows[piece][numbering(rows[piece, 3]) != EMPTY, :3].T.astype(np.int64, order="C")).size:
            corners += [positions.min(axis=1), positions.max(axis=1)]
    if not corners:
        raise no_blocks()
    # Minecraft places a block that lies outside the stated size, so the box comes from the blocks.
    low = np.min(corners, axis=0)
    checked_volume(size := (np.max(corners, axis=0) - low + 1).tolist())
    cells = np.zeros(size, np.uint16)
    for piece in slices(len(rows), part(progress, 0.7, 1)):
        filled = (numbers := numbering(rows[piece, 3])) != EMPTY
        cells[tuple((rows[piece][filled, :3] - low).T)] = numbers[filled]
    return Structure("structure", cells, palette.blocks, root.optional_integer("DataVersion"))


def _states(root: NbtCompound) -> list[Any]:
    if "palette" in root or "palettes" not in root:
        return root.items("palette")
    # Minecraft picks one at random, as for the wood of a shipwreck.
    palettes = root.items("palettes")
    if not palettes or not isinstance(palettes[0], list):
        raise damaged("its tag 'palettes' is not a list of palettes")
    return list(palettes[0])


def _rows(root: NbtCompound, progress: Progress) -> Array:
    """x, y, z and state."""
    packed, with_data = bytearray(), Allowance("blocks with data of their own", MAX_BLOCKS_WITH_DATA)
    for entry, share in root.block_entries("blocks"):
        if isinstance(entry, NbtCompound):
            with_data.spend(1)
            if not 0 <= (state := entry.integer("state")) < 1 << 31:
                raise not_in_palette(state)
            packed += struct.pack(">4i", *entry.vector("pos"), state)
        else:
            packed += np.where(entry[:, :1] == LIST, entry.take(_POS_FIRST, 1), entry.take(_STATE_FIRST, 1)).tobytes()
        progress(share)
    return np.frombuffer(packed, ">i4").reshape(-1, 4)
