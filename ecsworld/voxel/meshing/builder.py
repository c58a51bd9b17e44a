"""The job that lights and meshes a chunk: one kernel call, on any thread."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ecsworld.jit import Scratch, kernel, routine, scratch, signed
from ecsworld.maths import Array
from ecsworld.voxel import layout
from ecsworld.voxel.block_types.table import BlockTable
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import AIR, GROUPS, HEIGHT, PADDED, PADDED_PLANE, SECTIONS, SIZE, VOLUME, Key
from ecsworld.voxel.meshing.caves import SPANS_SHAPE, find_spans
from ecsworld.voxel.meshing.connectivity import SIGHT_SCRATCH, find_blocked_sides
from ecsworld.voxel.meshing.light import LIGHT_SCRATCH, Around, filled_sections, light_chunk
from ecsworld.voxel.meshing.mesher import MESH_SCRATCH, mesh_section
from ecsworld.voxel.meshing.wall_light import NO_WALLS, WallsAround, light_cut_faces, list_walls
from ecsworld.voxel.packing import pack
from ecsworld.voxel.simd import load, store

IDENTITY_PALETTE = np.arange(256, dtype=np.uint8)
HASH_MULTIPLIERS = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D


@dataclass(frozen=True, slots=True, eq=False)
class BuiltChunk:
    light: ChunkColumn
    quads: Array
    """(n, 4), by sub-chunk and then by group."""
    counts: Array
    """Quads by sub-chunk and group."""
    digests: list[int]
    """By sub-chunk; equal digests mean that its quads have not changed. 0 if it has none."""
    blocked: Array
    """By sub-chunk and side, the sides that cannot be seen from there."""
    spans: Array
    """What is underground, as caves.py describes it."""
    crossed_quads: Array
    """Those of the opaque quads that a wall crosses."""


_SCRATCH = {
    "light": (np.uint8, (HEIGHT + 2) * PADDED_PLANE),
    "dense_light": (np.uint8, SECTIONS * VOLUME),
    "light_table": (np.int32, SECTIONS),
    "light_pages": (np.uint8, (SECTIONS, VOLUME)),
    "counts": (np.int32, (SECTIONS, GROUPS)),
    "digests": (np.int64, SECTIONS),
    "blocked": (np.uint8, (SECTIONS, 6)),
    "spans": (np.uint8, SPANS_SHAPE),
    **LIGHT_SCRATCH,
    **SIGHT_SCRATCH,
    **MESH_SCRATCH,
    "quads": (np.uint32, SECTIONS * layout.MAX_QUADS * 4),
}
_local = threading.local()


def workspace() -> Scratch:
    """This thread's arrays, which are sized for the worst case."""
    if not hasattr(_local, "workspace"):
        _local.workspace = scratch(_SCRATCH)
    return _local.workspace


def build_chunk(
    key: Key, around: Sequence[ChunkColumn], blocks: BlockTable, below: int, walls: WallsAround = NO_WALLS
) -> BuiltChunk:
    """around and walls are for nine chunks, in the order of NEIGHBOURS. below is the block under the world."""
    work = workspace()
    origin = key[0] * SIZE % layout.WRAP | key[1] * SIZE % layout.WRAP << layout.Z_SHIFT
    light, count = _run(around, walls, blocks, below, origin, mesh=True)
    quads, digests = work["quads"][: 4 * count].reshape(-1, 4).copy(), work["digests"].tolist()
    crossed = light_cut_faces(walls[4], quads, digests, work)
    return BuiltChunk(
        light, quads, work["counts"].copy(), digests, work["blocked"].copy(), work["spans"].copy(), crossed
    )


def build_light(around: Sequence[ChunkColumn], blocks: BlockTable, walls: WallsAround = NO_WALLS) -> ChunkColumn:
    """The light of the middle column, with no meshing."""
    return _run(around, walls, blocks, AIR, 0, mesh=False)[0]


