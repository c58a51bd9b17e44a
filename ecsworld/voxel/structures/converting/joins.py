"""Joins fences, walls, panes and stairs in a box that is in no world."""

from collections.abc import Mapping, Sequence

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.block_types.definitions import AIR_TYPE, BlockType
from ecsworld.voxel.block_types.shapes import SHAPES
from ecsworld.voxel.block_types.states import BlockState, nearest_state, states_of
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.joining.rules import follow_up
from ecsworld.voxel.joining.tables import JoinTables

_CELLS_AT_ONCE = 2_000_000


def joined(cells: Array, states: Sequence[BlockState]) -> tuple[Array, list[BlockState]]:
    """The cells with the arms and corners that a paste would give them, and their states. Given joins are kept.

    The states that were given keep their numbers, so some may now be unused.
    """
    kinds = dict.fromkeys(state.type for state in states if SHAPES[state.type.shape].joined)
    if not kinds:
        return cells, list(states)
    every = list(states)
    every += [state for kind in (AIR_TYPE, *kinds) for state in states_of(kind)]
    air = len(states)
    numbers = {(state.type, *state.properties.values()): number for number, state in reversed(list(enumerate(every)))}

    def id_of(kind: BlockType, properties: Mapping[str, str]) -> int:
        return numbers[kind, *states_of(kind)[nearest_state(kind, properties)].properties.values()]

    tables, padded, result = JoinTables(every, id_of), np.pad(cells, 1, constant_values=air), cells.copy()
    step = max(_CELLS_AT_ONCE // padded[0].size, 1)
    for x in range(0, len(cells), step):
        write = np.ascontiguousarray(padded[x : x + step + 2])
        patch = follow_up(write, write, tables, exact=False, is_pasted=False)[1:-1, 1:-1, 1:-1]
        np.copyto(result[x : x + step], patch, where=patch != UNEDITED)
    return result, every
