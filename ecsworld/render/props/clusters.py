"""Groups still primitives by place, so that culling looks only at the groups that a view reaches."""

from typing import NamedTuple

import numpy as np

from ecsworld.ecs.rows import Rows, column
from ecsworld.maths import Array
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.props.kernels import cull

SIZE = 64
"""Rows in a cluster."""
QUIET_FRAMES = 8
"""A row that has not moved for this many frames counts as still."""
MIN_STILL = 4096
"""With fewer still rows than this outside the clusters, making those again is not worth its time."""
_MAX_SHARE = 0.3
"""Gathering rows costs more than reading them where they are, so for more than this share all are read."""
_CELLS = 256
"""Along each side of the grid by which rows are ordered. Two such numbers fit the 16 bits that numpy sorts by radix."""
_SPREAD = np.array([int(f"{cell:b}", 4) for cell in range(_CELLS)], np.uint16)
"""A cell's number with a gap after each bit."""
_SAMPLES = 1000


class Candidates(NamedTuple):
    """Rows to cull, with their columns of the PrimitiveTable. A row that is listed twice has a real box only once."""

    rows: Array
    transform_rows: Array
    boxes: Array


class Clusters(Rows):
    """Its rows are those of the PrimitiveTable. One that moves is only flagged as loose, so a crowd costs no more."""

    _loose = column(np.uint8)
    """Not zero if it has moved since the clusters were made. Every view then looks at it."""
    _recent = column(np.uint8)
    """Not zero if it has moved since the last look for still rows."""
    _slots = column(np.int64, fill=-1)
    """Where it is in the clusters, counting through them all."""

    def __init__(self, table: PrimitiveTable) -> None:
        super().__init__()
        self._table = table
        self._members: Array = np.zeros((0, SIZE), np.int64)
        self._member_boxes: Array = np.zeros((0, SIZE, 6))
        """A copy, since in the table the boxes of neighbours lie far apart. NaN, which no view holds, for none."""
        self._boxes: Array = np.zeros((0, 6))
        self._loose_rows: Array | None = None
        self._frames = 0

    def mark_moved(self, first: int, moved: Array) -> None:
        """moved has flags for the rows from first on."""
        for flags in (self._loose, self._recent):
            flags[first : first + len(moved)] |= moved
        self._loose_rows = None

    def end_frame(self) -> None:
        """Makes the clusters again, if many loose rows have come to rest."""
        self._frames += 1
        if self._frames % QUIET_FRAMES or self.end < MIN_STILL:
            return
        if np.count_nonzero(self._loose) - np.count_nonzero(self._recent) >= MIN_STILL:
            self._group()
            self._loose[:], self._loose_rows = 0, None
        self._recent[:] = 0

    def candidates(self, eye: Array, planes: Array, reach: float) -> Candidates | None:
        """Rows that include all those in a view. None if it is quicker to look at every row."""
        table, limit, count = self._table, _MAX_SHARE * self.end, len(self._boxes)
        if not count or (self._loose_rows is None and np.count_nonzero(self._loose) > limit):
            return None
        if (loose := self._loose_rows) is None:
            loose = self._loose_rows = np.flatnonzero(self._loose[: self.end] != 0)
            slots = self._slots.take(loose)
            self._member_boxes.reshape(-1, 6)[slots[slots >= 0]], self._slots[loose] = np.nan, -1
        is_near, in_every_pass = np.empty(count, bool), (np.ones(count, np.uint8), np.zeros(count, np.int64))
        cull(*in_every_pass, self._boxes.ravel(), 1, eye, planes, reach, 0.0, is_near)
        near = np.flatnonzero(is_near)
        if (still := SIZE * len(near)) + len(loose) > limit:
            return None
        rows = np.concatenate([self._members.take(near, axis=0).ravel(), loose])
        found = Candidates(rows, np.zeros(len(rows), np.int64), np.empty((len(rows), 6)))
        # Only with "clip" does numpy write straight to out.
        self._member_boxes.take(near, axis=0, out=found.boxes[:still].reshape(-1, SIZE, 6), mode="clip")
        found.transform_rows[still:], found.boxes[still:] = table.transform_rows[loose], table.boxes[loose]
        return found

    def _group(self) -> None:
        boxes = self._table.boxes
        rows = np.flatnonzero(self._table.transform_rows[: self.end] >= 0)
        if len(rows):
            # Along a Z-order curve, neighbours in the list are mostly neighbours on the ground.
            x, z = (_SPREAD.take(_cells(boxes[:, axis][rows])) for axis in (0, 2))
            rows = rows.take(np.argsort(x << 1 | z, kind="stable"))
        self._slots[:] = -1
        self._slots[rows] = np.arange(len(rows))
        self._members = np.pad(rows, (0, -len(rows) % SIZE)).reshape(-1, SIZE)
        sides = self._member_boxes = boxes.take(self._members, axis=0)
        sides.reshape(-1, 6)[len(rows) :] = np.nan
        self._boxes = np.hstack([_halved(np.fmin, sides)[:, :3], _halved(np.fmax, sides)[:, 3:]])


def _halved(choose: np.ufunc, sides: Array) -> Array:
    """choose.reduce over each cluster's members, which numpy would do six numbers at a time."""
    while (half := sides.shape[1] // 2) > 0:
        sides = choose(sides[:, :half], sides[:, half:])
    return sides[:, 0]


def _cells(places: Array) -> Array:
    """The grid spans all but the furthest few, so that one stray prop does not put the rest into one cell."""
    places = np.nan_to_num(places, posinf=0, neginf=0)
    sample = np.sort(places[:: len(places) // _SAMPLES + 1])
    low, high = sample[len(sample) // 100], sample[-1 - len(sample) // 100]
    cells: Array = (places.clip(low, high) - low) * ((_CELLS - 1) / max(high - low, 1.0))
    return cells.astype(np.uint8)
