"""Which sides of a sub-chunk can be seen from which others, for culling what lies behind rock."""

from typing import NamedTuple

import numpy as np

from ecsworld.jit import routine
from ecsworld.voxel.layout import (
    ALL_FACES,
    DOWN,
    EAST,
    NORTH,
    PADDED,
    PADDED_PLANE,
    SIZE,
    SOUTH,
    UP,
    WEST,
    Array,
)


class SightScratch(NamedTuple):
    unvisited: Array
    """A bit for each open cell along x, with an empty border of rows."""
    stack: Array


def sight_scratch() -> SightScratch:
    return SightScratch(np.zeros(PADDED_PLANE, np.int64), np.zeros((SIZE**3, 2), np.int64))


@routine
def find_walls(looks: Array, work: SightScratch, walls: Array) -> None:
    """From a padded sub-chunk's looks, sets walls[side] to the sides that no open space joins it to."""
    for y in range(1, SIZE + 1):
        for z in range(1, SIZE + 1):
            cells = looks[y * PADDED_PLANE + z * PADDED + 1 :]
            bits = 0
            for x in range(SIZE):
                bits |= (cells[x] & ALL_FACES != ALL_FACES) << x
            work.unvisited[y * PADDED + z] = bits
    for side in range(6):
        walls[side] = ALL_FACES
    for row in range(PADDED_PLANE):
        while work.unvisited[row]:
            touched = _visit_space(work, row, work.unvisited[row] & -work.unvisited[row])
            for side in range(6):
                if touched >> side & 1:
                    walls[side] &= ~touched


@routine
def _visit_space(work: SightScratch, row: int, seed: int) -> int:
    """Floods one connected space, a run of cells at a time. Returns the sides that it touches."""
    touched = 0
    depth = _claim(work, 0, row, seed)
    while depth:
        depth -= 1
        row, run = work.stack[depth, 0], work.stack[depth, 1]
        y, z = row // PADDED, row % PADDED
        touched |= (run & 1) << WEST | (run >> SIZE - 1) << EAST
        touched |= (y == 1) << DOWN | (y == SIZE) << UP | (z == 1) << NORTH | (z == SIZE) << SOUTH
        for step in (-1, 1, -PADDED, PADDED):
            if work.unvisited[row + step] & run:
                depth = _claim(work, depth, row + step, work.unvisited[row + step] & run)
    return touched


@routine
def _claim(work: SightScratch, depth: int, row: int, run: int) -> int:
    """Grows run along its row, marks it visited and pushes it."""
    open_cells = work.unvisited[row]
    previous = 0
    while run != previous:
        previous = run
        run = (run | run << 1 | run >> 1) & open_cells
    work.unvisited[row] = open_cells & ~run
    work.stack[depth, 0] = row
    work.stack[depth, 1] = run
    return depth + 1
