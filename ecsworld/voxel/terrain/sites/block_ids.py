"""The ids of the built-in blocks, for threads that may not ask a world's BlockIds.

Every world defines air and then the built-in blocks before any other, so theirs are the same in all.
"""

import functools
from collections.abc import Mapping

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.block_types.definitions import AIR_TYPE, BlockType
from ecsworld.voxel.block_types.state_text import parse_state
from ecsworld.voxel.block_types.states import BlockState, nearest_state, states_of
from ecsworld.voxel.block_types.turning import turned
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.joining.tables import JoinTables


class BuiltInIds:
    def __init__(self) -> None:
        self.states: list[BlockState] = []
        self._types = {"air": AIR_TYPE} | built_in_blocks()
        self._first: dict[str, int] = {}
        for block in self._types.values():
            self._first[block.key] = len(self.states)
            self.states += states_of(block)
        self.joins = JoinTables(self.states, self._id_with)
        self.is_plant_or_air = np.array([state.type.shape in ("plant", "empty") for state in self.states])
        self.id = functools.cache(self._id)
        self.turned_id = functools.cache(self._turned_id)

    def turned(self, ids: Array, turns: int) -> Array:
        """Blocks that are indexed [y, z, x], turned clockwise from above."""
        table = np.empty(UNEDITED + 1, np.uint16)
        present = list(set(ids.ravel().tolist()))
        table[present] = [self.turned_id(number, turns) for number in present]
        return table.take(np.rot90(ids, -turns, (1, 2)))

    def _id(self, written: str) -> int:
        name, properties = parse_state(written)
        self._types[name].check(properties)
        return self._id_with(self._types[name], properties)

    def _turned_id(self, number: int, turns: int) -> int:
        if number == UNEDITED:
            return number
        return self._id_with(self.states[number].type, turned(self.states[number].properties, turns))

    def _id_with(self, block: BlockType, properties: Mapping[str, str]) -> int:
        return self._first[block.key] + nearest_state(block, properties)


@functools.cache
def built_in_ids() -> BuiltInIds:
    return BuiltInIds()
