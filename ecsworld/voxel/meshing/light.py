"""Sky light and block light for one chunk, flood-filled from the blocks of the nine around it.

Light is not updated incrementally. It travels at most 14 blocks sideways, so those nine decide the light of the middle
chunk and of a border one block wide. Flooding them from nothing costs less than generating a chunk, cannot depend on
the order of loading, and needs no removal pass.

Light passes between two cells unless either's facing side is closed, by its block or by a wall (see voxel/walls), and
loses one level a step.
Full sky light goes straight down without loss, until it meets water or leaves. On down through water, it fades only
as far as DEEP_LIGHT.
"""

from typing import TypeAlias

import numpy as np

from ecsworld.jit import Scratch, routine, signed
from ecsworld.maths import Array
from ecsworld.voxel import layout
from ecsworld.voxel.block_types.table import CLEAR_LIQUID, DIMS_SKY, BlockTable
from ecsworld.voxel.layout import AIR, ALL_FACES, HEIGHT, MAX_LIGHT, PADDED, PADDED_PLANE, SECTIONS, SIZE, VOLUME
from ecsworld.voxel.simd import WIDE, Lanes, load, load_wide, nonzero_mask, store, trailing_zeros

Around: TypeAlias = tuple[Array, ...]
"""An array for each of the nine chunks, in the order of NEIGHBOURS."""

SPAN = 3 * SIZE
PLANE = SPAN * SPAN
# Height y is plane y + 1. A closed plane lies below; an open one and a closed one lie above.
CELLS = (HEIGHT + 3) * PLANE
STEPS = (-1, 1, -PLANE, PLANE, -SPAN, SPAN)
PLANE_STEPS = (-1, 1, 0, 0, -SPAN, SPAN)

_gap = np.maximum(np.abs(np.arange(SPAN) - (SPAN - 1) / 2) - (PADDED - 1) / 2, 0).astype(np.uint8)
DISTANCE = (_gap[:, None] + _gap[None, :]).ravel()
"""Steps from each cell of a plane to the padded middle. Light no brighter than this cannot get there.

The rim is 15 steps away, so light never enters it, and the flood needs no bounds checks.
"""

SIDES_BITS = 6
MAX_PASSAGES = 1 << 18
_ABOVE_WALLS = 3
"""Cells above the highest wall that are lit, since they may own points of its cells."""

LIGHT_SCRATCH = {
    # Each cell that walls close sides of, as cell << SIDES_BITS | sides, and the flags that its block gave it.
    "wall_count": (np.int64, 1),
    "wall_sides": (np.int32, CELLS),
    "flags_under_walls": (np.uint8, CELLS),
    # The two cells in which each passage lies, the two that it joins, and how many steps apart those are.
    "passage_count": (np.int64, 1),
    "passages": (np.int32, (MAX_PASSAGES, 5)),
    "light_flags": (np.uint8, CELLS),
    "sky": (np.uint8, CELLS),
    "block_light": (np.uint8, CELLS),
    "seeds": (np.uint32, CELLS),
    "queue": (np.uint32, 2 * CELLS),
}


