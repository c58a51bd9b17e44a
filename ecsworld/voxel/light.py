"""Sky light and block light for one chunk, flood-filled from the blocks of the nine around it.

Light travels at most 14 blocks sideways, so those nine decide the light of the middle chunk and of a
border one block wide. Nothing is carried between calls, and so the order of loading cannot matter.

Light passes between two cells unless either's facing side is closed, and loses one level a step.
Full sky light goes straight down without loss, until it meets water or leaves.
"""

from typing import NamedTuple

import numpy as np

from ecsworld.jit import routine
from ecsworld.voxel.layout import (
    AIR,
    ALL_FACES,
    DOWN,
    HEIGHT,
    MAX_LIGHT,
    PADDED,
    PADDED_PLANE,
    SECTIONS,
    SIZE,
    UP,
    Array,
)
from ecsworld.voxel.table import DIMS, EMITS, BlockTable

SPAN = 3 * SIZE
PLANE = SPAN * SPAN
# Height y is plane y + 1. A closed plane lies below; an open one and a closed one lie above.
CELLS = (HEIGHT + 3) * PLANE
STEPS = (-1, 1, -PLANE, PLANE, -SPAN, SPAN)
OPEN_SKY = MAX_LIGHT << 4

_gap = np.maximum(np.abs(np.arange(SPAN) - (SPAN - 1) / 2) - (PADDED - 1) / 2, 0).astype(np.uint8)
DISTANCE = (_gap[:, None] + _gap[None, :]).ravel()
"""Steps from each cell of a plane to the padded middle. Light no brighter than this cannot get there.

The rim is 15 steps away, so light never enters it, and the flood needs no bounds checks.
"""


class LightScratch(NamedTuple):
    optics: Array
    sky: Array
    glow: Array
    seeds: Array
    queue: Array
    spills: Array


def light_scratch() -> LightScratch:
    optics, sky, glow = np.zeros((3, CELLS), np.uint8)
    return LightScratch(
        optics,
        sky,
        glow,
        np.zeros(CELLS, np.uint32),
        np.zeros(2 * CELLS, np.uint32),
        np.zeros(PLANE, np.uint8),
    )


@routine
def light_chunk(
    tables: tuple[Array, ...], pages: tuple[Array, ...], blocks: BlockTable, work: LightScratch, padded: Array
) -> None:
    """Fills padded, which is (HEIGHT + 2) x PADDED x PADDED and flat, with sky << 4 | block."""
    height = _filled_sections(tables) * SIZE
    _fill(work.glow, 0, min(height + SIZE + 3, HEIGHT + 3) * PLANE, 0)
    emitters = _gather(tables, pages, blocks, height, work)
    # Block light rises into the empty air above the highest block.
    top = height
    if emitters > 0 and work.seeds[emitters - 1] // PLANE > height - SIZE:
        top = min(height + SIZE, HEIGHT)
    _fill(work.optics, 0, PLANE, ALL_FACES)
    _fill(work.optics, (height + 1) * PLANE, (top + 2) * PLANE, 0)
    _fill(work.optics, (top + 2) * PLANE, (top + 3) * PLANE, ALL_FACES)
    _flood(work.glow, work.optics, work.seeds, emitters, work.queue)

    _fill(work.sky, (height + 1) * PLANE, (top + 3) * PLANE, MAX_LIGHT)
    _flood(work.sky, work.optics, work.seeds, _cast_sky(work, height), work.queue)

    # Below the world is open too, for the undersides of blocks that float there.
    _fill(padded, 0, PADDED_PLANE, OPEN_SKY)
    for plane in range(1, top + 2):
        for z in range(PADDED):
            source = plane * PLANE + (z + SIZE - 1) * SPAN + SIZE - 1
            sky, glow, row = (
                work.sky[source:],
                work.glow[source:],
                padded[plane * PADDED_PLANE + z * PADDED :],
            )
            for x in range(PADDED):
                row[x] = sky[x] << 4 | glow[x]
    _fill(padded, (top + 2) * PADDED_PLANE, (HEIGHT + 2) * PADDED_PLANE, OPEN_SKY)


@routine
def _fill(array: Array, start: int, stop: int, value: int) -> None:
    part = array[start:stop]
    for i in range(len(part)):
        part[i] = value


@routine
def _filled_sections(tables: tuple[Array, ...]) -> int:
    filled = 0
    for chunk in range(9):
        for section in range(filled, SECTIONS):
            if tables[chunk][section] != ~AIR:
                filled = section + 1
    return filled


