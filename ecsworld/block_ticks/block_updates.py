"""Block updates: queues the on_change of the blocks at and beside each write."""

import numpy as np

from ecsworld.block_ticks.ticks import EditCauses, TickQueue, merge_if_full
from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.blocks.ids import BlockIds
from ecsworld.maths import Array, Cell
from ecsworld.voxel.layout import HEIGHT, NORMALS, Key, chunks_touching
from ecsworld.voxel.storage.store import VoxelStore

MAX_SINGLE_UPDATES = 2048
"""Beyond this many, single writes are queued as boxes too, so that the queue stays small enough to save."""
_SELF_AND_SIDES = ((0, 0, 0), *NORMALS[:6])


class BlockUpdates:
    """Watches the store. A written box is only queued here; the system searches it later, within its budget."""

    def __init__(
        self,
        queue: TickQueue,
        store: VoxelStore,
        ids: BlockIds,
        behaviours: BlockBehaviours,
        chunks: ChunkMap,
        causes: EditCauses,
    ) -> None:
        self.causes = causes
        self.writes = 0
        self.held = False
        self._written_while_held: set[Key] = set()
        self.ready: dict[Key, None] = {}
        """An ordered set of the chunks that have boxes to search, and were loaded when last checked."""
        self._queue, self._store, self._ids, self._behaviours, self._chunks = queue, store, ids, behaviours, chunks
        self._has_on_change: tuple[tuple[int, int], Array] | None = None
        store.after_write.append(self._after_write)

    @property
    def has_on_change(self) -> Array:
        """For each id, whether its block has an on_change."""
        version = self._ids.version, self._behaviours.version
        if self._has_on_change is None or self._has_on_change[0] != version:
            has = self._behaviours.has
            self._has_on_change = version, np.array([has("on_change", state.type) for state in self._ids.states])
        return self._has_on_change[1]

    def hold(self, held: bool) -> None:
        """For an edit that is written in slices: no tick or update runs until it is whole."""
        self.held = held
        if not held:
            self._written_while_held.clear()

    def queue_box_in(self, key: Key, low: Cell, high: Cell) -> None:
        boxes = self._queue.written.setdefault(key, [])
        if self.held:
            # The slices of one edit are searched, and saved, as one box.
            if boxes and key in self._written_while_held:
                low, high = merge_if_full([boxes.pop()], low, high, 1)
            self._written_while_held.add(key)
        low, high = merge_if_full(boxes, low, high)
        boxes.append((low, high, max(low[1] - 1, 0) >> 4))
        if self._store.cause:
            self.causes.boxes[key] = self._store.cause
        if key in self._chunks.entities:
            self.ready[key] = None

    def close(self) -> None:
        self._store.after_write.remove(self._after_write)

    def _after_write(self, low: Cell, high: Cell) -> None:
        self.writes += 1
        x, y, z = low
        disturbed = self._queue.disturbed
        if low != high or (x >> 4, z >> 4) not in self._chunks.entities or len(disturbed) > MAX_SINGLE_UPDATES:
            for key in chunks_touching(low, high, 1):
                self.queue_box_in(key, low, high)
            return
        has_on_change, block = self.has_on_change.item, self._store.block
        for dx, dy, dz in _SELF_AND_SIDES:
            if has_on_change(block(x + dx, y + dy, z + dz)) and 0 <= y + dy < HEIGHT:
                disturbed[x + dx, y + dy, z + dz] = True
                self.causes.record_cell((x + dx, y + dy, z + dz))
