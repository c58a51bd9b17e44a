"""Turns one padded sub-chunk into packed quads, with smooth light and ambient occlusion.

Faces are not merged. Once light and occlusion must match, merging saves about a quarter of them, and it
opens cracks at T-junctions.
"""

from typing import Any, NamedTuple

import numpy as np

from ecsworld.jit import routine, signed
from ecsworld.voxel import layout
from ecsworld.voxel.layout import ALL_FACES, GROUPS, MAX_QUADS, PADDED, PADDED_PLANE, SIZE, UP, Array
from ecsworld.voxel.surfaces import corner_drops, fit_liquid, is_submerged
from ecsworld.voxel.table import DRAPES, DRAWN, FLOWS, FOLIAGE, SHADES, BlockTable

PADDED_VOLUME = PADDED**3
STEPS = np.array(layout.NORMALS[:6]) @ (1, PADDED_PLANE, PADDED)
RIGHT_FACES = np.array([layout.NORMALS.index(axis) for axis in layout.RIGHTS[:6]])
UP_FACES = np.array([layout.NORMALS.index(axis) for axis in layout.UPS[:6]])
FIRST_CELL = PADDED_PLANE + PADDED + 1
LOW_SIDES = 1 << layout.WEST | 1 << layout.DOWN | 1 << layout.NORTH

# A cell's sample holds its sky light, its block light and a count of one, spaced so that samples can be summed.
# Above them lie its looks.
GLOW_AT, COUNT_AT, LOOKS_AT = 16, 8, 24
LEVELS = 63 | 63 << GLOW_AT
QUARTERS = np.array([0, 1024, 512, 342, 256])
"""sum * QUARTERS[count] >> 8 is the mean, in quarter levels."""
ALL_CORNERS = sum(1 << corner * layout.CORNER_BITS for corner in range(4))
PLANT_OPENNESS = 0b11_11_10_10
INNER_OPENNESS = 0b01_01_01_01
FULL_OPENNESS = 0b11_11_11_11


class MeshScratch(NamedTuple):
    looks: Array
    samples: Array
    exposed: Array
    found: Array
    """The cell, face and group of each quad to be written."""
    cursors: Array


def mesh_scratch() -> MeshScratch:
    looks, exposed = np.zeros((2, PADDED_VOLUME), np.uint8)
    samples, found = np.zeros(PADDED_VOLUME, np.uint32), np.zeros((MAX_QUADS + 1, 3), np.uint32)
    return MeshScratch(looks, samples, exposed, found, np.zeros(GROUPS, np.int64))


@routine
def mesh_section(
    cells: Array,
    light: Array,
    blocks: BlockTable,
    origin: int,
    work: MeshScratch,
    quads: Array,
    counts: Array,
) -> int:
    """Writes the quads by group, and the size of each group. origin is word 0 of the corner block.

    Leaves each cell's looks in work. Returns the number of quads.
    """
    for i in range(PADDED_VOLUME):
        work.looks[i] = blocks.looks[cells[i]]
    _mark_exposed(work.looks, work.exposed)
    total = _find_faces(cells, blocks, work, counts)
    _sample(light, work.looks, work.samples[: PADDED_VOLUME * (total > 0)])
    start = 0
    for group in range(GROUPS):
        work.cursors[group] = start
        start += counts[group]

    for n in range(total):
        place, face, group = work.found[n, 0], work.found[n, 1], work.found[n, 2]
        x, z, y = place & 15, place >> 4 & 15, place >> 8
        cell = FIRST_CELL + y * PADDED_PLANE + z * PADDED + x
        flags, rectangle = signed(blocks.face_words[face, 0]), signed(blocks.face_words[face, 1])
        direction = flags >> layout.FACE_SHIFT & 7
        if flags & layout.LIQUID:
            rectangle = fit_liquid(cells, blocks, cell, direction, rectangle)
        elif blocks.joining[cells[cell]] == DRAPES and direction >> 1 != 1 and _is_slope(cells, cell, direction):
            # Otherwise a grassy hill seen from the side would be mostly earth.
            rectangle = signed(blocks.face_words[blocks.first_face[cells[cell]] + UP, 1])
        if direction >= layout.DIAGONAL_A:
            sky, glow = _flat_light(light[cell], PLANT_OPENNESS)
        elif group == layout.GROUP_INNER:
            sky, glow = _flat_light(light[cell], INNER_OPENNESS)
            flags |= layout.TWO_SIDED
        else:
            # A face on the block's boundary is lit by the layer of cells before it; any other by its own.
            on_boundary = rectangle >> layout.INSET_SHIFT & 15 == 0
            if direction == UP and rectangle >> layout.SLOPED_SHIFT & 1:
                on_boundary = False
            front = cell + STEPS[direction] * on_boundary
            sky, glow = _smooth_light(work.samples, front, direction)
            if flags & layout.LIQUID:
                sky |= FULL_OPENNESS << layout.OPENNESS_SHIFT
            elif group != layout.GROUP_BLENDED and blocks.joining[cells[front]] == FLOWS:
                flags |= layout.LIQUID * is_submerged(cells, blocks, front, direction)
        out = work.cursors[group]
        work.cursors[group] = out + 1
        quads[out, 0] = origin + (x | z << layout.Z_SHIFT | y << layout.Y_SHIFT)
        quads[out, 1] = sky
        quads[out, 2] = glow | flags
        quads[out, 3] = rectangle
    return total


