"""What blocks are waiting for: a tick that is due, or word that something beside them has changed."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.blocks.ids import BlockIds
from ecsworld.core.time import STEP
from ecsworld.maths import Array, Cell, Point, to_cell, to_number
from ecsworld.voxel.layout import HEIGHT, NORMALS, Key
from ecsworld.voxel.storage.store import VoxelStore

Written: TypeAlias = tuple[Cell, Cell, int]
"""A box's corners, and the next of a chunk's sub-chunks to search for the blocks that it disturbed."""

MOST_BOXES = 32
"""A chunk with more than this waiting keeps only the box around them all."""
MOST_DISTURBED = 2048
"""Beyond this many, single writes are kept as boxes too, so that the queue stays small enough to save."""
_AROUND = ((0, 0, 0), *NORMALS[:6])


@dataclass(slots=True)
class TickQueue:
    """Saved with the world."""

    step: int = 0
    """It counts only while a tick is on its way, so that a queue at rest, however long, is not saved again."""
    scheduled: dict[Cell, tuple[int, str]] = field(default_factory=dict)
    """Each cell's tick: its step, and the block that it is for."""
    due: dict[str, list[tuple[int, Cell]]] = field(default_factory=dict)
    """A heap for each kind of block, and they take turns. An entry that disagrees with scheduled is void."""
    parked: dict[Key, list[Cell]] = field(default_factory=dict)
    """Ticks that came due in a chunk that is not loaded."""
    orphaned: dict[str, list[Cell]] = field(default_factory=dict)
    """Ticks that came due while their block's plugin was away."""
    disturbed: dict[Cell, bool] = field(default_factory=dict)
    """An ordered set of the blocks to be told of single writes."""
    written: dict[Key, list[Written]] = field(default_factory=dict)
    found: list[Cell] = field(default_factory=list)
    """Blocks to be told of a box, last first."""
    loose: dict[Cell, bool] = field(default_factory=dict)
    """An ordered set of the blocks whose support has been written away."""
    unchecked: dict[Key, list[tuple[Cell, Cell]]] = field(default_factory=dict)
    """Boxes that may have done that, in chunks that were not loaded."""

    def push(self, cell: Cell, step: int, name: str) -> None:
        self.scheduled[cell] = step, name
        heapq.heappush(self.due.setdefault(name, []), (step, cell))

    def pop_due(self) -> tuple[int, Cell] | None:
        for name, heap in self.due.items():
            if heap and heap[0][0] <= self.step:
                entry = heapq.heappop(self.due.pop(name))
                if heap:
                    self.due[name] = heap
                return entry
        return None


def box_around(boxes: Iterable[tuple[Cell, Cell]]) -> tuple[Cell, Cell]:
    x, y, z = zip(*(corner for box in boxes for corner in box), strict=True)
    return (min(x), min(y), min(z)), (max(x), max(y), max(z))


class EditCauses:
    """Which of the player's edits each waiting thing follows from, so that undo can take its writes back too.

    Of two, the later counts, since it is undone first.
    """

    def __init__(self, store: VoxelStore) -> None:
        self._store = store
        self.cells: dict[Cell, int] = {}
        """Of those that are disturbed or loose."""
        self.ticks: dict[Cell, int] = {}
        self.boxes: dict[Key, int] = {}
        self.found = 0

    def note_cell(self, cell: Cell) -> None:
        if self._store.cause:
            self.cells[cell] = max(self._store.cause, self.cells.get(cell, 0))


class BlockTicks:
    """Has blocks act later."""

    def __init__(self, queue: TickQueue, store: VoxelStore, ids: BlockIds, causes: EditCauses) -> None:
        self._queue = queue
        self._causes = causes
        self._store = store
        self._ids = ids

    def schedule(self, position: Point, seconds: float = 0.0) -> None:
        """Runs the on_tick of the block that is there now, after so much game time, if it is still there.

        A block has one tick at a time: of two, the sooner is kept.
        """
        cell, queue = to_cell(position), self._queue
        step = queue.step + max(round(to_number(seconds, "A tick's delay", 0, 1e9) / STEP), 1)
        name = self._name_at(cell)
        earlier = queue.scheduled.get(cell)
        if 0 <= cell[1] < HEIGHT and (earlier is None or earlier[1] != name or step < earlier[0]):
            queue.push(cell, step, name)
            self._causes.ticks[cell] = self._store.cause
        elif earlier is not None and self._store.cause and self._causes.ticks.get(cell):
            self._causes.ticks[cell] = max(self._store.cause, self._causes.ticks[cell])

    def remaining(self, position: Point) -> float | None:
        """Seconds until the block's tick is due. None if it has none."""
        cell = to_cell(position)
        step, name = self._queue.scheduled.get(cell, (0, None))
        return max(step - self._queue.step, 0) * STEP if name and name == self._name_at(cell) else None

    def cancel(self, position: Point) -> None:
        self._queue.scheduled.pop(cell := to_cell(position), None)
        self._causes.ticks.pop(cell, None)

    def _name_at(self, cell: Cell) -> str:
        return self._ids.states[self._store.block(*cell)].type.name


class BlockUpdates:
    """Notes each write for the blocks that have an on_change. A box is only noted here, and searched later."""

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
        self.ready: dict[Key, None] = {}
        """Chunks that have boxes to search, and were loaded when last seen."""
        self._queue, self._store, self._ids, self._behaviours, self._chunks = queue, store, ids, behaviours, chunks
        self._listening: tuple[tuple[int, int], Array] | None = None
        store.watchers.append(self._note)

    @property
    def listening(self) -> Array:
        """For each id, whether its block has an on_change."""
        version = self._ids.version, self._behaviours.version
        if self._listening is None or self._listening[0] != version:
            names = self._behaviours.by_name["on_change"]
            self._listening = version, np.array([state.type.name in names for state in self._ids.states])
        return self._listening[1]

    def note_box(self, low: Cell, high: Cell) -> None:
        for x in range(low[0] - 1 >> 4, (high[0] + 1 >> 4) + 1):
            for z in range(low[2] - 1 >> 4, (high[2] + 1 >> 4) + 1):
                self.note_in((x, z), low, high)

    def note_in(self, key: Key, low: Cell, high: Cell) -> None:
        boxes = self._queue.written.setdefault(key, [])
        if len(boxes) >= MOST_BOXES:
            low, high = box_around([(low, high), *(box[:2] for box in boxes)])
            boxes.clear()
        boxes.append((low, high, max(low[1] - 1, 0) >> 4))
        if self._store.cause:
            self.causes.boxes[key] = self._store.cause
        if key in self._chunks.entities:
            self.ready[key] = None

    def close(self) -> None:
        self._store.watchers.remove(self._note)

    def _note(self, low: Cell, high: Cell) -> None:
        self.writes += 1
        x, y, z = low
        disturbed = self._queue.disturbed
        if low != high or (x >> 4, z >> 4) not in self._chunks.entities or len(disturbed) > MOST_DISTURBED:
            self.note_box(low, high)
            return
        listens, block = self.listening.item, self._store.block
        for dx, dy, dz in _AROUND:
            if listens(block(x + dx, y + dy, z + dz)) and 0 <= y + dy < HEIGHT:
                disturbed[x + dx, y + dy, z + dz] = True
                self.causes.note_cell((x + dx, y + dy, z + dz))
