"""One action's change to the blocks, kept small, and what of it can still be taken back."""

import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ecsworld.maths import Cell
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR, Array
from ecsworld.voxel.states import BlockState

FIXED, OPEN, PLANT, LOOSE = range(4)


@dataclass(frozen=True, slots=True)
class Step:
    """A box before and after. It holds ids, which keep their meaning as plugins come and go."""

    title: str
    corner: Cell
    size: tuple[int, ...]
    packed: bytes
    whole_columns: bool
    """Whether it reaches from the bottom of the world to the top, and holds the cells that stayed the same too."""

    @staticmethod
    def of(title: str, corner: Cell, before: Array, after: Array, whole_columns: bool = False) -> "Step":
        packer, parts = zlib.compressobj(1), []
        # A slice at a time, since copies of a large box take longer to make than to pack.
        for box, other in ((before, after), (after, before)):
            for cells, others in zip(box, other, strict=True):
                kept = cells if whole_columns else np.where(cells == others, np.uint16(UNEDITED), cells)
                parts.append(packer.compress(kept.tobytes()))
        return Step(title, corner, before.shape, b"".join([*parts, packer.flush()]), whole_columns)

    def reversal(self, now: Array, natures: Array) -> tuple[Array, int]:
        """The box with the step taken back, and how many cells must stay because they have changed since."""
        before, after = np.frombuffer(zlib.decompress(self.packed), np.uint16).reshape(2, *self.size)
        changed, is_now, was_after = before != after, natures[now], natures[after]
        # Water running into a hole, or out of it, is nobody's work.
        intact = changed & ((now == after) | ((is_now == OPEN) & (was_after == OPEN)))
        if self.whole_columns:
            # Nor is falling. A column where that is all that has happened holds the same blocks as it did.
            fixed_stayed = ((now == after) | ((is_now != FIXED) & (was_after != FIXED))).all(axis=1)
            loose_kept = (now * (is_now == LOOSE)).sum(axis=1) == (after * (was_after == LOOSE)).sum(axis=1)
            moved = (is_now == LOOSE) | (was_after == LOOSE) | ((was_after == PLANT) & (now == AIR))
            intact |= moved & (fixed_stayed & loose_kept)[:, None]
        return np.where(intact, before, now), int((changed & ~intact & (now != before)).sum())


def natures_of(states: Sequence[BlockState], ticking: Collection[str]) -> Array:
    """By id. A solid block that ticks may be one that falls."""
    natures = np.full(UNEDITED + 1, FIXED, np.uint8)
    for number, state in enumerate(states):
        if state.type.replaceable:
            natures[number] = PLANT if state.type.shape == "plant" else OPEN
        elif state.type.solid and state.type.name in ticking:
            natures[number] = LOOSE
    return natures
