"""Picks the sub-chunks that the camera can see, and the ranges of their quads to draw.

As well as frustum culling, it does occlusion culling: it walks outwards from the eye through sub-chunks that have open
space from side to side (see meshing/connectivity.py), which skips most caves.
"""

from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine, signed
from ecsworld.maths import Array
from ecsworld.voxel import layout
from ecsworld.voxel.layout import ALL_FACES, SECTIONS, SIZE

GRID = layout.WRAP // SIZE
"""Chunks are looked up by x and z modulo this."""
LEVELS = SECTIONS + 2
"""The sub-chunks of a chunk, with the open space below and above it."""
INDICES_PER_QUAD = 6
OPAQUE, MASKED, BLENDED = range(3)
_Run = tuple[int, int, int]
"""How many draws a list has, and the quads at which its last one starts and ends."""
_NO_RUN: _Run = 0, -1, -1
_HALF = SIZE / 2
_MARGIN = _HALF + 0.5
"""From a sub-chunk's centre to the furthest that it reaches. Plants lean a little out of their blocks."""


class MeshGrid(NamedTuple):
    """Indexed [x % GRID, z % GRID, sub-chunk]."""

    rows: Array
    """The mesh's row plus one; 0 where there is none."""
    blocked: Array
    """By side, the sides that cannot be seen from it."""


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


def sight_buffers(radius: int) -> tuple[Array, Array, Array]:
    """The working arrays of find_visible: entered, found and tally."""
    side = 2 * radius + 3
    found = np.zeros((side * side * SECTIONS + 1, 2), np.int32)
    return np.zeros((side + 2, side + 2, 2), np.int32), found, np.zeros(side + LEVELS, np.int32)


@kernel
def find_visible(
    grid: MeshGrid, eye: Array, planes: Array, reach: float, entered: Array, found: Array, tally: Array, visible: Array
) -> int:
    """Lists the rows of visible meshes by their Manhattan distance, nearest first, and returns their count.

    It walks outwards from the eye, only ever away from it, through sub-chunks that are in the frustum and
    have open space from a side that it came in by to the side that it leaves by. Every line of sight is
    such a walk, so nothing that can be seen is missed. planes are relative to the eye.

    It goes a chunk at a time. entered has a bit for each level at which the walk comes in along x, and along z.
    It is cleared as it is read, and its border is never read.
    """
    middle, count = len(entered) // 2, 0
    home_x, home_z = int(np.floor(eye[0] / SIZE)), int(np.floor(eye[2] / SIZE))
    home_y = min(max(int(np.floor(eye[1] / SIZE)), -1), SECTIONS)
    for across in range(len(entered) - 2):
        dx = _outwards(across)
        for along in range(len(entered) - 2):
            dz = _outwards(along)
            by_x, by_z = entered[middle + dx, middle + dz, 0], entered[middle + dx, middle + dz, 1]
            if by_x | by_z == 0 and across + along > 0:
                continue
            entered[middle + dx, middle + dz, 0] = entered[middle + dx, middle + dz, 1] = 0
            x, z = (home_x + dx) * SIZE + _HALF - eye[0], (home_z + dz) * SIZE + _HALF - eye[2]
            if _gap_squared(x, 0.0, z) > reach * reach:
                continue
            slot_x, slot_z = (home_x + dx) & GRID - 1, (home_z + dz) & GRID - 1
            low, high = _levels_in_frustum(planes, x, eye[1], z)
            blocked = grid.blocked[slot_x, slot_z]
            seen, west, east, north, south = _walk_chunk(blocked, dx, dz, by_x, by_z, home_y, low, high)
            entered[middle + dx - 1, middle + dz, 0] |= west * (dx <= 0)
            entered[middle + dx + 1, middle + dz, 0] |= east * (dx >= 0)
            entered[middle + dx, middle + dz - 1, 1] |= north * (dz <= 0)
            entered[middle + dx, middle + dz + 1, 1] |= south * (dz >= 0)
            for y in range(SECTIONS):
                row = grid.rows[slot_x, slot_z, y]
                found[count, 0], found[count, 1] = row - 1, abs(dx) + abs(y - home_y) + abs(dz)
                count += seen >> y + 1 & (row > 0)
    _sort_by_distance(found[:count], tally, visible)
    return count


@routine
def _outwards(step: int) -> int:
    """0, -1, 1, -2, 2 and so on."""
    return step >> 1 ^ -(step & 1)


@routine
def _levels_in_frustum(planes: Array, x: float, eye_y: float, z: float) -> tuple[int, int]:
    """The lowest and highest sub-chunks that _in_frustum would pass, in the chunk with this centre."""
    low, high = 0.0, SECTIONS - 1.0
    for p in range(len(planes)):
        a, b, c = planes[p, 0], planes[p, 1], planes[p, 2]
        room = a * x + b * (_HALF - eye_y) + c * z + planes[p, 3] + _MARGIN * (abs(a) + abs(b) + abs(c))
        if b > 0:
            low = max(low, -room / (b * SIZE))
        elif b < 0:
            high = min(high, -room / (b * SIZE))
        elif room < 0:
            high = -1.0
    return int(np.ceil(min(low, SECTIONS))), int(np.floor(max(high, -1.0)))