def _run(
    around: Sequence[ChunkColumn], walls: WallsAround, blocks: BlockTable, below: int, origin: int, mesh: bool
) -> tuple[ChunkColumn, int]:
    """Returns the light, and the number of quads in the workspace. One kernel serves both, so it is compiled once."""
    work = workspace()
    list_walls(walls, work)
    tables, pages = tuple(column.table for column in around), tuple(column.pages for column in around)
    light_pages, quads = _build(tables, pages, blocks, below, origin, mesh, work)
    light = ChunkColumn(work["light_table"].copy(), work["light_pages"][:light_pages].copy())
    light.compress()
    return light, quads


@kernel
def _build(
    tables: Around, pages: Around, blocks: BlockTable, below: int, origin: int, mesh: bool, work: Scratch
) -> tuple[int, int]:
    light_chunk(tables, pages, blocks, work)
    find_spans(work, filled_sections(tables) * SIZE)
    for row in range(HEIGHT * SIZE):
        start = ((row >> 4) + 1) * PADDED_PLANE + ((row & 15) + 1) * PADDED + 1
        store(work.dense_light, row * SIZE, load(work.light, start))
    light_pages = pack(work.dense_light, IDENTITY_PALETTE, work.light_table, work.light_pages)
    return light_pages, mesh_chunk(tables, pages, blocks, below, origin, work) if mesh else 0


@routine
def mesh_chunk(tables: Around, pages: Around, blocks: BlockTable, below: int, origin: int, work: Scratch) -> int:
    """Meshes every sub-chunk, with the light that is in work. Returns the number of quads."""
    total = 0
    for section in range(SECTIONS):
        work.digests[section] = 0
        if tables[4][section] == ~AIR:
            for group in range(GROUPS):
                work.counts[section, group] = 0
            for side in range(6):
                work.blocked[section, side] = 0
            continue
        _pad(tables, pages, section, below, work.cells)
        light, quads = work.light[section * SIZE * PADDED_PLANE :], work.quads[4 * total :]
        corner = origin | section * SIZE << layout.Y_SHIFT
        count = mesh_section(light, blocks, corner, work, quads, work.counts[section])
        find_blocked_sides(work, work.blocked[section])
        if count:
            work.digests[section] = _digest(quads, count, work.counts[section])
        total += count
    return total


@routine
def _pad(tables: Around, pages: Around, section: int, below: int, cells: Array) -> None:
    """Copies a sub-chunk, and one layer of its 26 neighbours."""
    for chunk in range(9):
        table, source = tables[chunk], pages[chunk]
        # Where this chunk's corner falls in a padded plane.
        x0, z0 = (chunk % 3 - 1) * SIZE + 1, (chunk // 3 - 1) * SIZE + 1
        first, first_z = max(x0, 0), max(z0, 0)
        width, rows = min(x0 + SIZE, PADDED) - first, min(z0 + SIZE, PADDED) - first_z
        for plane in range(PADDED):
            y = section * SIZE + plane - 1
            page = ~below if y < 0 else ~AIR if y >= HEIGHT else table[y >> 4]
            target = plane * PADDED_PLANE + first_z * PADDED + first
            start = (y & 15) << 8 | (first_z - z0) << 4 | first - x0
            for z in range(rows):
                if width == 1:
                    cells[np.uint64(target + z * PADDED)] = (
                        ~page if page < 0 else source[page, np.uint64(start + z * SIZE)]
                    )
                elif page < 0:
                    store(cells, target + z * PADDED, ~page)
                else:
                    store(cells, target + z * PADDED, load(source, page * VOLUME + start + z * SIZE))


@routine
def _digest(quads: Array, count: int, counts: Array) -> int:
    """A hash of the quads. Each is mixed separately, so that the processor can overlap them."""
    digest = 0
    for group in range(GROUPS):
        digest = (digest + counts[group]) * HASH_MULTIPLIERS[0]
    for n in range(np.uint32(count)):
        low = signed(quads[4 * n]) | signed(quads[4 * n + 1]) << 32
        high = signed(quads[4 * n + 2]) | signed(quads[4 * n + 3]) << 32
        mixed = low * HASH_MULTIPLIERS[0]
        mixed = (mixed ^ mixed >> 32 ^ high) * HASH_MULTIPLIERS[1]
        digest += mixed ^ mixed >> 29
    return digest | 1
