"""Picks the sub-chunks that the camera can see, and the ranges of their quads to draw."""

from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.voxel import layout
from ecsworld.voxel.layout import ALL_FACES, NORMALS, SECTIONS, SIZE, Array

GRID = layout.WRAP // SIZE
"""Chunks are looked up by x and z modulo this."""
LEVELS = SECTIONS + 2
"""The sub-chunks of a chunk, with the open space below and above it."""
STARTED = 1 << 6
INDICES_PER_QUAD = 6
OPAQUE, MASKED, BLENDED = range(3)
_HALF = SIZE / 2


class MeshGrid(NamedTuple):
    """Indexed [x % GRID, z % GRID, sub-chunk]."""

    rows: Array
    """The mesh's row plus one; 0 where there is none."""
    walls: Array


class DrawLists(NamedTuple):
    """The arguments of three multi-draws, indexed by OPAQUE, MASKED or BLENDED."""

    counts: Array
    bases: Array
    totals: Array
    blended_rows: Array


def draw_lists(meshes: int) -> DrawLists:
    most_a_mesh = layout.GROUP_BLENDED - layout.GROUP_MASKED
    counts, bases = np.zeros((2, 3, meshes * most_a_mesh), np.int32)
    return DrawLists(counts, bases, np.zeros(3, np.int64), np.zeros(meshes + 1, np.int32))


def mesh_grid() -> MeshGrid:
    return MeshGrid(np.zeros((GRID, GRID, SECTIONS), np.int32), np.zeros((GRID, GRID, SECTIONS, 6), np.uint8))


def sight_buffers(radius: int) -> tuple[Array, Array]:
    side = 2 * radius + 3
    return np.zeros((side, side, LEVELS), np.uint8), np.zeros((side * side * LEVELS, 3), np.int32)


@kernel
def find_visible(
    grid: MeshGrid, eye: Array, planes: Array, reach: float, entered: Array, queue: Array, visible: Array
) -> int:
    """Lists the rows of visible meshes, nearest first, and returns their count.

    It walks outwards from the eye, only ever away from it, through sub-chunks that are in the frustum and
    have open space from a side that it came in by to the side that it leaves by. Every line of sight is
    such a walk, so nothing that can be seen is missed. planes are relative to the eye.
    """
    entered[:, :, :] = 0
    middle = len(entered) // 2
    home_x, home_z = int(np.floor(eye[0] / SIZE)), int(np.floor(eye[2] / SIZE))
    home_y = min(max(int(np.floor(eye[1] / SIZE)), -1), SECTIONS)
    entered[middle, middle, home_y + 1] = STARTED
    queue[0, 0], queue[0, 1], queue[0, 2] = 0, home_y, 0
    head, tail, count = 0, 1, 0
    while head < tail:
        dx, y, dz = queue[head, 0], queue[head, 1], queue[head, 2]
        head += 1
        exits = ALL_FACES
        if 0 <= y < SECTIONS:
            slot_x, slot_z = (home_x + dx) & GRID - 1, (home_z + dz) & GRID - 1
            if grid.rows[slot_x, slot_z, y]:
                visible[count] = grid.rows[slot_x, slot_z, y] - 1
                count += 1
            sides = entered[middle + dx, middle + dz, y + 1]
            if not sides & STARTED:
                exits = 0
                for side in range(6):
                    exits |= ~grid.walls[slot_x, slot_z, y, side] * (sides >> side & 1)
        backwards = (dx > 0) | (dx < 0) << 1 | (y > home_y) << 2 | (y < home_y) << 3 | (dz > 0) << 4 | (dz < 0) << 5
        for face in range(6):
            if not (exits & ~backwards) >> face & 1:
                continue
            to_x, to_y, to_z = dx + NORMALS[face][0], y + NORMALS[face][1], dz + NORMALS[face][2]
            if not (-1 <= to_y <= SECTIONS and abs(to_x) <= middle and abs(to_z) <= middle):
                continue
            sides = entered[middle + to_x, middle + to_z, to_y + 1]
            entered[middle + to_x, middle + to_z, to_y + 1] = sides | 1 << (face ^ 1)
            if sides:
                continue
            x, z = (home_x + to_x) * SIZE + _HALF - eye[0], (home_z + to_z) * SIZE + _HALF - eye[2]
            # The space above and below the world has no end, so it is never outside the frustum.
            if _gap_squared(x, 0.0, z) <= reach * reach and (
                not 0 <= to_y < SECTIONS or _in_frustum(planes, x, to_y * SIZE + _HALF - eye[1], z)
            ):
                queue[tail, 0], queue[tail, 1], queue[tail, 2] = to_x, to_y, to_z
                tail += 1
    return count


