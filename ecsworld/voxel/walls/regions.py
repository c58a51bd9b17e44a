"""Finds the regions that walls cut cells into, each region's owner, and the sides of cells that are closed.

Cells are numbered by y, z and x. A region is a set of one cell's points, as a word for each layer. Region 0 is a whole
cell, and serves every cell that is not cut.
"""

from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.voxel.simd import popcount, trailing_zeros
from ecsworld.voxel.walls.layout import OWN, OWNER_OFFSETS, OWNER_REACH, OWNER_SPAN, POINTS, WIDTH

MAX_REGIONS = 48
"""In one cell. The points of any more count as the cell's own."""
PASSAGES_PER_CELL = 16
"""On average, at most."""
_CRAMPED = 32
"""A region of fewer points is not a cell's own, though the middle is in it."""
STEPS = (-1, 1, -WIDTH * WIDTH, WIDTH * WIDTH, -WIDTH, WIDTH)
_CODE_STEPS = (-1, 1, -(OWNER_SPAN**2), OWNER_SPAN**2, -OWNER_SPAN, OWNER_SPAN)
_OWNER_STEPS = OWNER_OFFSETS @ STEPS[1::2]
_NARROWEST_PASSAGE = 2
_X, _Y, _Z = range(3)
_LAST = POINTS - 1
_MIDDLE = POINTS // 2
_FIRST_X, _FIRST_Z = 0x0101010101010101, 0xFF
_NOT_LAST_X, _NOT_LAST_Z = 0x7F7F7F7F7F7F7F7F, 0x00FFFFFFFFFFFFFF
_EDGE = ~0x007E7E7E7E7E7E00
_ROUNDS = 4
_UNOWNED = _ROUNDS + 1
_FIRST_CONTACTS = (1, 1, POINTS**2 + 1, 48, 1, 1)
"""By side, the points through which a region takes an owner in the first rounds. Below it may be the ground."""


class CellRegions(NamedTuple):
    first: Array
    end: Array
    """Each cell's range of regions. The first is its own."""
    points: Array
    owners: Array
    rounds: Array
    """In which each region got its owner: 0 for a cell's own."""

    @staticmethod
    def empty(cells: int, cut: int) -> "CellRegions":
        room = cut * MAX_REGIONS + 3  # The last two are working space.
        points = np.empty((room, POINTS), np.int64)
        points[0] = -1
        ranges = np.zeros(cells, np.int64), np.ones(cells, np.int64)
        return CellRegions(*ranges, points, np.full(room, OWN), np.zeros(room, np.int64))


@kernel
def find_regions(links: Array, cut: Array, regions: CellRegions, closed: Array, owners: Array, passages: Array) -> int:
    """cut lists the cells with a closed link, none on the rim. Sets every cell's closed sides, and for each point of a
    cut cell the code of its owner. Lists the passages, and returns their count.
    """
    count, passage_count = 1, 0
    for n in range(len(cut)):
        regions.first[cut[n]] = count
        count = regions.end[cut[n]] = _split(links[cut[n]], regions, count)
    for round_ in range(1, _ROUNDS + 1):
        for n in range(len(cut)):
            for region in range(regions.first[cut[n]], regions.end[cut[n]]):
                if regions.rounds[region] == _UNOWNED:
                    _find_owner(links, regions, cut[n], region, round_)
    for n in range(len(cut)):
        cell = cut[n]
        for face in range(6):
            if not _contact(links, regions, cell, regions.first[cell], face, regions.first[cell + STEPS[face]]):
                closed[cell] |= 1 << face
                closed[cell + STEPS[face]] |= 1 << (face ^ 1)
        _write_owners(regions, cell, owners[n])
        for region in range(regions.first[cell] + 1, regions.end[cell]):
            if regions.rounds[region] != _UNOWNED:
                passage_count = _add_passages(links, regions, cell, region, passages, passage_count)
    return passage_count


@routine
def _split(links: Array, regions: CellRegions, first: int) -> int:
    """Adds a cell's regions from first on, its own first. Returns their end."""
    points, end = regions.points, first
    left, largest, most, own_size = points[len(points) - 1], first, 0, 0
    for y in range(POINTS):
        left[y] = -1
    layer, seed = _MIDDLE, 1 << _MIDDLE * POINTS + _MIDDLE
    while seed and end < first + MAX_REGIONS:
        for y in range(POINTS):
            points[end, y] = seed * (y == layer)
        _flood(points[end], links)
        size = seed = 0
        outermost = points[end, 0] | points[end, _LAST]
        for y in range(POINTS):
            size += popcount(points[end, y])
            outermost |= points[end, y] & _EDGE
            left[y] &= ~points[end, y]
            if left[y]:
                layer, seed = y, left[y] & -left[y]
        # The trim and tiles of a house make dozens of sealed pockets.
        if end == first or outermost:
            if size > most:
                largest, most = end, size
            own_size = own_size or size
            regions.rounds[end] = _UNOWNED * (end > first)
            end += 1
    # A region inside a wall is never seen, so the cell's light would be wasted on it.
    if own_size < _CRAMPED or _middle_is_in_a_wall(links):
        for y in range(POINTS):
            points[first, y], points[largest, y] = points[largest, y], points[first, y]
    return end


