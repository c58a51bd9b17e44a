"""Finds the stamps that reach a chunk."""

from collections.abc import Hashable, Iterable

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.by_chunk import ShapesByChunk
from ecsworld.voxel.layout import SIZE, Key, chunks_touching
from ecsworld.voxel.overlay.stamps import BoxStamp, Carving, Stamp, StructureStamp

_BORDER = 1
"""A stamp also changes the blocks beside it."""


class StampList:
    """Boxes and structures, in the order that they are written."""

    def __init__(self) -> None:
        self.at: dict[Key, list[BoxStamp | StructureStamp]] = {}
        self.structures: list[StructureStamp] = []

    def extend(self, stamps: Iterable[BoxStamp | StructureStamp]) -> None:
        for stamp in stamps:
            for key in chunks_touching(stamp.low, stamp.high, _BORDER):
                self.at.setdefault(key, []).append(stamp)
            if isinstance(stamp, StructureStamp):
                self.structures.append(stamp)


class LandOverlay:
    """The boxes, structures and carvings."""

    def __init__(self) -> None:
        self.stamps = StampList()
        self._carvings = ShapesByChunk[Carving](lambda carving: chunks_touching(carving.low, carving.high, _BORDER))

    def __contains__(self, key: Key) -> bool:
        return key in self.stamps.at or key in self._carvings.at

    def chunks(self) -> set[Key]:
        return {*self.stamps.at, *self._carvings.at}

    def at(self, key: Key, carved: bool = True) -> tuple[Stamp, ...]:
        """In the order that they are written."""
        stamps = tuple(self.stamps.at.get(key, ()))
        if not carved or key not in self._carvings.at:
            return stamps
        merged: list[Stamp] = [*stamps, *self._carvings.at[key].values()]
        return tuple(sorted(merged, key=lambda stamp: -stamp.later_tables))

    def structure_boxes(self) -> Array:
        """(n, 2, 3): the low and the high corner of each structure, both included."""
        return np.array([(each.low, each.high) for each in self.stamps.structures], np.int64).reshape(-1, 2, 3)

    def set_stamps(self, stamps: StampList) -> set[Key]:
        """Returns the chunks that may have changed."""
        old = {key: self.at(key) for key in self.stamps.at.keys() | stamps.at.keys()}
        self.stamps = stamps
        return {key for key, before in old.items() if before != self.at(key)}

    def set_carving(self, owner: Hashable, carving: Carving | None) -> set[Key]:
        """Returns the chunks that may have changed."""
        return self._carvings.put(owner, carving)


def chunks_covered(size: Cell) -> int:
    """About how many chunks a stamp of that size is listed under."""
    return round((size[0] + SIZE + _BORDER) * (size[2] + SIZE + _BORDER) / SIZE**2)
