"""A structure in our blocks: what is loaded from a file, or saved to one."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.block_types import textures
from ecsworld.voxel.block_types.built_in import built_in_state
from ecsworld.voxel.block_types.definitions import AIR_TYPE
from ecsworld.voxel.block_types.state_text import parse_state
from ecsworld.voxel.block_types.states import BlockState, nearest_state, placeholder_state, states_of
from ecsworld.voxel.structures.converting.joins import joined
from ecsworld.voxel.structures.formats.slices import slabs
from ecsworld.voxel.structures.names.importing import our_blocks, our_palette
from ecsworld.voxel.structures.structure import Structure


@dataclass(frozen=True, eq=False)
class StructureBlocks:
    cells: Array
    """uint16 indices into palette, indexed [x, y, z]."""
    palette: Sequence[str]
    substitutes: Mapping[str, str] = field(default_factory=dict)
    """The block used for each foreign one that we lack."""
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """By the name of each plugin's block in a file, the built-in one to use if that plugin is missing."""
    state_of: Callable[[str], BlockState | None] = built_in_state
    pixels: Callable[[str], Array] = textures.built_in

    def shown_state(self, text: str) -> BlockState:
        """A block that is unknown shows as its stand-in, or else as a placeholder."""
        if text == "air":
            return states_of(AIR_TYPE)[0]
        return self.state_of(text) or stand_in(text, self.stand_ins) or placeholder_state(*parse_state(text))

    def compacted(self) -> "StructureBlocks":
        """With "air" first in the palette, and every other entry there once, and used."""
        is_used, numbers = _counts(self.cells, len(self.palette)) > 0, {"air": 0}
        new = [
            numbers.setdefault(text, len(numbers)) if used else 0
            for text, used in zip(self.palette, is_used, strict=True)
        ]
        return replace(self, cells=np.array(new, np.uint16)[self.cells], palette=list(numbers))


def blocks_of(structure: Structure) -> StructureBlocks:
    cells, palette, substitutes = our_blocks(structure)
    blocks = StructureBlocks(cells, palette, substitutes and substitutes_of(structure), _stand_ins(structure))
    if structure.has_whole_states:
        return blocks.compacted()
    cells, states = joined(cells, [blocks.shown_state(text) for text in palette])
    return replace(blocks, cells=cells, palette=[*palette, *map(str, states[len(palette) :])]).compacted()


def substitutes_of(structure: Structure) -> dict[str, str]:
    """The commonest first."""
    totals = Counter[str]()
    for block, count in zip(structure.palette, _counts(structure.cells, len(structure.palette)).tolist(), strict=True):
        totals[block.name] += count
    ordered = sorted(structure.palette[1:], key=lambda block: -totals[block.name])
    return our_palette(replace(structure, palette=[structure.palette[0], *ordered]))[1]


def stand_in(text: str, stand_ins: Mapping[str, str]) -> BlockState | None:
    name, properties = parse_state(text)
    block = built_in_state(stand_ins[name]) if name in stand_ins else None
    return block and states_of(block.type)[nearest_state(block.type, properties)]


def _counts(cells: Array, kinds: int) -> Array:
    return sum((np.bincount(cells[slab].ravel(), minlength=kinds) for slab in slabs(cells)), np.zeros(kinds, np.int64))


def _stand_ins(structure: Structure) -> dict[str, str]:
    """Our own files name a Minecraft block beside each of a plugin's."""
    theirs = [block for block in structure.palette[1:] if block.ours and built_in_state(block.ours) is None]
    plain = replace(structure, palette=[structure.palette[0], *(block._replace(ours="") for block in theirs)])
    texts = our_palette(plain)[0][1:] if theirs else []
    return {parse_state(block.ours)[0]: parse_state(text)[0] for block, text in zip(theirs, texts, strict=True)}
