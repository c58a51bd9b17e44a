"""What a write does beside itself: fences join, stairs turn corners, and doors and beds stay whole.

The arrays are ids, indexed [x, y, z] and contiguous. A write's holds UNEDITED where it leaves a cell alone.
"""

from collections.abc import Iterator

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.placement import WAYS
from ecsworld.voxel.block_types.shapes import STAIR_SHAPES
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.joining.tables import STAIRS, TALL, WALL, JoinTables
from ecsworld.voxel.layout import AIR, HEIGHT

_TILE = 80
_MAX_ANSWERS = 2048
_INNER, _OUTER = STAIR_SHAPES.index("inner_left"), STAIR_SHAPES.index("outer_left")
_COMPASS_WAYS = np.array(list(WAYS.values()))


def tiles_around(low: Cell, high: Cell) -> Iterator[tuple[Cell, Cell]]:
    """Boxes whose inner cells are all those in or beside a box. Each is small enough to read at once."""
    bottom, top = max(low[1] - 1, 0), min(high[1] + 1, HEIGHT - 1)
    for x in range(low[0] - 1, high[0] + 2, _TILE) if bottom <= top else ():
        for z in range(low[2] - 1, high[2] + 2, _TILE):
            yield (x - 1, bottom - 1, z - 1), (min(x + _TILE, high[0] + 2), top + 1, min(z + _TILE, high[2] + 2))


def with_other_halves(write: Array, tables: JoinTables) -> Array:
    """The write, grown by a cell on each side, in which each half of a door or bed has its other half."""
    grown = np.pad(write, 1, constant_values=UNEDITED)
    cells = grown.ravel()
    halves = np.flatnonzero(tables.is_half[cells])
    steps = _steps(grown, tables.other_cell)[cells[halves]]
    is_lone = ~_is_whole(cells, halves, steps, tables)
    settled = np.zeros(len(cells), bool)
    settled[halves[~is_lone]] = True
    is_first = {number: tables.is_first_half(number) for number in np.unique(cells[halves]).tolist()}
    lone = zip(halves[is_lone].tolist(), steps[is_lone].tolist(), cells[halves[is_lone]].tolist(), strict=True)
    # In a row of like halves, each takes the next cell, so that a fill makes whole blocks from end to end.
    for cell, step, number in sorted(lone, key=lambda each: (not is_first[each[2]], each[0] * each[1])):
        if settled[cell]:
            continue
        if settled[cell + step]:
            cells[cell] = AIR
        else:
            cells[cell + step] = tables.other_half[number]
            settled[cell] = settled[cell + step] = True
    return grown


def follow_up(old: Array, write: Array, tables: JoinTables, *, exact: bool, is_pasted: bool) -> Array:
    """The write that must follow this one. The outermost cells are only looked at.

    A neighbour changes only if the write changes what it should be, so that stairs stay as they were built until
    something joins them. Joins that the write itself gives are kept, but for the arms of what is pasted.
    """
    is_written = (write != UNEDITED).ravel()
    new = np.where(is_written, write.ravel(), old.ravel())
    patch, places = np.full(len(new), UNEDITED, np.uint16), _inner_places(tables.matters[new].reshape(old.shape))
    sides, up = _steps(old, _COMPASS_WAYS), old.shape[2]

    joining = places[tables.kinds[new[places]] > 0]
    if exact:
        joining = joining[
            ~is_written[joining] & tables.is_joined[new[joining]] & (tables.kinds[new[joining]] != STAIRS)
        ]
    if len(joining):
        codes, written = _codes(new, joining, sides, up, tables), is_written[joining]
        wanted = written & ~tables.is_joined[new[joining]]
        if is_pasted:
            wanted |= written & (tables.kinds[new[joining]] != STAIRS)
        beside = joining[~written]
        old_codes = _codes(old.ravel(), beside, sides, up, tables)
        wanted[~written] = codes[~written] != old_codes
        if exact:  # One that undo has put back already does not fit what is being taken away.
            wanted[~written] &= tables.with_codes(new[beside], old_codes) == new[beside]
        joining = joining[wanted]
        joined = tables.with_codes(new[joining], codes[wanted])
        patch[joining] = np.where(joined == new[joining], UNEDITED, joined)

    if not exact and len(halves := places[tables.is_half[new[places]] & ~is_written[places]]):
        steps = _steps(old, tables.other_cell)[new[halves]]
        patch[halves[is_written[halves + steps] & ~_is_whole(new, halves, steps, tables)]] = AIR
    return patch.reshape(old.shape)


