"""A row for each primitive in the world."""

import math
from collections import namedtuple
from operator import attrgetter
from typing import cast, get_args, get_type_hints

import numpy as np

from ecsworld.ecs.rows import Rows
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.physics.grid import FILING, empty_grid, gather, refile
from ecsworld.physics.sweep import Box
from ecsworld.props.dirty_regions import DirtyShadowRegions
from ecsworld.props.instances import CASTS, Primitives, place
from ecsworld.props.models.posing import Poses

UNLAYERED = -1
"""The rank of a primitive that is drawn as any other, even if it is flat."""
_NOWHERE = (np.inf,) * 3 + (-np.inf,) * 3
_COLUMNS = {name: get_args(hint)[1:] for name, hint in get_type_hints(Primitives, include_extras=True).items()}
_READ_COLUMNS = attrgetter(*_COLUMNS)
_Arrays = namedtuple("_Arrays", _COLUMNS)  # type: ignore[misc]
"""Primitives, in a form that numba takes."""


class PropTables(Rows, Primitives):
    """A prop that collides as a box has a row for that, which is in no pass."""

    filings: Array
    """Where its box is in the grid."""
    changes: Array
    listed: Array
    """Scratch space."""

    def __init__(self, stale: DirtyShadowRegions) -> None:
        super().__init__(
            **_COLUMNS,
            filings=(np.int64, (FILING,)),
            changes=(np.float64, (6,)),
            listed=(np.int64, ()),
        )
        self._stale = stale
        self._grid = empty_grid()

    @property
    def arrays(self) -> Primitives:
        return cast(Primitives, _Arrays._make(_READ_COLUMNS(self)))

    def claim(self) -> int:
        row = super().claim()
        self.anchors[row], self.passes[row], self.boxes[row] = -1, 0, _NOWHERE
        return row

    def release(self, row: int) -> None:
        self.restyle(row, 0, 0, -1)
        self.anchors[row], self.boxes[row] = -1, _NOWHERE
        refile(*self._grid, self.filings, self.boxes, np.array([row], np.int64))
        super().release(row)

    def restyle(self, row: int, batch: int, passes: int, overrides: object, rank: int = 0) -> None:
        if self.passes.item(row) & CASTS and math.isfinite(self.boxes.item(row, 0)):
            self._stale.add_box(*self.boxes[row].tolist())
        self.batches[row], self.passes[row], self.overrides[row], self.dirty[row] = batch, passes, overrides, True
        self.ranks[row] = rank

    def take_poses(self, poses: Poses, pose_rows: Array, part_rows: Array) -> None:
        """part_rows has a row of this table, or -1, for each part of each of the poses."""
        shown, parts = part_rows >= 0, part_rows.shape[1]
        rows, source = part_rows[shown], (pose_rows[:, None] * parts + np.arange(parts))[shown]
        self.offsets[rows] = poses.offsets.reshape(-1, 4, 4).take(source, axis=0)
        self.own_boxes[rows] = poses.boxes.reshape(-1, 6).take(source, axis=0)
        self.flipped[rows], self.dirty[rows] = poses.flipped.take(source), True

    def follow(self, transforms: Transforms, row: int | None = None) -> None:
        """Brings every row up to date, or one."""
        span = (0, self.end) if row is None else (row, row + 1)
        count, moved = place(self.arrays, *span, transforms.matrices, transforms.states, self.changes, self.listed)
        if moved:
            self._stale.add_boxes(self.changes[:count])
            refile(*self._grid, self.filings, self.boxes, self.listed[:moved])

    def within(self, region: Box) -> Array:
        """The rows whose boxes touch a region, in order."""
        count = gather(*self._grid, self.filings, self.boxes, np.array(region, np.float64), self.listed)
        return np.sort(self.listed[:count])
