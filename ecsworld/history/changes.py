"""Compact records of block writes, and how to revert one.

They hold block ids, which keep their meaning when plugins are added or removed.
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
        for ids in (before, after):
            for cells, old, new in zip(ids, before, after, strict=True):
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


def reversal(before: Array, after: Array, now: Array, is_air_or_liquid: Array) -> tuple[Array, int]:
    """The ids that revert a change, and how many cells are skipped because they have changed since."""
    wanted = (before != after) & (now != before)
    # Water running into a hole, or out of it, does not count as a later edit.
    intact = (now == after) | (is_air_or_liquid[now] & is_air_or_liquid[after])
    changed_since = wanted & ~intact & ~(is_air_or_liquid[before] & is_air_or_liquid[after])
    return np.where(wanted & intact, before, np.uint16(UNEDITED)), int(changed_since.sum())


def air_or_liquid_ids(states: Sequence[BlockState]) -> Array:
    is_air_or_liquid = np.zeros(UNEDITED + 1, bool)
    is_air_or_liquid[: len(states)] = [state.type.shape in ("empty", "liquid") for state in states]
    return is_air_or_liquid