def single_writes(around: Array, block: int, tables: JoinTables, exact: bool) -> dict[Cell, int]:
    """By offset, what to write for one block in the middle of 5 x 5 x 5 cells. The block itself is first.

    The answers are kept, since a roof that is set block by block asks the same few questions.
    """
    around = tables.stand_ins.take(around)
    if (question := (around.tobytes(), block, exact)) not in tables.answers:
        write = np.full_like(around, UNEDITED)
        write[2, 2, 2] = block
        patch = follow_up(around, write, tables, exact=exact, is_pasted=False)
        if len(tables.answers) == _MAX_ANSWERS:
            tables.answers.clear()
        changes = {(x - 2, y - 2, z - 2): patch.item(x, y, z) for x, y, z in np.argwhere(patch != UNEDITED).tolist()}
        tables.answers[question] = {(0, 0, 0): block} | changes
    return tables.answers[question]


def without_lone_halves(ids: Array, tables: JoinTables) -> Array:
    """The write that removes each half whose other half is missing. The outermost cells are only looked at."""
    halves, patch = _inner_places(tables.is_half[ids]), np.full(ids.shape, UNEDITED, np.uint16)
    steps = _steps(ids, tables.other_cell)[ids.ravel()[halves]]
    patch.ravel()[halves[~_is_whole(ids.ravel(), halves, steps, tables)]] = AIR
    return patch


def _inner_places(mask: Array) -> Array:
    """Flat indices. It changes the mask."""
    mask[[0, -1]] = mask[:, [0, -1]] = mask[:, :, [0, -1]] = False
    return np.flatnonzero(mask)


def _steps(ids: Array, ways: Array) -> Array:
    steps: Array = ways @ (ids.shape[1] * ids.shape[2], ids.shape[2], 1)
    return steps


def _is_whole(cells: Array, halves: Array, steps: Array, tables: JoinTables) -> Array:
    other = tables.other_half
    # Not a plain comparison, since a state that a save holds may have a second id.
    is_whole: Array = other[cells[halves + steps]] == other[other[cells[halves]]]
    return is_whole


def _codes(cells: Array, places: Array, sides: Array, up: int, tables: JoinTables) -> Array:
    kinds, codes = tables.kinds[cells[places]], np.zeros(len(places), np.int32)
    for side, step in enumerate(sides.tolist()):
        codes += (tables.joined_by[side ^ 2][cells[places + step]] & kinds != 0) * (1 << side)
    codes += (tables.is_filled[cells[places + up]] & (kinds == WALL)) * TALL
    if (is_stairs := kinds == STAIRS).any():
        codes[is_stairs] = _corner_codes(cells, places[is_stairs], sides, tables)
    return codes


def _corner_codes(cells: Array, places: Array, sides: Array, tables: JoinTables) -> Array:
    """Stairs turn a corner with those that lie across their back or front, unless that would break a straight run."""
    own = tables.stairs[cells[places]]
    facing, codes = own & 3, np.zeros(len(places), np.int32)
    # The outer corner is last, since it wins.
    for first_code, towards, run_side in ((_INNER, facing ^ 2, 0), (_OUTER, facing, 2)):
        other = tables.stairs[cells[places + sides[towards]]]
        is_across = (other >= 0) & ((other ^ own) & 5 == 1)
        in_run = tables.stairs[cells[places + sides[other & 3 ^ run_side]]] == own
        codes = np.where(is_across & ~in_run, first_code + (other & 3 == (facing + 1) & 3), codes)
    return codes
