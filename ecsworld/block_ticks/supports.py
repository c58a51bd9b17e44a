"""Queues plants, torches and the like for removal when a write removes their support. One put in mid-air stays."""

from collections.abc import Iterator

import numpy as np

from ecsworld.block_ticks.ticks import EditCauses, TickQueue, merge_if_full
from ecsworld.blocks.ids import BlockIds
from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR, NORMALS, SIZE, Key, chunks_touching
from ecsworld.voxel.storage.store import VoxelStore

MAX_GENERATED_CHUNKS = 36
"""Unloaded chunks to generate at once, to see which supports a box removes. A wider box is checked as they load."""


def _can_support(support: BlockState, block: BlockState) -> bool:
    """A plant may stand on its own kind."""
    return support.solid or support.type is block.type


class SupportChecker:
    def __init__(self, queue: TickQueue, store: VoxelStore, ids: BlockIds, causes: EditCauses) -> None:
        self._queue, self._store, self._ids, self._causes = queue, store, ids, causes
        self._offsets: tuple[int, Array] | None = None
        store.before_write.append(self._before_write)

    def close(self) -> None:
        self._store.before_write.remove(self._before_write)

    def is_unsupported(self, cell: Cell) -> bool:
        block = self._store.state(cell)
        if block.support is None or not block.type.breakable:
            return False
        x, y, z = block.support
        return not _can_support(self._store.state((cell[0] + x, cell[1] + y, cell[2] + z)), block)

    def check_loaded(self) -> None:
        """Checks the boxes of chunks that have loaded. The old blocks are unknown, so a plant on a liquid stays."""
        state = self._store.state
        for key in sorted(self._queue.unchecked.keys() & self._store.loaded.keys()):
            for low, high in self._queue.unchecked.pop(key):
                for cell, support in self._resting_on(key, low, high, None):
                    if state(support).type.shape != "liquid" or state(cell).type.shape != "plant":
                        self._queue.loose[cell] = True

    def _before_write(self, low: Cell, high: Cell, blocks: int | Array) -> None:
        if not isinstance(blocks, np.ndarray) and self._ids.states[blocks].solid:
            return
        old = self._store.loaded_block(*low) if low == high else None
        if old is not None:
            if old != AIR:
                self._check_neighbours(low, int(blocks.item() if isinstance(blocks, np.ndarray) else blocks))
            return
        keys = list(chunks_touching(low, high, 1))
        generate = low != high and sum(key not in self._store.loaded for key in keys) <= MAX_GENERATED_CHUNKS
        for key in keys:
            if not generate and key not in self._store.loaded:
                boxes = self._queue.unchecked.setdefault(key, [])
                boxes.append(merge_if_full(boxes, low, high))
                continue
            for cell, support in self._resting_on(key, low, high, blocks):
                place = tuple(at - first for at, first in zip(support, low, strict=True))
                new = blocks[place] if isinstance(blocks, np.ndarray) else blocks
                self._queue_if_unsupported(cell, support, int(new))

    def _check_neighbours(self, support: Cell, new: int) -> None:
        x, y, z = support
        for dx, dy, dz in NORMALS[:6]:
            if self._store.state(cell := (x + dx, y + dy, z + dz)).support == (-dx, -dy, -dz):
                self._queue_if_unsupported(cell, support, new)

    def _queue_if_unsupported(self, cell: Cell, support: Cell, new: int) -> None:
        block, before, after = self._store.state(cell), self._store.state(support), self._ids.states[new]
        # Such as a lily pad, when its water drains.
        emptied = new == AIR and before is not after
        if emptied or (_can_support(before, block) and not _can_support(after, block)):
            self._queue.loose[cell] = True
            self._causes.record_cell(cell)

    def _resting_on(self, key: Key, low: Cell, high: Cell, blocks: int | Array | None) -> Iterator[tuple[Cell, Cell]]:
        """(block, support) for each support in the box. With blocks, it skips what the write itself replaces."""
        corner = max(low[0] - 1, key[0] * SIZE), max(low[1] - 1, 0), max(low[2] - 1, key[1] * SIZE)
        (x, y, z), offsets = np.subtract(corner, (key[0] * SIZE, 0, key[1] * SIZE)), self._support_offsets()
        width, height, depth = np.subtract(high, corner) + 2
        ids = self._store.column(key).dense()[y : y + height, z : z + depth, x : x + width].transpose(2, 0, 1)
        places = np.count_nonzero(offsets, axis=1).astype(bool)[ids].nonzero()
        if not len(found := ids[places]):
            return iter(())
        cells = np.stack(places, axis=1) + corner
        supports = cells + offsets[found]
        wanted = _ids_written(supports, low, high, AIR if blocks is None else blocks) != UNEDITED
        if blocks is not None:
            own = _ids_written(cells, low, high, blocks)
            wanted &= (own == UNEDITED) | (own == found)
        return zip(map(tuple, cells[wanted].tolist()), map(tuple, supports[wanted].tolist()), strict=True)

    def _support_offsets(self) -> Array:
        """By block id, the offset to its support, or zeros."""
        if self._offsets is None or self._offsets[0] != self._ids.version:
            self._offsets = self._ids.version, np.array([state.support or (0, 0, 0) for state in self._ids.states])
        return self._offsets[1]


def _ids_written(cells: Array, low: Cell, high: Cell, blocks: int | Array) -> Array:
    """What a write puts in each of these cells, or UNEDITED."""
    inside, ids = ((cells >= low) & (cells <= high)).all(axis=1), np.full(len(cells), UNEDITED)
    ids[inside] = blocks[*(cells[inside] - low).T] if isinstance(blocks, np.ndarray) else blocks
    return ids
