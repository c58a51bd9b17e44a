"""Queues plants, torches and the like for removal when a write removes their support. One put in mid-air stays."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecsworld.block_ticks.ticks import EditCauses, TickQueue, merge_if_full
from ecsworld.blocks.ids import BlockIds
from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.cells import plus
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR, NORMALS, SIZE, Key, chunks_touching
from ecsworld.voxel.storage.store import VoxelStore

MAX_GENERATED_CHUNKS = 36
"""Unloaded chunks to generate at once, to see which supports a box removes. A wider box is checked as they load."""


def _can_support(support: BlockState, block: BlockState) -> bool:
    """A plant may stand on its own kind."""
    return support.solid or support.type is block.type


class _SupportTables(NamedTuple):
    """By block id."""

    version: int
    offsets: Array
    """To its support, or zeros."""
    needs_support: Array
    holds: Array
    """Whether writing it leaves what rests on the cell in place: it is solid, or UNEDITED."""


class SupportChecker:
    def __init__(self, queue: TickQueue, store: VoxelStore, ids: BlockIds, causes: EditCauses) -> None:
        self._queue, self._store, self._ids, self._causes = queue, store, ids, causes
        self._made: _SupportTables | None = None
        store.before_write.append(self._before_write)

    def close(self) -> None:
        self._store.before_write.remove(self._before_write)

    def is_unsupported(self, cell: Cell) -> bool:
        block = self._store.state(cell)
        if block.support is None or not block.type.breakable:
            return False
        x, y, z = block.support
        return not _can_support(self._store.state((cell[0] + x, cell[1] + y, cell[2] + z)), block)

    def floating_on(self, low: Cell, high: Cell) -> list[Cell]:
        """The blocks that would rest on a box, if it held them."""
        if low == high:
            state, sides = self._store.state, [(plus(low, way, -1), way) for way in NORMALS[:6]]
            return [cell for cell, way in sides if state(cell).support == way and self.is_unsupported(cell)]
        (first, last), tables = _around(low, high), self._tables()
        ids = self._store.read(first, last)
        places = tables.needs_support.take(ids).nonzero()
        cells = np.stack(places, axis=1)
        supports = cells + tables.offsets[ids[places]]
        inside = ((supports + first >= low) & (supports + first <= high)).all(axis=1)
        floating = cells[inside][~tables.holds[ids[*supports[inside].T]]] + first
        return [(x, y, z) for x, y, z in floating.tolist()]

    def check_loaded(self) -> None:
        """Checks the boxes of chunks that have loaded. The old blocks are unknown, so a plant on a liquid stays."""
        state = self._store.state
        for key in sorted(self._queue.unchecked.keys() & self._store.loaded.keys()):
            for low, high in self._queue.unchecked.pop(key):
                for cell, support, *_ in self._losing_support(_around(low, high, key), low, high, None):
                    if state(support).type.shape != "liquid" or not state(cell).type.is_dry_space:
                        self._queue.loose[cell] = True

    def _before_write(self, low: Cell, high: Cell, blocks: int | Array) -> None:
        holds = self._tables().holds
        if holds.take(blocks).all() if isinstance(blocks, np.ndarray) else holds.item(blocks):
            return
        old = self._store.loaded_block(*low) if low == high else None
        if old is not None:
            if old != AIR:
                self._check_neighbours(low, int(blocks.item() if isinstance(blocks, np.ndarray) else blocks))
            return
        keys = list(chunks_touching(low, high, 1))
        if low != high and len(keys) <= MAX_GENERATED_CHUNKS:
            self._check_box(_around(low, high), low, high, blocks)
            return
        generate = low != high and sum(key not in self._store.loaded for key in keys) <= MAX_GENERATED_CHUNKS
        for key in keys:
            if generate or key in self._store.loaded:
                self._check_box(_around(low, high, key), low, high, blocks)
            else:
                boxes = self._queue.unchecked.setdefault(key, [])
                boxes.append(merge_if_full(boxes, low, high))

    def _check_box(self, searched: tuple[Cell, Cell], low: Cell, high: Cell, blocks: int | Array) -> None:
        loose, states = self._queue.loose, self._ids.states
        for cell, _, block, old, new in self._losing_support(searched, low, high, blocks):
            if _loosens(states[block], states[old], states[new], new):
                loose[cell] = True
                self._causes.record_cell(cell)

    def _check_neighbours(self, support: Cell, new: int) -> None:
        x, y, z = support
        for dx, dy, dz in NORMALS[:6]:
            if self._store.state(cell := (x + dx, y + dy, z + dz)).support == (-dx, -dy, -dz):
                self._queue_if_unsupported(cell, support, new)

    def _queue_if_unsupported(self, cell: Cell, support: Cell, new: int) -> None:
        if _loosens(self._store.state(cell), self._store.state(support), self._ids.states[new], new):
            self._queue.loose[cell] = True
            self._causes.record_cell(cell)

    def _losing_support(
        self, searched: tuple[Cell, Cell], low: Cell, high: Cell, blocks: int | Array | None
    ) -> Iterator[tuple[Cell, Cell, int, int, int]]:
        """Each searched block whose support a write changes, with the support, and the block, old and new ids.

        It skips what the write itself replaces. With no blocks, it gives all that rest on the box.
        """
        tables, ids = self._tables(), self._store.read(*searched)
        places = tables.needs_support.take(ids).nonzero()
        if not len(found := ids[places]):
            return iter(())
        cells = np.stack(places, axis=1) + searched[0]
        supports = cells + tables.offsets[found]
        new = _ids_written(supports, low, high, AIR if blocks is None else blocks)
        wanted = ~tables.holds[new]
        if blocks is not None:
            own = _ids_written(cells, low, high, blocks)
            wanted &= (own == UNEDITED) | (own == found)
        resting, under = (list(map(tuple, each[wanted].tolist())) for each in (cells, supports))
        old = itertools.starmap(self._store.block, under)
        return zip(resting, under, found[wanted].tolist(), old, new[wanted].tolist(), strict=True)

    def _tables(self) -> _SupportTables:
        if self._made is None or self._made.version != self._ids.version:
            states, holds = self._ids.states, np.ones(UNEDITED + 1, bool)
            offsets = np.array([state.support or (0, 0, 0) for state in states])
            holds[: len(states)] = [state.solid for state in states]
            self._made = _SupportTables(self._ids.version, offsets, np.count_nonzero(offsets, axis=1) > 0, holds)
        return self._made


def _loosens(block: BlockState, before: BlockState, after: BlockState, new: int) -> bool:
    # Such as a lily pad, when its water drains.
    emptied = new == AIR and before is not after
    return emptied or (_can_support(before, block) and not _can_support(after, block))


def _around(low: Cell, high: Cell, key: Key | None = None) -> tuple[Cell, Cell]:
    """A box and the cells beside it, or the part of those that is in one chunk."""
    (x0, y0, z0), (x1, y1, z1) = (at - 1 for at in low), (at + 1 for at in high)
    if key is not None:
        x0, x1 = max(x0, key[0] * SIZE), min(x1, key[0] * SIZE + SIZE - 1)
        z0, z1 = max(z0, key[1] * SIZE), min(z1, key[1] * SIZE + SIZE - 1)
    return (x0, y0, z0), (max(x0, x1), y1, max(z0, z1))


def _ids_written(cells: Array, low: Cell, high: Cell, blocks: int | Array) -> Array:
    """What a write puts in each of these cells, or UNEDITED."""
    inside, ids = ((cells >= low) & (cells <= high)).all(axis=1), np.full(len(cells), UNEDITED)
    ids[inside] = blocks[*(cells[inside] - low).T] if isinstance(blocks, np.ndarray) else blocks
    return ids
