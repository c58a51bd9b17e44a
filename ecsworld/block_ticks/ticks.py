"""Scheduled block ticks, and the queue of all pending block work."""

import heapq
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ecsworld.block_ticks.rows import pack_rows, unpack_rows
from ecsworld.core.time import STEP
from ecsworld.maths import Cell, Point, to_cell, to_number
from ecsworld.voxel.layout import HEIGHT, Key
from ecsworld.voxel.storage.store import VoxelStore

WrittenBox: TypeAlias = tuple[Cell, Cell, int]
"""A written box's corners, and the next sub-chunk to search for blocks that need an update."""

MAX_BOXES = 32
"""For each chunk. More are merged into their bounding box."""
MAX_UNPACKED = 256


@dataclass(slots=True)
class TickQueue:
    """All pending block work. It is saved with the world, so its name and its fields' names are save format."""

    step: int = 0
    """It advances only while a tick is pending, so that an idle queue does not change and is not saved again."""
    scheduled: dict[Cell, tuple[int, str]] = field(default_factory=dict)
    """Each cell's tick: its step, and the block that it is for."""
    due: dict[str, list[tuple[int, Cell]]] = field(default_factory=dict)
    """A heap for each block type, served in turn. An entry that disagrees with scheduled is stale."""
    parked: dict[Key, list[Cell]] = field(default_factory=dict)
    """Ticks that came due in a chunk that is not loaded."""
    orphaned: dict[str, list[Cell]] = field(default_factory=dict)
    """Ticks that came due while their block's plugin was not loaded."""
    disturbed: dict[Cell, bool] = field(default_factory=dict)
    """An ordered set of the blocks whose on_change is due after a single write."""
    written: dict[Key, list[WrittenBox]] = field(default_factory=dict)
    """Written boxes that have yet to be searched for blocks with an on_change."""
    found: list[Cell] = field(default_factory=list)
    """The blocks that the last search found, as a stack."""
    loose: dict[Cell, bool] = field(default_factory=dict)
    """An ordered set of the blocks whose support has been removed."""
    unchecked: dict[Key, list[tuple[Cell, Cell]]] = field(default_factory=dict)
    """Written boxes that may have removed supports, in chunks that were not loaded."""
    shelved_boxes: bytes = b""
    shelved_loose: bytes = b""
    """What a very large edit left in written and loose, packed so that saving it is quick. See shelving.py."""
    packed: dict[str, bytes] = field(default_factory=dict)
    """A flood's scheduled, due, disturbed and found, from a save until unpack is next called."""

    def pack(self) -> None:
        """A save encodes the queues item by item, which for thousands of ticks would stall a frame."""
        if len(self.scheduled) + len(self.disturbed) + len(self.found) <= MAX_UNPACKED:
            return
        self.unpack()
        by_name: dict[str, list[tuple[int, ...]]] = {}
        for cell, (step, name) in self.scheduled.items():
            by_name.setdefault(name, []).append((step, *cell))
        self.packed = {"disturbed": pack_rows(self.disturbed), "found": pack_rows(self.found)}
        self.packed |= {f"scheduled {name}": pack_rows(rows) for name, rows in by_name.items()}
        self.packed |= {f"due {name}": pack_rows((at, *cell) for at, cell in heap) for name, heap in self.due.items()}
        for each in (self.scheduled, self.due, self.disturbed, self.found):
            each.clear()

    def unpack(self) -> None:
        """Call it before reading those queues."""
        packed, self.packed = self.packed, {}
        for title, data in packed.items():
            queue, _, name = title.partition(" ")
            rows = unpack_rows(data, 4 if name else 3).tolist()
            if queue == "scheduled":
                self.scheduled |= {(x, y, z): (step, name) for step, x, y, z in rows}
            elif queue == "due":
                self.due[name] = [(step, (x, y, z)) for step, x, y, z in rows]
            elif queue == "found":
                self.found += [(x, y, z) for x, y, z in rows]
            elif queue == "disturbed":
                self.disturbed = dict.fromkeys(((x, y, z) for x, y, z in rows), True) | self.disturbed

    def push(self, cell: Cell, step: int, name: str) -> None:
        self.unpack()
        self.scheduled[cell] = step, name
        heapq.heappush(self.due.setdefault(name, []), (step, cell))

    def pending_in(self, low: Cell, high: Cell) -> dict[Cell, tuple[str, float]]:
        """The ticks in a box: each one's block, and the seconds that are left."""
        self.unpack()
        (x0, y0, z0), (x1, y1, z1), scheduled = low, high, self.scheduled
        if low == high:
            cells = [low] * (low in scheduled)
        else:
            cells = [(x, y, z) for x, y, z in scheduled if x0 <= x <= x1 and z0 <= z <= z1 and y0 <= y <= y1]
        return {cell: (scheduled[cell][1], max(scheduled[cell][0] - self.step, 0) * STEP) for cell in cells}

    def pop_due(self) -> tuple[int, Cell] | None:
        for name, heap in self.due.items():
            if heap and heap[0][0] <= self.step:
                entry = heapq.heappop(self.due.pop(name))
                if heap:
                    self.due[name] = heap
                return entry
        return None


