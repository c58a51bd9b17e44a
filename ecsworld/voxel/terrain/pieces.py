"""Things that a generator stands in one chunk, and that may reach into the eight around it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Cell
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR, HEIGHT, SIZE, Array, Key
from ecsworld.voxel.states import BlockState

PIECE_REACH = SIZE
"""The furthest that one spreads sideways from where it stands."""
_OPEN, _LEAFY, _FIRM = range(3)


class Piece(NamedTuple):
    foot: Cell
    """The middle of its lowest layer."""
    ids: Array
    """Indexed [y, z, x], with UNEDITED where it has no block."""

    @property
    def corner(self) -> Cell:
        return self.foot[0] - self.ids.shape[2] // 2, self.foot[1], self.foot[2] - self.ids.shape[1] // 2

    def overlap(self, key: Key) -> tuple[tuple[slice, ...], tuple[slice, ...]] | None:
        """The part that lies in a chunk, as an index into the chunk's dense cells and one into ids."""
        x, y, z = self.corner
        there, here = [], []
        offsets = y, z - key[1] * SIZE, x - key[0] * SIZE
        for offset, length, room in zip(offsets, self.ids.shape, (HEIGHT, SIZE, SIZE), strict=True):
            start, stop = max(offset, 0), min(offset + length, room)
            if start >= stop:
                return None
            there.append(slice(start, stop))
            here.append(slice(start - offset, stop - offset))
        return tuple(there), tuple(here)


def firmness_of(states: Sequence[BlockState]) -> Array:
    """By block id."""
    kinds = [state.type for state in states]
    leafy = np.array([kind.draw == "foliage" for kind in kinds])
    open_ = np.array([kind.shape in ("plant", "empty") for kind in kinds])
    return np.where(open_, _OPEN, np.where(leafy, _LEAFY, _FIRM)).astype(np.uint8)


def stamp(piece: Piece, key: Key, cells: Array, firmness: Array) -> None:
    """Leaves and plants give way to anything firmer, so trees that overlap keep their trunks. Air carves."""
    if (overlap := piece.overlap(key)) is not None:
        old, new = cells[overlap[0]], piece.ids[overlap[1]]
        wins = (firmness.take(new, mode="clip") >= firmness.take(old)) | (new == AIR)
        np.copyto(old, new, where=wins & (new != UNEDITED))
