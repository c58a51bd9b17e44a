"""Writes stamps into a chunk, and mends what they cut through."""

from collections.abc import Callable, Sequence

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import UNEDITED, ChunkColumn
from ecsworld.voxel.joining.rules import follow_up, with_other_halves, without_lone_halves
from ecsworld.voxel.joining.tables import JoinTables
from ecsworld.voxel.layout import AIR, HEIGHT, SIZE, Key
from ecsworld.voxel.overlay.stamps import Carving, Stamp

_IN = slice(1, -1)
_INNER = _IN, _IN, _IN
_BELOW = 0, -1, 0
_EDGES: dict[Key, tuple[int | slice, ...]] = {
    (-1, 0): (0, _IN, _IN),
    (1, 0): (-1, _IN, _IN),
    (0, -1): (_IN, _IN, 0),
    (0, 1): (_IN, _IN, -1),
}
"""The part of a padded chunk that lies in each neighbour."""


def stamped_column(
    key: Key,
    land: ChunkColumn,
    beside: Callable[[int, int], ChunkColumn],
    stamps: Sequence[Stamp],
    states: Sequence[BlockState],
    tables: JoinTables,
    filler: int,
) -> ChunkColumn:
    """beside gives a neighbouring chunk's land, by its offset. filler makes the walls that hold liquids back.

    The arrays here are indexed [x, y, z], and have a border of one cell.
    """
    write = _painted(stamps, (key[0] * SIZE - 1, -1, key[1] * SIZE - 1), tables)
    old = np.pad(np.ascontiguousarray(land.dense().transpose(2, 0, 1)), 1)
    is_written = write != UNEDITED
    may_join = tables.matters.take(write).any() or tables.matters.take(land.values()).any()
    for (dx, dz), edge in _EDGES.items() if may_join else ():
        axis, near = 0 if dx else 2, -(dx + dz > 0)
        if tables.matters.take(np.where(is_written, write, old)[_INNER].take(near, axis)).any():
            old[edge] = beside(dx, dz).dense().transpose(2, 0, 1).take(~near, axis)
    cells = np.where(is_written, write, old)
    present = np.unique(land.values()).tolist()
    _hold_back_liquids(cells, write, [n for n in present if states[n].type.liquid], filler)
    _uproot(cells, old, is_written, [n for n in present if states[n].support == _BELOW and not states[n].type.liquid])
    if may_join:
        _patch(cells, follow_up(old, write, tables, exact=False, is_pasted=True))
        _patch(cells, without_lone_halves(cells, tables))
    return ChunkColumn.from_dense(np.ascontiguousarray(cells[_INNER].transpose(1, 2, 0)))


def _painted(stamps: Sequence[Stamp], origin: Cell, tables: JoinTables) -> Array:
    write = np.full((SIZE + 2, HEIGHT + 2, SIZE + 2), UNEDITED, np.uint16)
    first, last = (origin[0], 0, origin[2]), (origin[0] + SIZE + 1, HEIGHT - 1, origin[2] + SIZE + 1)
    for stamp in stamps:
        x0, y0, z0 = map(max, stamp.low, first)
        x1, y1, z1 = map(min, stamp.high, last)
        if x0 > x1 or y0 > y1 or z0 > z1:
            continue
        box = np.s_[x0 - origin[0] : x1 - origin[0] + 1, y0 + 1 : y1 + 2, z0 - origin[2] : z1 - origin[2] + 1]
        ids = stamp.part((x0, y0, z0), (x1, y1, z1))
        if not isinstance(stamp, Carving) and tables.is_half.take(ids).any():
            alone = np.full_like(write, UNEDITED)
            alone[box] = ids
            _patch(write, with_other_halves(alone, tables)[_INNER])
        else:
            _patch(write[box], ids)
    return write


def _patch(cells: Array, patch: Array) -> None:
    np.copyto(cells, patch, where=patch != UNEDITED)


def _hold_back_liquids(cells: Array, write: Array, liquids: list[int], filler: int) -> None:
    """Generated liquid beside or above a cleared cell would stand there as a wall, and flood it at the first edit."""
    if liquids and (cleared := write == AIR).any():
        bare = cleared[_IN, :-2, _IN] | cleared[:-2, _IN, _IN] | cleared[2:, _IN, _IN]
        bare |= cleared[_IN, _IN, :-2] | cleared[_IN, _IN, 2:]
        inner = cells[_INNER]
        inner[bare & (write[_INNER] == UNEDITED) & np.isin(inner, liquids, kind="sort")] = filler


def _uproot(cells: Array, old: Array, is_written: Array, plants: list[int]) -> None:
    """Clears the generated plants whose ground has been replaced."""
    above_changes = (cells != old)[:, :-1] & ~is_written[:, 1:] & (cells[:, 1:] != AIR)
    for x, y, z in np.argwhere(above_changes).tolist() if plants else ():
        while not is_written[x, y + 1, z] and cells.item(x, y + 1, z) in plants:
            y += 1
            cells[x, y, z] = AIR
