"""Compact records of block writes.

They hold block ids, which keep their meaning when plugins are added or removed.
"""

import zlib
from dataclasses import dataclass, field

import numpy as np

from ecsworld.history.boxes import BlockBox
from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED

CELL_BYTES = 200
"""About what Python takes for one entry of a CellChanges, or for a BoxChange without its data."""
MAX_CELLS_IN_A_RUN = 64
"""A run is reverted in one slice."""


@dataclass(frozen=True, slots=True)
class BoxChange:
    """One write of a box that fits one slice."""

    box: BlockBox
    packed: bytes

    @staticmethod
    def of(box: BlockBox, before: Array, written: Array) -> "BoxChange | None":
        """None if it changes nothing."""
        same = (before == written) | (written == UNEDITED)
        if same.all():
            return None
        # Twice as fast as np.where on a random mask. UNEDITED has every bit set.
        both = np.stack([before, written]) | same * np.uint16(UNEDITED)
        return BoxChange(box, zlib.compress(both.tobytes(), 1))

    def unpacked(self) -> Array:
        """Before and after. Both are UNEDITED where nothing changed."""
        return np.frombuffer(zlib.decompress(self.packed), np.uint16).reshape(2, *self.box.size)


@dataclass(frozen=True, slots=True)
class CellChanges:
    """A run of single writes."""

    cells: dict[Cell, tuple[int, int]] = field(default_factory=dict)
    """What each held before the first, and after the last."""

    def unpacked(self) -> Array:
        return np.array(list(self.cells.values()), np.uint16).T
