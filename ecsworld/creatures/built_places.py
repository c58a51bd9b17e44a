"""Tells the places that players have built from the wild, by the world's edits."""

import heapq
from collections.abc import Callable, Iterator

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.creatures.surroundings import SIDES, Surroundings
from ecsworld.maths import Cell
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import UNEDITED, ChunkColumn
from ecsworld.voxel.layout import HEIGHT, SIZE, Key, chunks_touching
from ecsworld.voxel.storage.state_edits import FIRST_STATE_EDIT
from ecsworld.voxel.storage.store import VoxelStore

BUILD_MARGIN = 5
"""Blocks from a wall or a roof within which nothing spawns."""
PEN_REACH = 40
"""Blocks. An animal that can walk this far from where it stands is free."""
_MOST_PEN_CELLS = 400
_LAND = frozenset({"grass", "snowy_grass", "dirt", "sand", "gravel", "snow", "stone"})
_SPREADING = frozenset({"grass", "snowy_grass"})


class BuiltPlaces:
    def __init__(self, store: VoxelStore, ids: BlockIds, surroundings: Surroundings) -> None:
        self._store, self._ids, self._surroundings = store, ids, surroundings

    def is_built_floor(self, x: int, y: int, z: int) -> bool:
        """Whether a block may be a floor or a roof that a player or the scene has laid."""
        key = x >> 4, z >> 4
        if (state := self._surroundings.state(x, y, z)) is None or state.type.name in _LAND:
            return False
        if key in self._store.landscape.overlay or not self._store.edits.ready(key):
            return True
        return (edits := self._store.edits.get(key)) is not None and edits.at(x, y, z) != UNEDITED

    def is_by_a_build(self, cell: Cell, is_ground: Callable[[BlockState], bool]) -> bool:
        """Whether solid blocks have been put around a cell or over it, other than those that count as ground."""
        x, y, z = cell
        low, high = (x - BUILD_MARGIN, y, z - BUILD_MARGIN), (x + BUILD_MARGIN, y + BUILD_MARGIN, z + BUILD_MARGIN)
        return any(
            state is None or (state.collision and not _grows(state) and not is_ground(state))
            for state in self._edits_in(low, high)
        )

    def is_penned(self, cell: Cell) -> bool | None:
        """Whether an animal cannot walk away, in a place that a player has changed. None if that cannot be told yet."""
        x, y, z = cell
        edits = self._edits_in((x - PEN_REACH, y - 3, z - PEN_REACH), (x + PEN_REACH, y + 3, z + PEN_REACH))
        if not any(it is None or it.type.shape == "empty" or (it.collision and not _grows(it)) for it in edits):
            return False
        # The furthest cell comes first, so in the open this walks straight out.
        seen, queue = {cell}, [(0, cell)]
        while queue and len(seen) < _MOST_PEN_CELLS:
            _, here = heapq.heappop(queue)
            if any(self._surroundings.state(here[0] + dx, y, here[2] + dz) is None for dx, dz in ((1, 1), (-1, -1))):
                return None
            for step in filter(None, (self._surroundings.step(here, side) for side in SIDES)):
                if (distance := max(abs(step[0] - x), abs(step[2] - z))) > PEN_REACH:
                    return False
                if step not in seen:
                    seen.add(step)
                    heapq.heappush(queue, (-distance, step))
        return True

    def _edits_in(self, low: Cell, high: Cell) -> Iterator[BlockState | None]:
        """The kinds of block that have been written in a box. None stands for edits that are still on the disk."""
        for key in chunks_touching(low, high):
            if not self._store.edits.ready(key):
                yield None
            elif (edits := self._store.edits.get(key)) is not None:
                yield from (self._ids.states[it] for it in _values_in(edits, key, low, high) if it < FIRST_STATE_EDIT)


def _grows(state: BlockState) -> bool:
    return state.type.tree or state.type.name in _SPREADING


def _values_in(column: ChunkColumn, key: Key, low: Cell, high: Cell) -> Iterator[int]:
    for section in range(max(low[1], 0) >> 4, (min(high[1], HEIGHT - 1) >> 4) + 1):
        if (page := column.table.item(section)) < 0:
            yield ~page
            continue
        corner = key[0] * SIZE, section * SIZE, key[1] * SIZE
        x, y, z = (slice(max(low[axis] - corner[axis], 0), high[axis] - corner[axis] + 1) for axis in range(3))
        cells = column.pages[page].reshape(SIZE, SIZE, SIZE)[y, z, x]
        yield from np.unique(cells[cells != UNEDITED]).tolist()
