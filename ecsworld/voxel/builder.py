"""The job that lights and meshes a chunk: one kernel call, on any thread."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine, signed
from ecsworld.voxel import layout
from ecsworld.voxel.column import Column
from ecsworld.voxel.layout import (
    AIR,
    GROUPS,
    HEIGHT,
    PADDED,
    PADDED_PLANE,
    SECTIONS,
    SIZE,
    VOLUME,
    Array,
    Key,
)
from ecsworld.voxel.light import LightScratch, light_chunk, light_scratch
from ecsworld.voxel.mesher import MeshScratch, mesh_scratch, mesh_section
from ecsworld.voxel.packing import pack
from ecsworld.voxel.sightlines import SightScratch, find_walls, sight_scratch
from ecsworld.voxel.table import BlockTable

UNCHANGED = np.arange(256, dtype=np.uint8)
DIGEST_PRIME = 0x100000001B3


@dataclass(frozen=True, slots=True, eq=False)
class BuiltChunk:
    light: Column
    quads: Array
    """(n, 4), by sub-chunk and then by group."""
    counts: Array
    """Quads by sub-chunk and group."""
    digests: list[int]
    """By sub-chunk; equal digests mean that its quads have not changed. 0 if it has none."""
    walls: Array
    """By sub-chunk and side, the sides that cannot be seen from there."""


class Workspace(NamedTuple):
    """A thread's arrays. They are sized for the worst case, but only the pages touched take memory."""

    lighting: LightScratch
    meshing: MeshScratch
    sight: SightScratch
    cells: Array
    light: Array
    dense_light: Array
    light_table: Array
    light_pages: Array
    quads: Array
    counts: Array
    digests: Array
    walls: Array


_local = threading.local()


def workspace() -> Workspace:
    if not hasattr(_local, "workspace"):
        _local.workspace = Workspace(
            light_scratch(),
            mesh_scratch(),
            sight_scratch(),
            cells=np.zeros(PADDED**3, np.uint16),
            light=np.zeros((HEIGHT + 2) * PADDED_PLANE, np.uint8),
            dense_light=np.zeros(SECTIONS * VOLUME, np.uint8),
            light_table=np.zeros(SECTIONS, np.int32),
            light_pages=np.zeros((SECTIONS, VOLUME), np.uint8),
            quads=np.zeros((SECTIONS * layout.MAX_QUADS, 4), np.uint32),
            counts=np.zeros((SECTIONS, GROUPS), np.int32),
            digests=np.zeros(SECTIONS, np.int64),
            walls=np.zeros((SECTIONS, 6), np.uint8),
        )
    work: Workspace = _local.workspace
    return work


def build_chunk(key: Key, around: Sequence[Column], blocks: BlockTable, below: int) -> BuiltChunk:
    """around holds nine columns, in the order of NEIGHBOURS. below is the block under the world."""
    work = workspace()
    origin = key[0] * SIZE % layout.WRAP | key[1] * SIZE % layout.WRAP << layout.Z_SHIFT
    tables, pages = tuple(column.table for column in around), tuple(column.pages for column in around)
    light_pages, quads = _build(tables, pages, blocks, below, origin, work)
    return BuiltChunk(
        Column(work.light_table.copy(), work.light_pages[:light_pages].copy()),
        work.quads[:quads].copy(),
        work.counts.copy(),
        work.digests.tolist(),
        work.walls.copy(),
    )


@kernel
def _build(
    tables: tuple[Array, ...],
    pages: tuple[Array, ...],
    blocks: BlockTable,
    below: int,
    origin: int,
    work: Workspace,
) -> tuple[int, int]:
    light_chunk(tables, pages, blocks, work.lighting, work.light)
    for row in range(HEIGHT * SIZE):
        source = work.light[((row >> 4) + 1) * PADDED_PLANE + ((row & 15) + 1) * PADDED + 1 :]
        target = work.dense_light[row * SIZE :]
        for x in range(SIZE):
            target[x] = source[x]
    light_pages = pack(work.dense_light, UNCHANGED, work.light_table, work.light_pages)
    return light_pages, mesh_chunk(tables, pages, blocks, below, origin, work)


@routine
def mesh_chunk(
    tables: tuple[Array, ...],
    pages: tuple[Array, ...],
    blocks: BlockTable,
    below: int,
    origin: int,
    work: Workspace,
) -> int:
    """Meshes every sub-chunk, with the light that is in work. Returns the number of quads."""
    total = 0
    for section in range(SECTIONS):
        work.digests[section] = 0
        if tables[4][section] == ~AIR:
            work.counts[section, :] = 0
            work.walls[section, :] = 0
            continue
        _pad(tables, pages, section, below, work.cells)
        light, quads = work.light[section * SIZE * PADDED_PLANE :], work.quads[total:]
        corner = origin | section * SIZE << layout.Y_SHIFT
        count = mesh_section(work.cells, light, blocks, corner, work.meshing, quads, work.counts[section])
        find_walls(work.meshing.looks, work.sight, work.walls[section])
        if count:
            work.digests[section] = _digest(quads, count)
        total += count
    return total


@routine
def _pad(tables: tuple[Array, ...], pages: tuple[Array, ...], section: int, below: int, cells: Array) -> None:
    """Copies a sub-chunk, and one layer of its 26 neighbours."""
    for chunk in range(9):
        table, source = tables[chunk], pages[chunk]
        # Where this chunk's corner falls in a padded plane.
        left, near = (chunk % 3 - 1) * SIZE + 1, (chunk // 3 - 1) * SIZE + 1
        first, first_z = max(left, 0), max(near, 0)
        width, rows = min(left + SIZE, PADDED) - first, min(near + SIZE, PADDED) - first_z
        for plane in range(PADDED):
            y = section * SIZE + plane - 1
            page = ~below if y < 0 else ~AIR if y >= HEIGHT else table[y >> 4]
            target = cells[plane * PADDED_PLANE + first_z * PADDED + first :]
            if page < 0:
                for z in range(rows):
                    for x in range(width):
                        target[z * PADDED + x] = ~page
                continue
            part = source[page, (y & 15) << 8 | (first_z - near) << 4 | first - left :]
            for z in range(rows):
                if width == 1:
                    target[z * PADDED] = part[z * SIZE]
                else:
                    # With a constant length, this compiles to one move.
                    for x in range(SIZE):
                        target[z * PADDED + x] = part[z * SIZE + x]


@routine
def _digest(quads: Array, count: int) -> int:
    digest = count
    for n in range(count):
        low, high = signed(quads[n, 0]) | signed(quads[n, 1]) << 32, signed(quads[n, 2]) | signed(quads[n, 3]) << 32
        digest = ((digest ^ digest >> 29 ^ low) * DIGEST_PRIME ^ high) * DIGEST_PRIME
    return digest | 1
