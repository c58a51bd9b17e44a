"""Turns one padded sub-chunk into packed quads, with smooth light and ambient occlusion.

Faces are not merged. Once light and occlusion must match, merging saves about a quarter of them, and it
opens cracks at T-junctions.
"""

from typing import NamedTuple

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

# Light samples are summed with sky, block and a count in separate bytes.
BLOCK_BYTE = 8
COUNT_BYTE = 16
QUARTERS = np.array([0, 1024, 512, 342, 256])
"""sum * QUARTERS[count] >> 8 is the mean, in quarter levels."""
ALL_CORNERS = sum(1 << corner * layout.CORNER_BITS for corner in range(4))
PLANT_OPENNESS = 0b11_11_10_10
INNER_OPENNESS = 0b01_01_01_01
FULL_OPENNESS = 0b11_11_11_11


class MeshScratch(NamedTuple):
    looks: Array
    exposed: Array
    found: Array
    """The cell, face and group of each quad to be written."""
    cursors: Array


def mesh_scratch() -> MeshScratch:
    looks, exposed = np.zeros((2, PADDED_VOLUME), np.uint8)
    return MeshScratch(looks, exposed, np.zeros((MAX_QUADS, 3), np.uint32), np.zeros(GROUPS, np.int64))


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
            sky, glow = _smooth_light(light, work.looks, front, direction)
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
            cell = FIRST_CELL + start + x
            block = cells[cell]
            joining = blocks.joining[block]
            for face in range(blocks.first_face[block], blocks.first_face[block + 1]):
                group = signed(blocks.face_groups[face])
                direction = blocks.face_words[face, 0] >> layout.FACE_SHIFT & 7
                if blocks.face_words[face, 1] >> layout.INSET_SHIFT & 15 == 0:
                    # A liquid's surface may lie below whatever covers its block.
                    if not exposed >> direction & 1 and not (
                        joining == FLOWS and direction == UP and corner_drops(cells, blocks, cell, UP) != 0
                    ):
                        continue
                    if joining > DRAPES:
                        group = _group_beside(cells, blocks, cell, direction, group)
                        if group < 0:
                            continue
                work.found[total, 0] = row * SIZE + x
                work.found[total, 1] = face
                work.found[total, 2] = group
                counts[group] += 1
                total += 1
    return total


@routine
def _group_beside(cells: Array, blocks: BlockTable, cell: int, direction: int, group: int) -> int:
    """The group of a see-through block's face, given what it touches; -1 if it is not drawn."""
    block, beside = cells[cell], cell + STEPS[direction]
    joining = blocks.joining[block]
    if joining == FOLIAGE:
        if blocks.joining[cells[beside]] != FOLIAGE:
            return group
        # One two-sided quad serves both blocks.
        return layout.GROUP_INNER if direction & 1 else -1
    return -1 if blocks.kinds[cells[beside]] == blocks.kinds[block] else group


@routine
def _is_slope(cells: Array, cell: int, direction: int) -> bool:
    return bool(cells[cell + STEPS[direction] - PADDED_PLANE] == cells[cell])


@routine
def _flat_light(packed: int, openness: int) -> tuple[int, int]:
    return (packed >> 4) * 4 * ALL_CORNERS | openness << layout.OPENNESS_SHIFT, (packed & 15) * 4 * ALL_CORNERS


@routine
def _sample(packed: int) -> int:
    return packed >> 4 | (packed & 15) << BLOCK_BYTE | 1 << COUNT_BYTE


@routine
def _passes(looks_from: int, looks_to: int, face: int) -> int:
    return ~(looks_from >> face | looks_to >> (face ^ 1)) & 1


@routine
def _smooth_light(light: Array, looks: Array, centre: int, direction: int) -> tuple[int, int]:
    """Words 1 and 2 of a quad. Each corner averages those of its four cells that light can reach."""
    right, up = RIGHT_FACES[direction], UP_FACES[direction]
    own_looks, own = looks[np.uint32(centre)], _sample(light[np.uint32(centre)])
    sky = glow = balance = 0
    for corner in range(4):
        face_u = right ^ (corner == 0 or corner == 3)
        face_v = up ^ (corner < 2)
        side_u, side_v = np.uint32(centre + STEPS[face_u]), np.uint32(centre + STEPS[face_v])
        diagonal = np.uint32(side_u + STEPS[face_v])
        looks_u, looks_v, looks_d = looks[side_u], looks[side_v], looks[diagonal]
        open_u, open_v = _passes(own_looks, looks_u, face_u), _passes(own_looks, looks_v, face_v)
        open_d = open_u & _passes(looks_u, looks_d, face_v) | open_v & _passes(looks_v, looks_d, face_u)
        total = (
            own + _sample(light[side_u]) * open_u + _sample(light[side_v]) * open_v + _sample(light[diagonal]) * open_d
        )
        scale = QUARTERS[np.uint32(total >> COUNT_BYTE)]
        corner_sky, corner_glow = (total & 255) * scale >> 8, (total >> BLOCK_BYTE & 255) * scale >> 8
        shade_u, shade_v = looks_u & SHADES, looks_v & SHADES
        openness = 3 - (shade_u + shade_v + (looks_d & SHADES | shade_u & shade_v)) // SHADES
        sky |= corner_sky << corner * layout.CORNER_BITS | openness << layout.OPENNESS_SHIFT + corner * 2
        glow |= corner_glow << corner * layout.CORNER_BITS
        balance += (openness * 16 + corner_sky + corner_glow) * (1 - 2 * (corner & 1))
    # Splitting along the brighter diagonal keeps a dark corner in its corner.
    return sky, glow | layout.FLIPPED * (balance < 0)
