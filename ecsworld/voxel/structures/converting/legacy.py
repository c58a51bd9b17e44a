"""Gives a legacy schematic's blocks their later names in Minecraft, including the blocks that we lack."""

from dataclasses import replace

import numpy as np

from ecsworld.voxel.block_types.shapes import SHAPES
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.structures.converting.blocks import blocks_of
from ecsworld.voxel.structures.formats.slices import slabs
from ecsworld.voxel.structures.names.importing import our_palette
from ecsworld.voxel.structures.names.legacy import modern_state
from ecsworld.voxel.structures.names.minecraft import to_minecraft
from ecsworld.voxel.structures.structure import EMPTY, ForeignBlock, Structure

_FROM_NEIGHBOURS = ("_stairs", "_fence", "_wall", "_pane", "iron_bars", "_door")
"""The endings of the names of blocks whose state a legacy file does not hold in full."""
_TALL_PLANT, _UPPER_HALF = "175", 8


def modernized(structure: Structure) -> Structure:
    """Its joins, and the halves of its doors, are those that an import works out."""
    ours, palette = blocks_of(structure), structure.palette
    is_plant = np.array([block.name == _TALL_PLANT for block in palette])
    is_top = is_plant & [int(dict(block.properties).get("data", 0)) >= _UPPER_HALF for block in palette]
    numbers, cells = {palette[EMPTY]: EMPTY}, np.empty_like(structure.cells)

    def number_of(own: int, is_upper: int, shown: int) -> int:
        block = _modern(palette[own], ours.shown_state(ours.palette[shown]), bool(is_upper)) if own else palette[EMPTY]
        return numbers.setdefault(block, len(numbers))

    for slab in slabs(cells):
        own = structure.cells[slab].astype(np.int64)
        # The top of a tall plant does not say which plant it is.
        is_upper = np.pad(is_top[own[:, 1:]] & (is_plant & ~is_top)[own[:, :-1]], ((0, 0), (1, 0), (0, 0)))
        keys = np.where(is_upper, np.roll(own, 1, axis=1) * 2 + 1, own * 2) << 16 | ours.cells[slab]
        kinds, places = np.unique(keys, return_inverse=True)
        found = [number_of(key >> 17, key >> 16 & 1, key & 0xFFFF) for key in kinds.tolist()]
        cells[slab] = np.array(found, np.uint16)[places].reshape(keys.shape)
    return Structure("sponge", cells, list(numbers))


def unnamed_ids(structure: Structure) -> dict[str, str]:
    """The substitutes that modernized makes: those for mods' ids."""
    unnamed = [block for block in structure.palette[1:] if modern_state(block) is None]
    return our_palette(replace(structure, palette=[structure.palette[EMPTY], *unnamed]))[1]


def _modern(block: ForeignBlock, ours: BlockState, is_upper: bool) -> ForeignBlock:
    our_name, our_properties = to_minecraft(ours)
    modern = modern_state(block)
    if modern is None:  # A mod's id has no name.
        return ForeignBlock(our_name, tuple(sorted(our_properties.items())))
    name, properties = modern
    if name.endswith(_FROM_NEIGHBOURS) and (SHAPES[ours.type.shape].joined or ours.other_cell):
        properties = properties | our_properties
    if is_upper:
        properties = properties | {"half": "upper"}
    return ForeignBlock(f"minecraft:{name}", tuple(sorted(properties.items())))
