"""The walls in one chunk. Their triangles are listed at once, and traced by whichever thread first needs that."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.layout import HEIGHT, SIZE, Key
from ecsworld.voxel.walls.layout import MARGIN, OWN, OWNER_OFFSETS, POINTS, RIM, WIDTH

_NUDGE = np.array([1.3e-3, 0.7e-3, 1.9e-3])
"""In points. It keeps them out of walls that lie at round numbers."""


class WallMesh(NamedTuple):
    positions: Array
    indices: Array
    basis: Array
    origin: Array


@dataclass(frozen=True, slots=True, eq=False)
class TracedWalls:
    bottom: int
    """The height of the arrays' first layer."""
    closed: Array
    """The closed sides of the chunk's cells and a border of one, by y, z and x."""
    brick_numbers: Array
    """For the same cells, the row of bricks."""
    bricks: Array
    """The code of each point's owner, by y, z and x. Row 0 is for cells that own all their points."""
    passages: Array
    """(n, 4, 3): the two cells in which each lies, and the two that it joins. x, y and z from the chunk's corner."""

    def owner_offsets(self, places: Array) -> Array:
        """From the cell of each place to its owner. Places are from the chunk's corner, and at most a cell outside."""
        points = np.floor(places * POINTS).astype(np.int64)
        (x, y, z), (fine_x, fine_y, fine_z) = np.moveaxis(points >> 3, -1, 0), np.moveaxis(points & 7, -1, 0)
        codes = self.bricks[self.brick_numbers[self.index(x, y, z)], (fine_y * POINTS + fine_z) * POINTS + fine_x]
        offsets: Array = OWNER_OFFSETS[codes]
        return offsets

    def index(self, x: Array, y: Array, z: Array) -> tuple[Array, Array, Array]:
        """Into closed and brick_numbers. Their first and last layers have no walls, and serve all heights beyond."""
        return np.clip(y - self.bottom, 0, len(self.closed) - 1), z + 1, x + 1


class ChunkWalls:
    def __init__(self, key: Key, meshes: Sequence[WallMesh], low: float, high: float) -> None:
        """low and high are the heights between which the meshes lie, and must not be beyond the world's."""
        self._key, self._meshes = key, meshes
        self._bottom, self._top = math.floor(low) - 1 - RIM, math.floor(high) + 2 + RIM
        self._traced: TracedWalls | None = None
        self._lock = threading.Lock()

    def traced(self) -> TracedWalls:
        with self._lock:
            if self._traced is None:
                self._traced, self._meshes = self._trace(), ()
            return self._traced

    def _trace(self) -> TracedWalls:
        # Imported here, so that importing ecsworld does not import numba.
        from ecsworld.voxel.walls.regions import PASSAGES_PER_CELL, CellRegions, find_regions
        from ecsworld.voxel.walls.tracing import trace_triangles

        shape = self._top - self._bottom, WIDTH, WIDTH
        corner = np.array([self._key[0] * SIZE - MARGIN - RIM, self._bottom, self._key[1] * SIZE - MARGIN - RIM])
        links = np.zeros((*shape, 3, POINTS), np.int64)
        for mesh in self._meshes:
            vertices = mesh.positions @ (mesh.basis.T * POINTS) + ((mesh.origin - corner) * POINTS - 0.5 + _NUDGE)
            trace_triangles(vertices, mesh.indices.reshape(-1, 3).astype(np.uint32), links)
        is_cut = np.zeros(shape, bool)
        is_cut[1:-1, 1:-1, 1:-1] = np.bitwise_or.reduce(links.reshape(*shape, -1), axis=-1)[1:-1, 1:-1, 1:-1] != 0
        cut = np.flatnonzero(is_cut)
        closed, owners = np.zeros(shape, np.uint8), np.full((len(cut), POINTS**3), OWN, np.uint8)
        regions, passages = (
            CellRegions.empty(closed.size, len(cut)),
            np.empty((PASSAGES_PER_CELL * len(cut), 4), np.int64),
        )
        count = find_regions(links.reshape(-1, 3, POINTS), cut, regions, closed.ravel(), owners, passages)

        heights = np.arange(self._bottom, self._top)
        closed[(heights < 0) | (heights >= HEIGHT)] = 0
        padded = slice(MARGIN + RIM - 1, 1 - MARGIN - RIM)
        rows = np.full(shape, -1)
        rows.ravel()[cut] = np.where((owners != OWN).any(axis=1), np.arange(len(cut)), -1)
        numbers, bricks = _distinct_bricks(rows[:, padded, padded], owners)
        return TracedWalls(self._bottom, closed[:, padded, padded].copy(), numbers, bricks, self._own(passages[:count]))

    def _own(self, passages: Array) -> Array:
        """Those that start in the chunk and lie within the world's height, as x, y and z."""
        layers, places = np.divmod(passages, WIDTH * WIDTH)
        x, y, z = places % WIDTH - (MARGIN + RIM), layers + self._bottom, places // WIDTH - (MARGIN + RIM)
        kept = ((x[:, 0] | z[:, 0]) >> 4 == 0) & ((y >= 0) & (y < HEIGHT)).all(axis=1)
        return np.stack([x[kept], y[kept], z[kept]], axis=-1).astype(np.int16)


def _distinct_bricks(rows: Array, owners: Array) -> tuple[Array, Array]:
    """Along a straight wall or a floor, most are alike."""
    known = {bytes([OWN]) * POINTS**3: 0}
    numbers, used = np.zeros(rows.shape, np.uint32), rows >= 0
    numbers[used] = [known.setdefault(brick.tobytes(), len(known)) for brick in owners[rows[used]]]
    return numbers, np.frombuffer(b"".join(known), np.uint8).reshape(len(known), -1)
