"""All that is waiting to grow or to fall, and when each chunk is next looked at."""

import heapq
import math
from dataclasses import dataclass, fields
from typing import Literal, TypeAlias

from ecsworld.core.time import Time
from ecsworld.growth.cell_table import CellTable
from ecsworld.maths import Cell
from ecsworld.voxel.layout import Key

Chore: TypeAlias = Literal["plants", "soil", "cuts", "falling", "village"]

UNTIMED = -1.0
"""In soil, for a cell that has no reason to change yet."""
GROWN, PLACED = 1.0, 0.0
MAX_PLANTS = 100_000
"""A fill or a paste starts none beyond this many."""
MAX_WRITES = 32
"""In one visit to a chunk."""


@dataclass(slots=True)
class SavedGrowth:
    """The tables of PendingGrowth, packed. Its name and its fields' names are save format."""

    plants: bytes = b""
    soil: bytes = b""
    cuts: bytes = b""
    falling: bytes = b""
    leaves: bytes = b""


class PendingGrowth:
    """Times are those of Time.elapsed, so a chunk that was not loaded catches up."""

    def __init__(self, saved: SavedGrowth, time: Time) -> None:
        self.plants = CellTable(saved.plants)
        """When each reached its present age."""
        self.soil = CellTable(saved.soil)
        """Dirt and grass that an edit has touched, and when each changes. No other does."""
        self.cuts = CellTable(saved.cuts)
        """Where logs have gone, until the leaves there have been looked at."""
        self.falling = CellTable(saved.falling)
        """When each leaf block that has lost its log goes."""
        self.leaves = CellTable(saved.leaves)
        """GROWN or PLACED, where the edits alone do not say. A mark outlasts its leaves, for undo."""
        self.villages: set[Key] = set()
        """The chunks that have been searched for generated crops."""
        self.visits: list[tuple[float, Chore, Key]] = []
        """A heap. An entry that disagrees with _due is stale."""
        self._due: dict[tuple[Chore, Key], float] = {}
        self._saved, self._time = saved, time

    def start_plant(self, cell: Cell, cause: int) -> None:
        self.plants.put(cell, self._time.elapsed, cause)
        self.visit("plants", (cell[0] >> 4, cell[2] >> 4), 1.0)

    def touch_soil(self, cell: Cell, cause: int) -> None:
        self.soil.put(cell, UNTIMED, cause)
        self.visit("soil", (cell[0] >> 4, cell[2] >> 4), 1.0)

    def note_cut(self, cell: Cell, cause: int) -> None:
        self.cuts.put(cell, 0.0, cause)
        self.visit("cuts", (cell[0] >> 4, cell[2] >> 4), 0.0)

    def visit(self, chore: Chore, key: Key, seconds: float) -> None:
        """Of two visits for one chore, the sooner is kept."""
        if (due := self._time.elapsed + seconds) < self._due.get((chore, key), math.inf):
            self._due[chore, key] = due
            heapq.heappush(self.visits, (due, chore, key))

    def pop_due(self) -> tuple[Chore, Key] | None:
        while self.visits and self.visits[0][0] <= self._time.elapsed:
            due, chore, key = heapq.heappop(self.visits)
            if self._due.get((chore, key)) == due:
                del self._due[chore, key]
                return chore, key
        return None

    def resume(self, key: Key) -> None:
        """For a chunk that has been loaded."""
        for chore in ("plants", "soil", "cuts", "falling"):
            if key in getattr(self, chore).chunks:
                self.visit(chore, key, 0.0)

    def pack(self) -> None:
        for field in fields(self._saved):
            setattr(self._saved, field.name, getattr(self, field.name).pack())