@routine
def _mark_exposed(looks: Array, exposed: Array) -> None:
    """For each drawn cell, counting from FIRST_CELL, a bit for each side that no neighbour covers."""
    for i in range(PADDED_VOLUME - 2 * FIRST_CELL):
        cell = i + FIRST_CELL
        low = looks[cell - 1] & 0b10 | looks[cell - PADDED_PLANE] & 0b1000 | looks[cell - PADDED] & 0b100000
        high = looks[cell + 1] & 0b1 | looks[cell + PADDED_PLANE] & 0b100 | looks[cell + PADDED] & 0b10000
        exposed[i] = ((low >> 1 | high << 1) ^ ALL_FACES) * (looks[cell] & DRAWN != 0)


@routine
def _find_faces(cells: Array, blocks: BlockTable, work: MeshScratch, counts: Array) -> int:
    for group in range(GROUPS):
        counts[group] = 0
    total = 0
    for row in range(SIZE * SIZE):
        start = (row >> 4) * PADDED_PLANE + (row & 15) * PADDED
        any_exposed = 0
        for x in range(SIZE):
            any_exposed |= work.exposed[start + x]
        if any_exposed == 0:
            continue
        for x in range(SIZE):
            exposed = work.exposed[start + x]
            if exposed == 0:
                continue
            cell = np.uint32(FIRST_CELL + start + x)
            block, hidden, inner = cells[cell], ALL_FACES ^ exposed, 0
            joining = blocks.joining[block]
            if joining == FOLIAGE:
                # One two-sided quad serves both blocks.
                inner = _sides_alike(cells, blocks.joining, cell)
                hidden |= inner & LOW_SIDES
            elif joining > DRAPES:
                # A liquid's surface may lie below whatever covers its block.
                if joining == FLOWS and hidden >> UP & 1 and corner_drops(cells, blocks, signed(cell), UP) != 0:
                    hidden ^= 1 << UP
                hidden |= _sides_alike(cells, blocks.kinds, cell)
                if hidden == ALL_FACES:
                    continue
            # Every face is written, and only some are kept: a branch here would mostly be mispredicted.
            for face in range(blocks.first_face[block], blocks.first_face[block + 1]):
                on_boundary = blocks.face_words[face, 1] >> layout.INSET_SHIFT & 15 == 0
                side = signed(on_boundary) << (blocks.face_words[face, 0] >> layout.FACE_SHIFT & 7)
                group = layout.GROUP_INNER if inner & side else signed(blocks.face_groups[face])
                found = work.found[np.uint32(total)]
                found[0], found[1], found[2] = row * SIZE + x, face, group
                counts[np.uint32(group)] += hidden & side == 0
                total += hidden & side == 0
    return total


@routine
def _sides_alike(cells: Array, traits: Array, cell: Any) -> int:
    """A bit for each side on which the neighbour has the same trait, which is looked up by block."""
    sides = 0
    for side in range(6):
        sides |= (traits[cells[np.uint32(cell + STEPS[side])]] == traits[cells[cell]]) << side
    return sides


@routine
def _is_slope(cells: Array, cell: int, direction: int) -> bool:
    return bool(cells[cell + STEPS[direction] - PADDED_PLANE] == cells[cell])


@routine
def _flat_light(packed: int, openness: int) -> tuple[int, int]:
    return (packed >> 4) * 4 * ALL_CORNERS | openness << layout.OPENNESS_SHIFT, (packed & 15) * 4 * ALL_CORNERS


@routine
def _sample(light: Array, looks: Array, samples: Array) -> None:
    for i in range(len(samples)):
        samples[i] = light[i] >> 4 | (light[i] & 15) << GLOW_AT | 1 << COUNT_AT | looks[i] << LOOKS_AT


@routine
def _passes(source: int, target: int, face: int) -> int:
    """All ones if light goes from one sample to the next through that face, and else zero."""
    return ((source >> face | target >> (face ^ 1)) >> LOOKS_AT & 1) - 1


@routine
def _smooth_light(samples: Array, centre: int, direction: int) -> tuple[int, int]:
    """Words 1 and 2 of a quad. Each corner averages those of its four cells that light can reach."""
    right, up = RIGHT_FACES[np.uint32(direction)], UP_FACES[np.uint32(direction)]
    across, along = STEPS[np.uint32(right)], STEPS[np.uint32(up)]
    own = signed(samples[np.uint32(centre)])
    sky = glow = balance = 0
    for corner in range(4):
        back_u, back_v = corner == 0 or corner == 3, corner < 2
        face_u, step_u = right ^ back_u, -across if back_u else across
        face_v, step_v = up ^ back_v, -along if back_v else along
        u, v = signed(samples[np.uint32(centre + step_u)]), signed(samples[np.uint32(centre + step_v)])
        diagonal = signed(samples[np.uint32(centre + step_u + step_v)])
        open_u, open_v = _passes(own, u, face_u), _passes(own, v, face_v)
        open_diagonal = open_u & _passes(u, diagonal, face_v) | open_v & _passes(v, diagonal, face_u)
        total = own + (u & open_u) + (v & open_v) + (diagonal & open_diagonal)
        means = (total & LEVELS) * QUARTERS[np.uint32(total >> COUNT_AT & 7)] >> 8
        corner_sky, corner_glow = means & 63, means >> GLOW_AT & 63
        shade = SHADES << LOOKS_AT
        openness = 3 - ((u & shade) + (v & shade) + ((diagonal | u & v) & shade)) // shade
        sky |= corner_sky << corner * layout.CORNER_BITS | openness << layout.OPENNESS_SHIFT + corner * 2
        glow |= corner_glow << corner * layout.CORNER_BITS
        balance += (openness * 16 + corner_sky + corner_glow) * (1 - 2 * (corner & 1))
    # Splitting along the brighter diagonal keeps a dark corner in its corner.
    return sky, glow | layout.FLIPPED * (balance < 0)
