"""Edits that only change the state of one of a scene's blocks, as when its door is opened or its fence loses an arm.

Such an edit counts only while the scene has that block there, so a house that is moved leaves no door behind.
"""

from collections.abc import Callable, Sequence

import numpy as np

from ecsworld.voxel.block_types.state_text import parse_state, state_text
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import UNEDITED, ChunkColumn

FIRST_STATE_EDIT = 64_000
"""In a column of edits, the numbers from here up stand for state edits. Block ids stay below it."""
_MARK, _SCENE = "@", "scene"
"""The property that marks one in a save. No block can have it."""


class StateEdits:
    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        """By the id of the state that it gives, in rising order."""

    def number(self, block: int) -> int:
        """What a column of edits holds for a change to that state. Once the numbers run out, it is a plain edit."""
        if block not in self._numbers and FIRST_STATE_EDIT + len(self._numbers) < UNEDITED:
            self._numbers[block] = FIRST_STATE_EDIT + len(self._numbers)
        return self._numbers.get(block, block)

    def resolved(self, edits: ChunkColumn, land: ChunkColumn, states: Sequence[BlockState]) -> ChunkColumn:
        """The edits with block ids alone, and without the state edits whose block has gone."""
        if not self._numbers or not ((values := edits.values()) >= FIRST_STATE_EDIT)[values != UNEDITED].any():
            return edits
        written, under, blocks = edits.dense(), land.dense().ravel(), list(self._numbers)
        cells = written.ravel()
        for place in np.flatnonzero((cells >= FIRST_STATE_EDIT) & (cells != UNEDITED)).tolist():
            block = blocks[cells.item(place) - FIRST_STATE_EDIT]
            cells[place] = block if states[block].type.key == states[under.item(place)].type.key else UNEDITED
        return ChunkColumn.from_dense(written)

    def saved_texts(self, saved_as: Sequence[str]) -> list[str]:
        """By each number that a column of edits may hold, given those of the block ids."""
        marked = (parse_state(saved_as[block]) for block in self._numbers)
        texts = [state_text(name, properties | {_MARK: _SCENE}) for name, properties in marked]
        return [*saved_as, *[""] * (FIRST_STATE_EDIT - len(saved_as)), *texts] if texts else list(saved_as)

    def from_saved(self, text: str, block_id: Callable[[str], int]) -> int:
        name, properties = parse_state(text)
        if properties.pop(_MARK, None) != _SCENE:
            return block_id(text)
        return self.number(block_id(state_text(name, properties)))
