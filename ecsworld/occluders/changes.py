"""Finds the primitives that have changed, and sets aside those that keep moving until they come to rest."""

import math

import numpy as np

from ecsworld.ecs.rows import Rows, column
from ecsworld.maths import WORLD_LIMIT, Array
from ecsworld.props.table import PrimitiveTable

REST_SECONDS = 0.2
"""A primitive that moves twice in this time is restless. Each restless one is looked at once in this time."""
_LEAST_SHARE = 256
"""Rows. Looking at fewer takes almost as long, so a smaller share is left for a later frame."""
_NO_ROWS = np.zeros(0, np.int64)
_WEIGHTS = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47])


class PropChanges(Rows):
    """Extra columns for the PrimitiveTable: a primitive has the same row in both."""

    restless = column(np.bool_)
    """It blocks no light for now."""
    _moved_at = column(np.float64, fill=-np.inf)
    _places = column(np.float64, fill=np.nan)
    """A hash of its bounds and its basis. An animation stamps all of a prop's rows, though most may stand still."""

    def __init__(self, table: PrimitiveTable) -> None:
        super().__init__()
        self._table = table
        self._version = self._revision = -1
        self._clock = self._swept = 0.0
        self._next_row = 0
        self._is_settling = self._any_restless = False

    def grow(self) -> None:
        if self.end < self._table.end:
            self.claim_many(self._table.end - self.end)

    def take(self, dt: float) -> Array:
        """The rows that have moved, been restyled or removed, become restless or come to rest.

        While no time passes, as when a game settles, everything is at rest.
        """
        self.grow()
        self._clock, self._is_settling = self._clock + dt, dt == 0
        changed = self._changed()
        rested = self._rested(dt) if self._any_restless else _NO_ROWS
        return np.concatenate([changed, rested]) if len(rested) else changed

    def mark_moved(self, rows: Array) -> None:
        if not self._is_settling:
            self.set_aside(rows[self._clock - self._moved_at[rows] < REST_SECONDS])
            self._moved_at[rows] = self._clock

    def set_aside(self, rows: Array) -> None:
        if len(rows) and not self._is_settling:
            self.restless[rows] = self._any_restless = True

    def just_moved(self, rows: Array) -> Array:
        moved: Array = self._moved_at[rows] == self._clock
        return moved

    def _changed(self) -> Array:
        table, revision = self._table, self._revision
        if (table.version, table.revision) == (self._version, revision):
            return _NO_ROWS
        stamped = table.changed_since(self._version) if table.version != self._version else False
        flagged = stamped | table.revised_since(revision) if table.revision != revision else stamped
        self._version, self._revision = table.version, table.revision
        rows = (flagged & ~self.restless[: table.end]).nonzero()[0]
        if not len(rows):
            return rows
        moved = self._update_places(rows)
        self.mark_moved(rows[moved])
        changed: Array = rows[moved | (table.revisions[rows] > revision)]
        return changed

    def _rested(self, dt: float) -> Array:
        """Looks at this frame's share of the rows."""
        self._swept = 1.0 if self._is_settling else min(self._swept + dt / REST_SECONDS, 1.0)
        first, end = 0 if self._is_settling else self._next_row, math.floor(self._swept * self.end)
        if end - first < _LEAST_SHARE and self._swept < 1:
            return _NO_ROWS
        rows, self._next_row = first + np.flatnonzero(self.restless[first:end]), end
        if len(rows):
            self._moved_at[rows[self._update_places(rows)]] = self._clock
            rows = rows[(self._clock - self._moved_at[rows] > REST_SECONDS / 2) | self._is_settling]
            self.restless[rows], self._moved_at[rows] = False, -np.inf
        if self._swept == 1:
            self._swept, self._next_row, self._any_restless = 0.0, 0, bool(self.restless[: self.end].any())
        return rows

    def _update_places(self, rows: Array) -> Array:
        """Returns which of them have moved."""
        boxes, bases = self._table.boxes.take(rows, axis=0), self._table.bases.take(rows, axis=0).reshape(-1, 9)
        # Not a matrix product, whose rounding depends on how many rows there are.
        places = np.einsum("ij,j", boxes.clip(-WORLD_LIMIT, WORLD_LIMIT, boxes), _WEIGHTS[:6])
        places += np.einsum("ij,j", bases, _WEIGHTS[6:])
        moved: Array = places != self._places[rows]
        self._places[rows] = places
        return moved