@routine
def _gap_squared(x: float, y: float, z: float) -> float:
    """From the eye to the nearest point of the sub-chunk with this centre."""
    x, y, z = max(abs(x) - _HALF, 0.0), max(abs(y) - _HALF, 0.0), max(abs(z) - _HALF, 0.0)
    return x * x + y * y + z * z


@routine
def _in_frustum(planes: Array, x: float, y: float, z: float) -> bool:
    for p in range(len(planes)):
        a, b, c = planes[p, 0], planes[p, 1], planes[p, 2]
        # Plants lean a little out of their blocks.
        if a * x + b * y + c * z + planes[p, 3] < -(_HALF + 0.5) * (abs(a) + abs(b) + abs(c)):
            return False
    return True


@kernel
def find_within(corners: Array, eligible: Array, eye: Array, planes: Array, found: Array) -> int:
    """Lists the eligible rows that touch the space inside the planes, whatever hides them from the eye."""
    count = 0
    for row in range(len(eligible)):
        x, y, z = _centre(corners, row, eye)
        if eligible[row] and _in_frustum(planes, x, y, z):
            found[count] = row
            count += 1
    return count


@routine
def _centre(corners: Array, row: int, origin: Array) -> tuple[float, float, float]:
    return corners[row, 0] + _HALF - origin[0], corners[row, 1] + _HALF - origin[1], corners[row, 2] + _HALF - origin[2]


@kernel
def list_draws(
    visible: Array, corners: Array, starts: Array, eye: Array, viewer: Array, ranges: Array, draws: DrawLists
) -> None:
    """Fills one multi-draw for each of OPAQUE, MASKED and BLENDED, leaving out groups that face away from viewer.

    starts gives each mesh's first quad of each group. ranges says how near the eye plants and inner leaves must
    be. Blended draws come out in the reverse order of visible, one a mesh.
    """
    draws.totals[:] = 0
    for n in range(len(visible)):
        row = visible[n]
        x, y, z = _centre(corners, row, viewer)
        facing = (x > -_HALF) | (x < _HALF) << 1 | (y > -_HALF) << 2
        facing |= (y < _HALF) << 3 | (z > -_HALF) << 4 | (z < _HALF) << 5
        x, y, z = _centre(corners, row, eye)
        gap = _gap_squared(x, y, z)
        groups = facing << layout.GROUP_OPAQUE | facing << layout.GROUP_MASKED
        groups |= (gap < ranges[0] ** 2) << layout.GROUP_PLANTS | (gap < ranges[1] ** 2) << layout.GROUP_INNER
        for group in range(layout.GROUP_BLENDED):
            if groups >> group & 1:
                which = OPAQUE if group < layout.GROUP_MASKED else MASKED
                _append(draws, which, starts[row, group], starts[row, group + 1])
        row = visible[len(visible) - 1 - n]
        draws.blended_rows[draws.totals[BLENDED]] = row
        _append(draws, BLENDED, starts[row, layout.GROUP_BLENDED], starts[row, layout.GROUPS])


@routine
def _append(draws: DrawLists, which: int, start: int, end: int) -> None:
    if start == end:
        return
    last = draws.totals[which] - 1
    if which != BLENDED and last >= 0:
        quads = draws.counts[which, last] // INDICES_PER_QUAD
        if draws.bases[which, last] == (start - quads) * 4 and quads + end - start <= layout.MAX_QUADS:
            draws.counts[which, last] += (end - start) * INDICES_PER_QUAD
            return
    draws.counts[which, last + 1] = (end - start) * INDICES_PER_QUAD
    draws.bases[which, last + 1] = start * 4
    draws.totals[which] += 1
