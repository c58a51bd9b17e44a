"""Parallel numpy arrays with one row for each of many entities."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ecsworld.maths import Array


def column(dtype: DTypeLike, *shape: int, fill: ArrayLike = 0) -> Array:
    """Declares an array of a Rows table, by its type, the shape of one row and what a new row holds."""
    return np.full((2, *shape), fill, dtype)


def grown(array: Array, capacity: int) -> Array:
    """A longer copy. The new rows are zero, and take no memory until they are written."""
    longer = np.zeros((capacity, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer


def index_of(rows: list[int]) -> Array | int:
    """What to assign through. One row is written several times faster by its number than by an array."""
    return rows[0] if len(rows) == 1 else np.array(rows, np.int64)


class Rows:
    """Each array is an attribute, declared with `column`. Growing replaces the arrays, so do not keep hold of one."""

    live = column(np.bool_)

    def __init__(self, **columns: Array) -> None:
        """columns are those whose shapes differ from table to table, and so cannot be declared in the class."""
        self.end = 0
        """One past the highest row ever used."""
        self._free: list[int] = []
        declared = vars(Rows) | vars(type(self))
        self._columns = {name: value for name, value in declared.items() if isinstance(value, np.ndarray)} | columns
        for name, empty in self._columns.items():
            setattr(self, name, empty.copy())

    def __len__(self) -> int:
        return self.end - len(self._free)

    def claim(self) -> int:
        if self._free:
            row = self._free.pop()
        else:
            row = self.end
            self.end += 1
            if row == len(self.live):
                self.reserve(self.end)
        self.live[row] = True
        return row

    def claim_many(self, count: int) -> Array:
        """The rows are in ascending order, so that walking them walks memory."""
        first_reused = max(len(self._free) - count, 0)
        reused, self._free[first_reused:] = sorted(self._free[first_reused:]), []
        first, self.end = self.end, self.end + count - len(reused)
        self.reserve(self.end)
        rows = np.concatenate([np.array(reused, np.int64), np.arange(first, self.end)])
        self.live[rows] = True
        return rows

    def release(self, row: int) -> None:
        self.live[row] = False
        self._free.append(row)

    def release_many(self, rows: list[int]) -> None:
        self.live[index_of(rows)] = False
        self._free += rows

    def reserve(self, count: int) -> None:
        """Makes the arrays at least this long."""
        if count > (old := len(self.live)):
            for name, empty in self._columns.items():
                setattr(self, name, longer := grown(getattr(self, name), max(count, 2 * old)))
                if empty.view(np.uint8).any():
                    longer[old:] = empty[0]