@routine
def _walk_chunk(
    blocked: Array, dx: int, dz: int, by_x: int, by_z: int, home_y: int, low: int, high: int
) -> tuple[int, int, int, int, int]:
    """The levels that are seen, and those at which the walk can leave by each of the four sides. Bit 0 is level -1."""
    side_x, side_z = layout.WEST + (dx < 0), layout.NORTH + (dz < 0)
    seen = west = east = north = south = exits = home_exits = 0
    # From the eye's level up to the top of the frustum, then from below that level down to its bottom.
    above = max(high - home_y, 0)
    for step in range(1 + above + max(home_y - low, 0)):
        y, side_y = (home_y + step, layout.DOWN) if step <= above else (home_y + above - step, layout.UP)
        by_y = (home_exits if step == above + 1 else exits) >> (side_y ^ 1) & 1
        from_x, from_z, exits = by_x >> y + 1 & 1, by_z >> y + 1 & 1, 0
        # The space above and below the world has no end, so it is never outside the frustum.
        if step == 0 and (dx == dz == 0 or not 0 <= y < SECTIONS):
            seen, exits = 1 << y + 1, ALL_FACES * (from_x | from_z | (dx == dz == 0))
        elif low <= y <= high:
            seen |= (from_x | by_y | from_z) << y + 1
            exits = ~signed(blocked[y, side_x]) & -from_x | ~signed(blocked[y, side_z]) & -from_z
            exits |= ~signed(blocked[y, side_y]) & -by_y
        home_exits = exits if step == 0 else home_exits
        west |= (exits >> layout.WEST & 1) << y + 1
        east |= (exits >> layout.EAST & 1) << y + 1
        north |= (exits >> layout.NORTH & 1) << y + 1
        south |= (exits >> layout.SOUTH & 1) << y + 1
    return seen, west, east, north, south


@routine
def _sort_by_distance(found: Array, tally: Array, visible: Array) -> None:
    """A counting sort. found has a row and its distance for each mesh."""
    for distance in range(len(tally)):
        tally[distance] = 0
    for n in range(len(found)):
        tally[found[n, 1]] += 1
    start = 0
    for distance in range(len(tally)):
        tally[distance], start = start, start + tally[distance]
    for n in range(len(found)):
        visible[tally[found[n, 1]]] = found[n, 0]
        tally[found[n, 1]] += 1


@routine
def _gap_squared(x: float, y: float, z: float) -> float:
    """From the eye to the nearest point of the sub-chunk with this centre."""
    x, y, z = max(abs(x) - _HALF, 0.0), max(abs(y) - _HALF, 0.0), max(abs(z) - _HALF, 0.0)
    return x * x + y * y + z * z


@routine
def _in_frustum(planes: Array, x: float, y: float, z: float) -> bool:
    for p in range(len(planes)):
        a, b, c = planes[p, 0], planes[p, 1], planes[p, 2]
        if a * x + b * y + c * z + planes[p, 3] < -_MARGIN * (abs(a) + abs(b) + abs(c)):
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
    opaque = masked = _NO_RUN
    blended = 0
    for n in range(len(visible)):
        row = visible[n]
        x, y, z = _centre(corners, row, viewer)
        facing = (x > -_HALF) | (x < _HALF) << 1 | (y > -_HALF) << 2
        facing |= (y < _HALF) << 3 | (z > -_HALF) << 4 | (z < _HALF) << 5
        x, y, z = _centre(corners, row, eye)
        gap = _gap_squared(x, y, z)
        groups = facing << layout.GROUP_OPAQUE | facing << layout.GROUP_MASKED
        groups |= (gap < ranges[0] ** 2) << layout.GROUP_PLANTS | (gap < ranges[1] ** 2) << layout.GROUP_INNER
        for group in range(layout.GROUP_MASKED):
            opaque = _extend(draws, OPAQUE, opaque, starts[row, group], starts[row, group + 1], groups >> group & 1)
        for group in range(layout.GROUP_MASKED, layout.GROUP_BLENDED):
            masked = _extend(draws, MASKED, masked, starts[row, group], starts[row, group + 1], groups >> group & 1)
    for n in range(len(visible) - 1, -1, -1):
        row = visible[n]
        start, end = starts[row, layout.GROUP_BLENDED], starts[row, layout.GROUPS]
        draws.blended_rows[blended] = row
        draws.counts[BLENDED, blended], draws.bases[BLENDED, blended] = (end - start) * INDICES_PER_QUAD, start * 4
        blended += end > start
    draws.totals[OPAQUE], draws.totals[MASKED], draws.totals[BLENDED] = opaque[0], masked[0], blended


@routine
def _extend(draws: DrawLists, which: int, run: _Run, start: int, end: int, wanted: int) -> _Run:
    """Adds quads to the last draw if they follow on, and else as a new one. Branches here would be mispredicted."""
    total, first, reached = run
    adds = wanted & (end > start)
    apart = adds & ((start != reached) | (end - first > layout.MAX_QUADS))
    total, first, reached = total + apart, first + (start - first) * apart, reached + (end - reached) * adds
    last = max(total - 1, 0)
    draws.counts[which, last], draws.bases[which, last] = (reached - first) * INDICES_PER_QUAD, first * 4
    return total, first, reached