def merge_if_full(boxes: list[Any], low: Cell, high: Cell, most: int = MAX_BOXES) -> tuple[Cell, Cell]:
    """The corners to append to a chunk's list of boxes. A full list is emptied, and the corners enclose all of it."""
    if len(boxes) < most:
        return low, high
    x, y, z = zip(low, high, *(corner for box in boxes for corner in box[:2]), strict=True)
    boxes.clear()
    return (min(x), min(y), min(z)), (max(x), max(y), max(z))


class EditCauses:
    """The undo step that each piece of queued work follows from, so that undo reverts its writes too.

    Of two steps the later one counts, since it is undone first.
    """

    def __init__(self, store: VoxelStore) -> None:
        self._store = store
        self.cells: dict[Cell, int] = {}
        """For the cells of TickQueue.disturbed and TickQueue.loose."""
        self.ticks: dict[Cell, int] = {}
        self.boxes: dict[Key, int] = {}
        self.shelved_boxes: dict[Key, int] = {}
        self.found = 0

    def record_cell(self, cell: Cell) -> None:
        if self._store.cause:
            self.cells[cell] = max(self._store.cause, self.cells.get(cell, 0))


class BlockTicks:
    """Schedules the on_tick of blocks."""

    def __init__(self, queue: TickQueue, store: VoxelStore, causes: EditCauses) -> None:
        self._queue = queue
        self._causes = causes
        self._store = store

    def schedule(self, position: Point, seconds: float = 0.0) -> None:
        """Runs the on_tick of the block that is there now, after so much game time, if it is still there.

        A block has one tick at a time: of two, the sooner is kept.
        """
        cell, queue = to_cell(position), self._queue
        step = queue.step + max(round(to_number(seconds, "A tick's delay", 0, 1e9) / STEP), 1)
        name = self._store.state(cell).type.key
        queue.unpack()
        earlier = queue.scheduled.get(cell)
        if 0 <= cell[1] < HEIGHT and (earlier is None or earlier[1] != name or step < earlier[0]):
            queue.push(cell, step, name)
            self._causes.ticks[cell] = self._store.cause
        elif earlier is not None and self._store.cause and self._causes.ticks.get(cell):
            self._causes.ticks[cell] = max(self._store.cause, self._causes.ticks[cell])

    def remaining(self, position: Point) -> float | None:
        """Seconds until the block's tick is due. None if it has none."""
        cell = to_cell(position)
        self._queue.unpack()
        step, name = self._queue.scheduled.get(cell, (0, None))
        return max(step - self._queue.step, 0) * STEP if name and name == self._store.state(cell).type.key else None

    def cancel(self, position: Point) -> None:
        self._queue.unpack()
        self._queue.scheduled.pop(cell := to_cell(position), None)
        self._causes.ticks.pop(cell, None)
