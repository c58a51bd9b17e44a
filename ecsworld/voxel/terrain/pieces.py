"""Pieces: blocks or structures that a generator places in one chunk, and that may reach into the eight around it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.joining.rules import with_other_halves
from ecsworld.voxel.joining.tables import JoinTables
from ecsworld.voxel.layout import AIR, HEIGHT, SIZE, Key, chunks_touching

PIECE_REACH = SIZE
"""The furthest that one spreads sideways from its anchor."""
_OPEN, _LEAFY, _SOLID = range(3)


class Piece(NamedTuple):
    anchor: Cell
    """The middle of its lowest layer."""
    ids: Array
    """Indexed [y, z, x], with UNEDITED where it has no block."""

    @property
    def corner(self) -> Cell:
        return self.anchor[0] - self.ids.shape[2] // 2, self.anchor[1], self.anchor[2] - self.ids.shape[1] // 2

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


Pieces: TypeAlias = dict[Key, list[Piece]]
"""By the chunks that they reach."""


def whole(piece: Piece, tables: JoinTables) -> Piece:
    """With the other half of each door and bed, which may lie in another chunk."""
    ids, (x, y, z) = piece.ids, piece.anchor
    if not (tables.is_half.item(ids.item()) if ids.size == 1 else tables.is_half.take(ids).any()):
        return piece
    grown = with_other_halves(np.ascontiguousarray(ids.transpose(2, 0, 1)), tables)
    return Piece((x, y - 1, z), grown.transpose(1, 2, 0))


def by_chunk(pieces: Iterable[Piece]) -> Pieces:
    reached: Pieces = {}
    for piece in pieces:
        (x0, _, z0), (_, depth, width) = piece.corner, piece.ids.shape
        for key in chunks_touching(piece.corner, (x0 + width - 1, 0, z0 + depth - 1)):
            reached.setdefault(key, []).append(piece)
    return reached


def stamp_priorities(states: Sequence[BlockState]) -> Array:
    """By block id: air and dry plants are lowest, then leaves, then everything else."""
    kinds = [state.type for state in states]
    leafy = np.array([kind.draw == "foliage" for kind in kinds])
    open_ = np.array([kind.is_dry_space for kind in kinds])
    return np.where(open_, _OPEN, np.where(leafy, _LEAFY, _SOLID)).astype(np.uint8)


def stamp(piece: Piece, key: Key, cells: Array, priorities: Array) -> None:
    """Writes a piece over blocks of no higher priority, so overlapping trees keep their trunks. Air always carves."""
    if piece.ids.size == 1:  # Flowers come by the hundred, and this is ten times as fast.
        (x, y, z), block = piece.anchor, piece.ids.item()
        if not 0 <= y < HEIGHT or block == UNEDITED:
            return
        if block == AIR or priorities.item(block) >= priorities.item(cells.item(y, z & 15, x & 15)):
            cells[y, z & 15, x & 15] = block
    elif (overlap := piece.overlap(key)) is not None:
        old, new = cells[overlap[0]], piece.ids[overlap[1]]
        wins = (priorities.take(new, mode="clip") >= priorities.take(old)) | (new == AIR)
        np.copyto(old, new, where=wins & (new != UNEDITED))
