"""Parts the sub-chunks in view by whether a lamp reaches them, so that a software renderer shades the rest faster."""

import numpy as np

from ecsworld.gpu.device import is_software
from ecsworld.maths import Array
from ecsworld.render.chunks.queue import VoxelQueue
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.voxel.layout import SIZE
from ecsworld.voxel.visibility.culling import DrawLists


class LamplitVoxels:
    def __init__(self, queue: VoxelQueue, tables: ChunkTables) -> None:
        self._queue, self._tables = queue, tables
        self._software = is_software()
        self._near, self._far = VoxelQueue(), VoxelQueue()
        self.parts: list[tuple[str, DrawLists]] = []
        """The start of a program's name, and what it draws: with lamps, then without. Empty if they are not parted."""

    def fill(self, eye: Array, positions: Array, ranges: Array, inner_leaves: float) -> None:
        """positions and ranges are those of the lamps in use."""
        rows, tables = self._queue.visible, self._tables
        if not (self._software and len(positions) and len(rows)):
            self.parts = []
            return
        middles, reaches = tables.corners.take(rows, axis=0) + SIZE / 2, ranges[:, None] + SIZE / 2
        lit = ((middles > (positions - reaches).min(axis=0)) & (middles < (positions + reaches).max(axis=0))).all(
            axis=1
        )
        gaps = np.maximum(np.abs(middles[lit, None] - positions) - SIZE / 2, 0)
        lit[lit] = (np.square(gaps).sum(axis=2) < np.square(ranges)).any(axis=1)
        self._near.fill_with(rows[lit], tables, eye, inner_leaves)
        self._far.fill_with(rows[~lit], tables, eye, inner_leaves)
        self.parts = [("voxel", self._near.draws), ("lampless_voxel", self._far.draws)]
