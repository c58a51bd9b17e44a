"""Parallel numpy arrays with one row for each of many entities."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike


class Rows:
    """Each array is an attribute. Growing replaces the arrays, so do not keep hold of one."""

    live: np.ndarray[Any, np.dtype[np.bool_]]

    def __init__(self, **columns: tuple[DTypeLike, tuple[int, ...]]) -> None:
        """columns gives the type of each array, and the shape of one of its rows."""
        self.end = 0
        """One past the highest row ever used."""
        self._free: list[int] = []
        self._columns = {"live": (np.bool_, ()), **columns}
        for name, (dtype, shape) in self._columns.items():
            setattr(self, name, np.zeros((2, *shape), dtype))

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
