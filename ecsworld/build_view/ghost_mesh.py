"""Meshes the clipboard with the chunks' own mesher, on a worker."""

import itertools
import math
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.workers import MODEL, Workers
from ecsworld.errors import BadValueError
from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.table import BlockTable
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import AIR, HEIGHT, NEIGHBOURS, SIZE, Key
from ecsworld.voxel.meshing.builder import build_chunk
from ecsworld.voxel.region import Region

MAX_CELLS = 2_000_000
MAX_SIDE = 512
MAX_FACES = 100_000
"""Past any of these, only the ghost's box is drawn."""


class GhostQuads(NamedTuple):
    size: Cell
    quads: Array | None
    """With the region's low corner at the origin. None if there would be too many."""


class GhostMesher:
    """Keeps the last mesh until the next is ready, so that turning the ghost does not make it blink."""

    def __init__(self, workers: Workers, blocks: BlockIds, pending: PendingWork) -> None:
        self._workers, self._blocks, self._pending = workers, blocks, pending
        self._region: Region | None = None
        self._version = -1
        self._job: Future[GhostQuads] | None = None
        self._cancelled = threading.Event()
        self.mesh: GhostQuads | None = None

    def follow(self, region: Region | None) -> None:
        """Call it in each frame, with the region to show."""
        if region is not self._region or self._version != self._blocks.version:
            self._start(region)
        if self._job is not None and self._workers.is_done(self._job):
            self.mesh, self._job = self._job.result(), None
            self._pending["ghost"] = 0

    def close(self) -> None:
        self._start(None)

    def _start(self, region: Region | None) -> None:
        self._cancelled.set()
        self._cancelled, self._job = threading.Event(), None
        if region is None:
            self.mesh = None
        elif math.prod(region.size) > MAX_CELLS or max(region.size) > MAX_SIDE or region.size[1] > HEIGHT:
            self.mesh = GhostQuads(region.size, None)
        else:
            ids = np.array([self._id_of(block) for block in region.palette], np.uint16)
            job = partial(mesh_cells, region.cells, ids, self._blocks.table, self._cancelled)
            self._job = self._workers.submit(MODEL, job)
        self._region, self._version = region, self._blocks.version
        self._pending["ghost"] = int(self._job is not None)

    def _id_of(self, block: str | None) -> int:
        try:
            return AIR if block is None else self._blocks.id(block)
        except BadValueError:
            return AIR  # Pasting says which block is unknown.


def mesh_cells(cells: Array, ids: Array, table: BlockTable, cancelled: threading.Event) -> GhostQuads:
    """cells is indexed [x, y, z], and ids gives the block of each number in it."""
    width, height, depth = cells.shape
    size, air = (width, height, depth), ChunkColumn.uniform(AIR)
    columns = dict(itertools.takewhile(lambda _: not cancelled.is_set(), _columns(cells, ids)))
    parts, faces = [np.empty((0, 4), np.uint32)], 0
    for x, z in columns:
        around = [columns.get((x + dx, z + dz), air) for dx, dz in NEIGHBOURS]
        parts.append(build_chunk((x, z), around, table, AIR).quads)
        faces += len(parts[-1])
        if faces > MAX_FACES or cancelled.is_set():
            return GhostQuads(size, None)
    return GhostQuads(size, np.concatenate(parts))


def _columns(cells: Array, ids: Array) -> Iterator[tuple[Key, ChunkColumn]]:
    for x, z in itertools.product(range(0, cells.shape[0], SIZE), range(0, cells.shape[2], SIZE)):
        part = ids[cells[x : x + SIZE, :, z : z + SIZE]].transpose(1, 2, 0)
        dense = np.zeros((HEIGHT, SIZE, SIZE), np.uint16)
        dense[: part.shape[0], : part.shape[1], : part.shape[2]] = part
        yield (x // SIZE, z // SIZE), ChunkColumn.from_dense(dense)
