"""What each block counts as from afar."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR

UNSEEN, LIQUID, TREE, SOLID, ICE = range(5)
"""The kinds of block. Those from SOLID up can be ground."""
_BULKY_SHAPES = ("cube", "slab", "stairs", "wall", "pane", "door", "bed", "liquid")
_LEAST_VOLUME = 0.25
"""Of its cell, for a block with boxes of its own to be seen."""


class BlockLooks(NamedTuple):
    """By id. They have room for any id, and are never changed, so a worker may hold them."""

    ids: Array
    """One id for all the states of a block that have the same textures, so that they merge. Air if it is unseen."""
    kinds: Array


class BlockLookTable:
    """Keeps BlockLooks in step with the block states."""

    def __init__(self) -> None:
        self.looks = BlockLooks(np.zeros(UNEDITED + 1, np.uint16), np.zeros(UNEDITED + 1, np.uint8))
        self._states: list[BlockState] = []
        self._first: dict[tuple[str, frozenset[str]], int] = {}

    def update(self, states: Sequence[BlockState]) -> bool:
        """Returns whether an id that it had before now looks different."""
        old, known = self.looks, len(self._states)
        redefined = {number for number, state in enumerate(self._states) if state is not states[number]}
        self._first = {look: number for look, number in self._first.items() if number not in redefined}
        ids, kinds = self.looks = BlockLooks(old.ids.copy(), old.kinds.copy())
        for number in (*sorted(redefined), *range(known, len(states))):
            kinds[number] = kind = _kind_of(states[number])
            ids[number] = AIR if kind == UNSEEN else self._shared_id(states[number], number)
        self._states = list(states)
        return not (np.array_equal(ids[:known], old.ids[:known]) and np.array_equal(kinds[:known], old.kinds[:known]))

    def _shared_id(self, state: BlockState, number: int) -> int:
        if not state.properties:
            return number
        return self._first.setdefault((state.type.key, frozenset(face.texture for face in state.faces)), number)


def _kind_of(state: BlockState) -> int:
    block = state.type
    if block.shape == "boxes":
        volume = sum(math.prod(box[axis + 3] - box[axis] for axis in range(3)) for box in state.outline)
        if volume < _LEAST_VOLUME:
            return UNSEEN
    elif block.shape not in _BULKY_SHAPES:
        return UNSEEN
    if block.shape == "liquid" and block.draw == "blended":
        return LIQUID
    return TREE if block.tree else ICE if block.key == "ice" else SOLID