@routine
def _gather(
    tables: tuple[Array, ...], pages: tuple[Array, ...], blocks: BlockTable, height: int, work: LightScratch
) -> int:
    """Fills in the optics of every cell and seeds the emitters, lowest sub-chunk first. Returns their count."""
    emitters = 0
    for section in range(height // SIZE):
        for chunk in range(9):
            page, cells = tables[chunk][section], pages[chunk]
            corner = (section * SIZE + 1) * PLANE + chunk // 3 * SIZE * SPAN + chunk % 3 * SIZE
            for row in range(SIZE * SIZE):
                start = corner + (row >> 4) * PLANE + (row & 15) * SPAN
                optics = work.optics[start:]
                if page < 0:
                    seen = blocks.optics[~page]
                    for x in range(SIZE):
                        optics[x] = seen
                else:
                    seen = 0
                    for x in range(SIZE):
                        value = blocks.optics[cells[page, row * SIZE + x]]
                        optics[x] = value
                        seen |= value
                if seen & EMITS:
                    for x in range(SIZE):
                        level = blocks.emission[~page if page < 0 else cells[page, row * SIZE + x]]
                        if level > DISTANCE[(start + x) % PLANE]:
                            work.glow[start + x] = level
                            work.seeds[emitters] = start + x
                            emitters += 1
    return emitters


@routine
def _cast_sky(work: LightScratch, height: int) -> int:
    """Drops sky light straight down, and seeds the cells where it spills sideways. Returns their count."""
    seeds = 0
    for plane in range(height, 0, -1):
        start = plane * PLANE
        sky, sky_above = work.sky[start:], work.sky[start + PLANE :]
        optics, optics_above = work.optics[start:], work.optics[start + PLANE :]
        any_light = np.uint8(0)
        for i in range(PLANE):
            level = sky_above[i]
            direct = (level == MAX_LIGHT) & (optics[i] & DIMS == 0)
            level = np.uint8(level - np.uint8((level > 0) & (not direct)))
            shut = (optics_above[i] & 1 << DOWN) | (optics[i] & 1 << UP)
            sky[i] = np.uint8(0) if shut else level
            any_light = np.uint8(any_light | sky[i])
        if any_light == 0:
            _fill(work.sky, 0, start, 0)
            return seeds
        if _mark_spills(sky, optics, work.spills):
            for i in range(PLANE - 2 * SPAN):
                if work.spills[i]:
                    work.seeds[seeds] = start + SPAN + i
                    seeds += 1
    _fill(work.sky, 0, PLANE, 0)
    return seeds


@routine
def _mark_spills(sky: Array, optics: Array, spills: Array) -> bool:
    """Marks the cells of a plane, from its second row on, that have a much darker cell beside them."""
    found = np.uint8(0)
    for i in range(PLANE - 2 * SPAN):
        darkest = min(
            min(_level_if_open(sky, optics, i), _level_if_open(sky, optics, i + 2 * SPAN)),
            min(_level_if_open(sky, optics, i + SPAN - 1), _level_if_open(sky, optics, i + SPAN + 1)),
        )
        level = sky[i + SPAN]
        spills[i] = (level > np.uint8(darkest + 1)) & (level > DISTANCE[i + SPAN])
        found = np.uint8(found | spills[i])
    return bool(found)


@routine
def _level_if_open(sky: Array, optics: Array, i: int) -> np.uint8:
    return np.uint8(sky[i] | MAX_LIGHT * (optics[i] & ALL_FACES == ALL_FACES))


@routine
def _flood(levels: Array, optics: Array, seeds: Array, seed_count: int, queue: Array) -> None:
    """Spreads the brightest light first, so that each cell is settled the first time that it is reached."""
    head = tail = 0
    for level in range(MAX_LIGHT, 1, -1):
        for s in range(seed_count):
            if levels[seeds[s]] == level:
                queue[tail] = seeds[s]
                tail += 1
        end = tail
        for q in range(head, end):
            cell = queue[q]
            closed = optics[cell] & ALL_FACES
            # Light inside a solid block can only be its own, and that does get out.
            if closed == ALL_FACES:
                closed = 0
            for face in range(6):
                beside = np.uint32(cell + STEPS[face])
                if levels[beside] >= level - 1 or (closed >> face | optics[beside] >> (face ^ 1)) & 1:
                    continue
                if level - 1 > DISTANCE[beside % np.uint32(PLANE)]:
                    levels[beside] = level - 1
                    queue[tail] = beside
                    tail += 1
        head = end