@routine
def light_chunk(tables: Around, pages: Around, blocks: BlockTable, work: Scratch) -> None:
    """Fills work.light, which is (HEIGHT + 2) x PADDED x PADDED and flat, with sky << 4 | block."""
    height, padded = max(filled_sections(tables), _walled_sections(work)) * SIZE, work.light
    _fill(work.block_light, 0, min(height + SIZE + 3, HEIGHT + 3) * PLANE, 0)
    emitters = _gather(tables, pages, blocks, height, work)
    # Block light rises into the empty air above the highest block.
    top = height
    if emitters > 0 and work.seeds[emitters - 1] // PLANE > height - SIZE:
        top = min(height + SIZE, HEIGHT)
    _fill(work.light_flags, 0, PLANE, ALL_FACES)
    _fill(work.light_flags, (height + 1) * PLANE, (top + 2) * PLANE, 0)
    _fill(work.light_flags, (top + 2) * PLANE, (top + 3) * PLANE, ALL_FACES)
    _drop_blocked_passages(work, height)
    for n in range(work.wall_count[0]):
        cell = work.wall_sides[n] >> SIDES_BITS
        work.flags_under_walls[n] = work.light_flags[cell]
        work.light_flags[cell] |= work.wall_sides[n] & ALL_FACES
    _flood_through_passages(work.block_light, work, emitters)

    _fill(work.sky, (height + 1) * PLANE, (top + 3) * PLANE, MAX_LIGHT)
    _flood_through_passages(work.sky, work, _cast_sky(work, height))
    # Only blocks make a cave.
    for n in range(work.wall_count[0]):
        work.light_flags[work.wall_sides[n] >> SIDES_BITS] = work.flags_under_walls[n]

    # Below the world is open too, for the undersides of blocks that float there.
    _fill(padded, 0, PADDED_PLANE, layout.OPEN_SKY)
    for plane in range(1, top + 2):
        for z in range(PADDED):
            source = plane * PLANE + (z + SIZE - 1) * SPAN + SIZE - 1
            for x in (0, PADDED - SIZE):
                levels = load(work.sky, source + x) << 4 | load(work.block_light, source + x)
                store(padded, plane * PADDED_PLANE + z * PADDED + x, levels)
    _fill(padded, (top + 2) * PADDED_PLANE, (HEIGHT + 2) * PADDED_PLANE, layout.OPEN_SKY)


@routine
def _fill(array: Array, start: int, stop: int, value: int) -> None:
    part = array[start:stop]
    for i in range(len(part)):
        part[i] = value


@routine
def filled_sections(tables: Around) -> int:
    filled = 0
    for chunk in range(9):
        for section in range(filled, SECTIONS):
            if tables[chunk][section] != ~AIR:
                filled = section + 1
    return filled


