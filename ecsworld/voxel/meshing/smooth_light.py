"""Smooth light and ambient occlusion at the corners of quads, for sixteen quads at a time."""

import numpy as np

from ecsworld.jit import Scratch, routine
from ecsworld.maths import Array
from ecsworld.voxel import layout
from ecsworld.voxel.block_types.table import CASTS_AO
from ecsworld.voxel.layout import ALL_FACES, CORNER_BITS, PADDED, PADDED_VOLUME, SIZE, STEPS
from ecsworld.voxel.meshing.light import PLANE, SIDES_BITS, SPAN
from ecsworld.voxel.simd import Lanes, load, store, widen

RIGHT_FACES = np.array([layout.NORMALS.index(axis) for axis in layout.RIGHTS[:6]])
UP_FACES = np.array([layout.NORMALS.index(axis) for axis in layout.UPS[:6]])
ALL_CORNERS = sum(1 << corner * CORNER_BITS for corner in range(4))

# A cell's sample holds its two lights, spaced so that four can be summed. CASTS_AO and its closed sides fill the gaps.
BLOCK_LIGHT_SHIFT, AO_BIT, CLOSED_SHIFT = CORNER_BITS, 4, 10
LEVELS = 15 | 15 << BLOCK_LIGHT_SHIFT
# Above the two lights, a sum holds how many cells are in it.
COUNT_SHIFT = 2 * CORNER_BITS
ONE_LIGHT = (1 << CORNER_BITS) - 1

BATCH = 8 * SIZE
MIDDLE = 4 * BATCH
SHADING_SCRATCH = {
    "samples": (np.uint16, PADDED_VOLUME),
    # For a batch of quads: the samples of the 3 x 3 cells before each, by v and then u, and the results.
    "around": (np.uint16, 9 * BATCH),
    "sky_words": (np.uint32, BATCH),
    "block_words": (np.uint32, BATCH),
}


@routine
def take_samples(light: Array, bottom: int, work: Scratch) -> None:
    """bottom is the height of the sub-chunk."""
    for i in range(PADDED_VOLUME):
        traits = (work.mesh_flags[i] & CASTS_AO != 0) << AO_BIT | (work.mesh_flags[i] & ALL_FACES) << CLOSED_SHIFT
        work.samples[i] = light[i] >> 4 | (light[i] & 15) << BLOCK_LIGHT_SHIFT | traits
    for n in range(work.wall_count[0]):
        cell = work.wall_sides[n] >> SIDES_BITS
        plane, z, x = cell // PLANE - bottom, cell % PLANE // SPAN - (SIZE - 1), cell % SPAN - (SIZE - 1)
        if 0 <= plane < PADDED and 0 <= z < PADDED and 0 <= x < PADDED:
            work.samples[(plane * PADDED + z) * PADDED + x] |= (work.wall_sides[n] & ALL_FACES) << CLOSED_SHIFT


@routine
def flat_light(packed: int, ao: int) -> tuple[int, int]:
    """Words 1 and 2 of a quad that has one cell's light all over."""
    return (packed >> 4) * 4 * ALL_CORNERS | ao << layout.AO_SHIFT, (packed & 15) * 4 * ALL_CORNERS


@routine
def shade(work: Scratch, start: int, end: int, direction: int, quads: Array) -> None:
    """Adds light to words 1 and 2 of a run of quads that face one way. work.fronts has the cell that lights each."""
    right, up = RIGHT_FACES[direction], UP_FACES[direction]
    across, along = STEPS[right], STEPS[up]
    for first in range(start, end, BATCH):
        count = min(BATCH, end - first)
        for n in range(count):
            front = work.fronts[np.uint64(first + n)]
            for place in range(9):
                cell = front + (place % 3 - 1) * across + (place // 3 - 1) * along
                work.around[np.uint64(place * BATCH + n)] = work.samples[np.uint64(cell)]
        for n in range(0, count, SIZE):
            _shade_lanes(work, n, right, up)
        for n in range(count):
            quads[np.uint64(4 * (first + n) + 1)] |= work.sky_words[n]
            quads[np.uint64(4 * (first + n) + 2)] |= work.block_words[n]


@routine
def _shade_lanes(work: Scratch, n: int, right: int, up: int) -> None:
    own = load(work.around, MIDDLE + n)
    balance = own & 0
    sky_words = block_words = widen(balance)
    for corner in range(4):
        back_u, back_v = corner == 0 or corner == 3, corner < 2
        to_u, to_v = -BATCH if back_u else BATCH, -3 * BATCH if back_v else 3 * BATCH
        u, v = load(work.around, MIDDLE + n + to_u), load(work.around, MIDDLE + n + to_v)
        diagonal = load(work.around, MIDDLE + n + to_u + to_v)
        sky, block_light = _means(_sum_reachable(own, u, v, diagonal, right ^ back_u, up ^ back_v))
        ao = (u >> AO_BIT & 1) + (v >> AO_BIT & 1) + ((diagonal | u & v) >> AO_BIT & 1) ^ 3
        sky_words = sky_words | widen(sky) << corner * CORNER_BITS | widen(ao) << layout.AO_SHIFT + corner * 2
        block_words = block_words | widen(block_light) << corner * CORNER_BITS
        balance = balance + (ao * 16 + sky + block_light) * (1 - 2 * (corner & 1))
    store(work.sky_words, n, sky_words)
    # Splitting along the brighter diagonal keeps a dark corner in its corner. The top bit is the sign.
    store(work.block_words, n, block_words | widen(balance >> 15) * layout.FLIPPED)


@routine
def _sum_reachable(own: Lanes, u: Lanes, v: Lanes, diagonal: Lanes, face_u: int, face_v: int) -> Lanes:
    """The sum of those of a corner's four cells that light can reach from the first."""
    open_u, open_v = _passes(own, u, face_u), _passes(own, v, face_v)
    open_diagonal = open_u & _passes(u, diagonal, face_v) | open_v & _passes(v, diagonal, face_u)
    return _term(own) + (_term(u) & open_u) + (_term(v) & open_v) + (_term(diagonal) & open_diagonal)


@routine
def _passes(source: Lanes, target: Lanes, face: int) -> Lanes:
    return source & 1 << CLOSED_SHIFT + face | target & 1 << CLOSED_SHIFT + (face ^ 1) == 0


@routine
def _term(sample: Lanes) -> Lanes:
    return sample & LEVELS | 1 << COUNT_SHIFT


@routine
def _means(total: Lanes) -> tuple[Lanes, Lanes]:
    """Of sky light and block light, in quarter levels."""
    count = total >> COUNT_SHIFT
    scale = (count == 1) & 1024 | (count == 2) & 512 | (count == 3) & 342 | (count == 4) & 256
    return (total & ONE_LIGHT) * scale >> 8, (total >> BLOCK_LIGHT_SHIFT & ONE_LIGHT) * scale >> 8
