"""Groups still primitives by place, so that culling looks only at the groups that a view reaches."""

import numpy as np

from ecsworld.ecs.rows import Rows, column
from ecsworld.maths import Array
from ecsworld.render.props.kernels import cull

SIZE = 64
"""Rows in a cluster."""
QUIET_FRAMES = 8
"""A row that has not moved for this many frames counts as still."""
MIN_STILL = 4096
"""With fewer still rows than this outside the clusters, making those again is not worth its time."""
_MAX_SHARE = 0.2
"""Fetching a row costs several times as much as reading it in order, so for more than this share all are read."""
_CELLS = 256
"""Along each side of the grid by which rows are ordered. Two such numbers fit the 16 bits that numpy sorts by radix."""
_SPREAD = np.array([int(f"{cell:b}", 4) for cell in range(_CELLS)], np.uint16)
"""A cell's number with a gap after each bit."""
_SAMPLES = 1000


class Clusters(Rows):
    """Its rows are those of the PrimitiveTable. One that moves is only flagged as loose, so a crowd costs no more."""

    _loose = column(np.uint8)
    """Not zero if it has moved since the clusters were made. Every view then looks at it."""
    _recent = column(np.uint8)
    """Not zero if it has moved since the last look for still rows."""

    def __init__(self) -> None:
        super().__init__()
        self._members: Array = np.zeros((0, SIZE), np.int64)
        self._boxes: Array = np.zeros((0, 6))
        self._loose_rows: Array | None = None
        self._frames = 0

    def mark_moved(self, first: int, moved: Array) -> None:
        """moved has flags for the rows from first on."""
        for flags in (self._loose, self._recent):
            flags[first : first + len(moved)] |= moved
        self._loose_rows = None

    def end_frame(self, boxes: Array) -> None:
        """Makes the clusters again, if many loose rows have come to rest."""
        self._frames += 1
        if self._frames % QUIET_FRAMES or self.end < MIN_STILL:
            return
        if np.count_nonzero(self._loose) - np.count_nonzero(self._recent) >= MIN_STILL:
            self._group(boxes[: self.end])
            self._loose[:], self._loose_rows = 0, None
        self._recent[:] = 0

    def candidates(self, eye: Array, planes: Array, reach: float) -> Array | None:
        """In ascending order, rows that include all those in a view. None if it is quicker to look at every row."""
        limit, count = _MAX_SHARE * self.end, len(self._boxes)
        if not count or (self._loose_rows is None and np.count_nonzero(self._loose) > limit):
            return None
        if self._loose_rows is None:
            self._loose_rows = np.flatnonzero(self._loose != 0)
        near, in_every_pass = np.empty(count, bool), (np.ones(count, np.uint8), np.zeros(count, np.int64))
        cull(*in_every_pass, self._boxes.ravel(), 1, eye, planes, reach, 0.0, near)
        if SIZE * np.count_nonzero(near) + len(self._loose_rows) > limit:
            return None
        chosen = np.zeros(self.end, bool)
        chosen[self._members[near]] = chosen[self._loose_rows] = True
        return np.flatnonzero(chosen)

    def _group(self, boxes: Array) -> None:
        # A free row's box is empty.
        rows = np.flatnonzero(boxes[:, 0] <= boxes[:, 3])
        if not len(rows):
            self._members, self._boxes = self._members[:0], self._boxes[:0]
            return
        # Along a Z-order curve, neighbours in the list are mostly neighbours on the ground.
        x, z = (_SPREAD.take(_cells(boxes[:, axis].take(rows))) for axis in (0, 2))
        rows = rows.take(np.argsort(x << 1 | z, kind="stable"))
        self._members = np.pad(rows, (0, -len(rows) % SIZE), "edge").reshape(-1, SIZE)
        # Transposed, since numpy reduces over the first axis several times faster.
        sides = boxes.take(self._members.T, axis=0)
        self._boxes = np.hstack([np.fmin.reduce(sides)[:, :3], np.fmax.reduce(sides)[:, 3:]])


def _cells(places: Array) -> Array:
    """The grid spans all but the furthest few, so that one stray prop does not put the rest into one cell."""
    sample = np.sort(np.nan_to_num(places[:: len(places) // _SAMPLES + 1], posinf=0, neginf=0))
    low, high = sample[len(sample) // 100], sample[-1 - len(sample) // 100]
    cells: Array = (places.clip(low, high) - low) * ((_CELLS - 1) / max(high - low, 1.0))
    return cells.astype(np.uint8)