@routine
def _walled_sections(work: Scratch) -> int:
    highest = 0
    for n in range(work.wall_count[0]):
        highest = max(highest, work.wall_sides[n])
    return min(((highest >> SIDES_BITS) // PLANE + _ABOVE_WALLS) // SIZE + 1, SECTIONS) if highest else 0


@routine
def _gather(tables: Around, pages: Around, blocks: BlockTable, height: int, work: Scratch) -> int:
    """Fills in the light flags of every cell and seeds the emitters, lowest sub-chunk first. Returns their count."""
    emitters = 0
    for section in range(height // SIZE):
        for chunk in range(9):
            page, cells = tables[chunk][section], pages[chunk]
            corner = (section * SIZE + 1) * PLANE + chunk // 3 * SIZE * SPAN + chunk % 3 * SIZE
            for first in range(0, VOLUME, WIDE):
                # Most cells are like their neighbours, so all get the first one's flags, and the others are corrected.
                usual = ~page if page < 0 else signed(cells[page, first])
                others = 0 if page < 0 else nonzero_mask(load_wide(cells, page * VOLUME + first) ^ usual)
                start, light_flags = corner + (first >> 8) * PLANE + (first >> 4 & 15) * SPAN, blocks.light_flags[usual]
                for row in range(WIDE // SIZE):
                    store(work.light_flags, start + row * SPAN, light_flags)
                if blocks.emission[usual]:
                    others = -1
                while others:
                    n = trailing_zeros(others)
                    others &= others - 1
                    block = np.uint16(~page if page < 0 else cells[page, np.uint64(first + n)])
                    cell = np.uint32(start + (n >> 4) * SPAN + (n & 15))
                    work.light_flags[cell] = blocks.light_flags[block]
                    if blocks.emission[block] and blocks.emission[block] > DISTANCE[cell % np.uint32(PLANE)]:
                        work.block_light[cell] = blocks.emission[block]
                        work.seeds[emitters] = cell
                        emitters += 1
    return emitters


@routine
def _cast_sky(work: Scratch, height: int) -> int:
    """Drops sky light straight down, and seeds the cells where it spreads sideways. Returns their count."""
    seeds = 0
    for plane in range(height, 0, -1):
        start, lit = plane * PLANE, 0
        for cell in range(start, start + PLANE, WIDE):
            above, light_flags = load_wide(work.sky, cell + PLANE), load_wide(work.light_flags, cell)
            deep = (light_flags & CLEAR_LIQUID > 0) & ((above > layout.DEEP_LIGHT) == 0)
            undimmed = (above == MAX_LIGHT) & (light_flags & DIMS_SKY == 0) | deep
            passes = load_wide(work.light_flags, cell + PLANE) & 1 << layout.DOWN | light_flags & 1 << layout.UP == 0
            levels = (above - (undimmed & 1 ^ 1)) & (above > 0) & passes
            store(work.sky, cell, levels)
            lit |= nonzero_mask(levels)
        if lit == 0:
            _fill(work.sky, 0, start, 0)
            return seeds
        for place in range(SPAN, PLANE - SPAN, WIDE):
            spreading = _spreading_cells(work, start + place, load_wide(DISTANCE, place))
            while spreading:
                work.seeds[np.uint64(seeds)] = start + place + trailing_zeros(spreading)
                spreading &= spreading - 1
                seeds += 1
    _fill(work.sky, 0, PLANE, 0)
    return seeds


@routine
def _spreading_cells(work: Scratch, start: int, distances: Lanes) -> int:
    """A bit for each cell from start on that has a much darker open cell beside it."""
    levels = load_wide(work.sky, start)
    found = levels & 0
    for step in (-1, 1, -SPAN, SPAN):
        solid = load_wide(work.light_flags, start + step) & ALL_FACES == ALL_FACES
        found = found | (levels > (load_wide(work.sky, start + step) | solid & MAX_LIGHT) + 1)
    return nonzero_mask(found & (levels > distances))


@routine
def _drop_blocked_passages(work: Scratch, height: int) -> None:
    """Makes those that a block may stop too long for any light. The flags must still be the blocks' alone."""
    for n in range(work.passage_count[0]):
        for end in range(4):
            # Above the height there is only open sky, and the flags are left from another chunk.
            if work.passages[n, end] // PLANE > height or work.light_flags[work.passages[n, end]] & ALL_FACES:
                work.passages[n, 4] = MAX_LIGHT


@routine
def _flood_through_passages(levels: Array, work: Scratch, seeds: int) -> None:
    while True:
        _flood(levels, work.light_flags, work.seeds, seeds, work.queue)
        seeds = 0
        for n in range(work.passage_count[0]):
            for end in range(2, 4):
                cell, level = work.passages[n, end], signed(levels[work.passages[n, end ^ 1]]) - work.passages[n, 4]
                if level > levels[cell] and level > DISTANCE[cell % PLANE]:
                    levels[cell], work.seeds[seeds] = level, cell
                    seeds += 1
        if not seeds:
            return


@routine
def _flood(levels: Array, light_flags: Array, seeds: Array, seed_count: int, queue: Array) -> None:
    """Spreads the brightest light first, so that each cell is settled the first time that it is reached.

    Every cell is queued, and only some are kept: a branch would mostly be mispredicted.
    """
    head = tail = 0
    for level in range(MAX_LIGHT, 1, -1):
        for s in range(seed_count):
            queue[np.uint64(tail)] = seeds[s]
            tail += levels[seeds[s]] == level
        end = tail
        for q in range(head, end):
            cell = queue[np.uint64(q)]
            closed, place = light_flags[cell] & ALL_FACES, cell % np.uint32(PLANE)
            # Light inside a solid block can only be its own, and that does get out.
            if closed == ALL_FACES:
                closed = 0
            for face in range(6):
                beside = np.uint32(cell + STEPS[face])
                passes = (closed >> face | light_flags[beside] >> (face ^ 1)) & 1 == 0
                old = levels[beside]
                reached = passes & (old < level - 1) & (DISTANCE[np.uint32(place + PLANE_STEPS[face])] < level - 1)
                levels[beside] = old + (level - 1 - old) * reached
                queue[np.uint64(tail)] = beside
                tail += reached
        head = end
