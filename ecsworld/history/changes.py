"""Changes to the blocks, kept small, and what of them can still be taken back.

They hold ids, which keep their meaning as plugins come and go.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import UNEDITED

CELL_BYTES = 200
"""About what Python takes for one entry of a CellChanges."""


@dataclass(frozen=True, slots=True)
class BoxChange:
    """One write of a box."""

    low: Cell
    high: Cell
    packed: bytes

    @staticmethod
    def of(low: Cell, high: Cell, before: Array, written: int | Array) -> "BoxChange":
        packer, parts, after = zlib.compressobj(1), [], np.broadcast_to(np.uint16(written), before.shape)
        # A slice at a time, since copies of a large box take longer to make than to pack.
        for box in (before, after):
            for cells, old, new in zip(box, before, after, strict=True):
                kept = np.where((old == new) | (new == UNEDITED), np.uint16(UNEDITED), cells)
                parts.append(packer.compress(kept.tobytes()))
        return BoxChange(low, high, b"".join([*parts, packer.flush()]))

    def unpacked(self) -> Array:
        """Before and after. Both are UNEDITED where nothing changed."""
        size = (last - first + 1 for first, last in zip(self.low, self.high, strict=True))
        return np.frombuffer(zlib.decompress(self.packed), np.uint16).reshape(2, *size)


@dataclass(frozen=True, slots=True)
class CellChanges:
    """A run of single writes."""

    cells: dict[Cell, tuple[int, int]] = field(default_factory=dict)
    """What each held before the first, and after the last."""

    def unpacked(self) -> Array:
        return np.array(list(self.cells.values()), np.uint16).T


def reversal(before: Array, after: Array, now: Array, is_open: Array) -> tuple[Array, int]:
    """What to write to take a change back, and how many cells must stay because they have changed since."""
    wanted = (before != after) & (now != before)
    # Water running into a hole, or out of it, is nobody's work.
    intact = (now == after) | (is_open[now] & is_open[after])
    built_on = wanted & ~intact & ~(is_open[before] & is_open[after])
    return np.where(wanted & intact, before, np.uint16(UNEDITED)), int(built_on.sum())


def open_ids(states: Sequence[BlockState]) -> Array:
    """By id, whether it is air or a liquid."""
    is_open = np.zeros(UNEDITED + 1, bool)
    is_open[: len(states)] = [state.type.shape in ("empty", "liquid") for state in states]
    return is_open
