"""Joins the fences, walls and panes that a plugin's terrain has made, and completes its doors and beds."""

from collections.abc import Callable

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.column import UNEDITED, ChunkColumn
from ecsworld.voxel.joining.rules import follow_up, with_other_halves
from ecsworld.voxel.joining.tables import STAIRS, JoinTables


def joined_column(column: ChunkColumn, beside: Callable[[int, int], ChunkColumn], tables: JoinTables) -> ChunkColumn:
    """beside gives the chunk at an offset, and is called only if something at that edge could join it.

    Stairs stay as they were given, since a saved world's land must not change.
    """
    present = column.values()
    if not tables.matters.take(present).any() or not _can_change(present, tables).any():
        return column
    cells = with_other_halves(np.ascontiguousarray(column.dense().transpose(2, 0, 1)), tables)
    inner = cells[1:-1, 1:-1, 1:-1]
    old, write = np.zeros_like(cells), np.pad(inner, 1, constant_values=UNEDITED)
    for dx, dz in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        axis, near = 0 if dx else 2, -(dx + dz > 0)
        if _can_change(inner.take(near, axis), tables).any():
            edge = beside(dx, dz).dense().transpose(2, 0, 1).take(~near, axis)
            old[(near, slice(1, -1), slice(1, -1)) if dx else (slice(1, -1), slice(1, -1), near)] = edge
    patch = follow_up(old, write, tables, exact=False, is_pasted=False)[1:-1, 1:-1, 1:-1]
    np.copyto(inner, patch, where=(patch != UNEDITED) & (tables.kinds[inner] != STAIRS))
    return ChunkColumn.from_dense(inner.transpose(1, 2, 0))


def _can_change(ids: Array, tables: JoinTables) -> Array:
    can_change: Array = tables.matters.take(ids) & (tables.kinds.take(ids) != STAIRS)
    return can_change
