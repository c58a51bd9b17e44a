"""Parallel numpy arrays with one row for each of many entities."""

import numpy as np
from numpy.typing import DTypeLike

from ecsworld.maths import Array


def column(dtype: DTypeLike, *shape: int) -> Array:
    """Declares an array of a Rows table, by its type and the shape of one row."""
    return np.zeros((2, *shape), dtype)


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
                for name in self._columns:
                    array = getattr(self, name)
                    setattr(self, name, np.concatenate([array, np.zeros_like(array)]))
        self.live[row] = True
        return row

    def release(self, row: int) -> None:
        self.live[row] = False
        self._free.append(row)