@routine
def _flood(points: Array, links: Array) -> None:
    grew = True
    while grew:
        grew = False
        for y in range(POINTS):
            open_x, open_z, word = ~links[_X, y] & _NOT_LAST_X, ~links[_Z, y] & _NOT_LAST_Z, points[y]
            if y > 0:
                word |= points[y - 1] & ~links[_Y, y - 1]
            if y < _LAST:
                word |= points[y + 1] & ~links[_Y, y]
            word |= (word & open_x) << 1 | word >> 1 & open_x
            word |= (word & open_z) << POINTS | word >> POINTS & open_z
            grew |= word != points[y]
            points[y] = word


@routine
def _middle_is_in_a_wall(links: Array) -> bool:
    """Whether, along some axis, it has closed links on both sides within the cell."""
    before = after = 0
    for n in range(POINTS):
        x = links[_X, _MIDDLE] >> _MIDDLE * POINTS + n & 1
        y = links[_Y, n] >> _MIDDLE * POINTS + _MIDDLE & 1
        z = links[_Z, _MIDDLE] >> n * POINTS + _MIDDLE & 1
        if n < _MIDDLE:
            before |= x | y << 1 | z << 2
        else:
            after |= x | y << 1 | z << 2
    return before & after != 0


@routine
def _contact(links: Array, regions: CellRegions, cell: int, region: int, face: int, other: int) -> int:
    """How many open links join a region to one of the cell on that side."""
    low, high = (region, other) if face & 1 else (other, region)
    axis, below, above = face >> 1, regions.points[low], regions.points[high]
    shut = links[cell if face & 1 else cell + STEPS[face], axis]
    if axis == _Y:
        return popcount(below[_LAST] & ~shut[_LAST] & above[0])
    shift, edge = (_LAST, _FIRST_X) if axis == _X else (_LAST * POINTS, _FIRST_Z)
    count = 0
    for y in range(POINTS):
        count += popcount((below[y] & ~shut[y]) >> shift & edge & above[y])
    return count


@routine
def _find_owner(links: Array, regions: CellRegions, cell: int, region: int, round_: int) -> None:
    """Takes that of the neighbouring region which it touches most, of those that had one before this round."""
    most = 0
    for face in range(6):
        beside, axis = cell + STEPS[face], face >> 1
        least = _FIRST_CONTACTS[face] if round_ <= _ROUNDS // 2 else 1
        for other in range(regions.first[beside], regions.end[beside]):
            offset = OWNER_OFFSETS[regions.owners[other], axis] + (face & 1) * 2 - 1
            if regions.rounds[other] < round_ and abs(offset) <= OWNER_REACH:
                contact = _contact(links, regions, cell, region, face, other)
                if contact > most and contact >= least:
                    most = contact
                    regions.owners[region], regions.rounds[region] = regions.owners[other] + _CODE_STEPS[face], round_


@routine
def _add_passages(links: Array, regions: CellRegions, cell: int, region: int, passages: Array, count: int) -> int:
    """Lists where a region meets one with another owner: their two cells, and their two owners."""
    owner = _owner(regions, cell, region)
    for face in range(6):
        beside = cell + STEPS[face]
        for other in range(regions.first[beside], regions.end[beside]):
            far_owner = _owner(regions, beside, other)
            is_new = regions.rounds[other] != _UNOWNED and far_owner != owner and count < len(passages)
            if is_new and _contact(links, regions, cell, region, face, other) >= _NARROWEST_PASSAGE:
                passages[count, 0], passages[count, 1] = cell, beside
                passages[count, 2], passages[count, 3] = owner, far_owner
                count += 1
    return count


@routine
def _owner(regions: CellRegions, cell: int, region: int) -> int:
    owner: int = cell + _OWNER_STEPS[regions.owners[region]]
    return owner


@routine
def _write_owners(regions: CellRegions, cell: int, owners: Array) -> None:
    """owners holds OWN already. A point inside a wall takes the owner of one beside it, since part of it may show."""
    taken = regions.points[len(regions.points) - 2]
    for y in range(POINTS):
        taken[y] = 0
    for grown in range(2):
        for region in range(regions.first[cell], regions.end[cell]):
            points, code = regions.points[region], regions.owners[region]
            for y in range(POINTS if regions.rounds[region] != _UNOWNED else 0):
                word = points[y]
                if grown:
                    word |= (word & _NOT_LAST_X) << 1 | word >> 1 & _NOT_LAST_X
                    word |= word << POINTS | word >> POINTS & _NOT_LAST_Z
                    word |= points[max(y - 1, 0)] | points[min(y + 1, _LAST)]
                word &= ~taken[y]
                taken[y] |= word
                while word and code != OWN:
                    owners[y * POINTS * POINTS + trailing_zeros(word)] = code
                    word &= word - 1
