"""One field of a packed class, for all the entities of a world."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ecsworld.ecs.packed.field_types import BOOL, FLOAT, FieldSpec
from ecsworld.ecs.packed.spare_memory import SpareMemory
from ecsworld.ecs.rows import grown
from ecsworld.maths import Array

RowIndex: TypeAlias = Array | slice
ADDED, WRITTEN = 1, 2
"""The values of a row's change flag."""


class FieldArray:
    """Holds numbers and flags as they are. Its subclasses, in vector_arrays.py, also lend objects."""

    def __init__(self, spec: FieldSpec, default: Any) -> None:
        self.spec, self._default = spec, default
        self.values: Array = np.zeros((0, *spec.type.shape), spec.type.dtype)
        self.changed: Array = np.zeros(0, np.uint8)
        """A flag for each row. Whoever follows the changes clears it."""
        self._twins: dict[int, list[tuple[FieldArray, int]]] = {}
        self._before_write: list[Callable[[], None]] = []
        self.is_plain = True
        """Whether a write only has to set the row and its flag: there is no callback to run, and no twin."""
        self._spare = SpareMemory()
        self._convert = spec.convert
        self._always_valid = type(spec.type.empty) if spec.type in (FLOAT, BOOL) and not spec.is_custom else None
        self.resize(2)

    def resize(self, capacity: int) -> None:
        self.values, self.changed = grown(self.values, capacity), grown(self.changed, capacity)
        # A memoryview reads and writes one number several times faster than numpy.
        self.cells: Any = self.values.reshape(-1).data
        self.flags = self.changed.data

    def read(self, row: int) -> Any:
        return self.cells[row]

    def write(self, row: int, value: Any) -> None:
        if type(value) is not self._always_valid or value != value:
            value = self._convert(value)
        if self.is_plain:
            self.cells[row], self.flags[row] = value, WRITTEN
        else:
            self._write_to_all(row, value)

    def call_before_write(self, callback: Callable[[], None]) -> None:
        """Calls it once, before the next write, unless it is cancelled."""
        self._before_write.append(callback)
        self.is_plain = False

    def cancel_call(self, callback: Callable[[], None]) -> None:
        self._before_write.remove(callback)
        self.is_plain = not (self._before_write or self._twins)

    def set_twins(self, row: int, twins: list[tuple["FieldArray", int]]) -> None:
        """Keeps a row equal to others, because one component serves all of their entities."""
        self.collect()
        if len(twins) > 1:
            self._twins[row] = twins
        else:
            self._twins.pop(row, None)
        self.is_plain = not (self._before_write or self._twins)

    def adopt(self, row: int, value: Any) -> None:
        """Fills a new row from a component that has held its own values."""
        self.cells[row], self.flags[row] = value, ADDED

    def give_up(self, row: int) -> Any:
        """The reverse of adopt."""
        return self.cells[row]

    def collect(self) -> None:
        """Brings the values up to date with any change that is not written through."""

    def gather(self, rows: RowIndex) -> Array:
        self.collect()
        return self.values[rows].copy() if isinstance(rows, slice) else self.values.take(rows, axis=0)

    def working_copy(self, rows: RowIndex, count: int) -> Array:
        """gather, for a copy that is usually gone by the next call."""
        self.collect()
        copy = self._spare.rows_like(self.values, count)
        if isinstance(rows, slice):
            copy[...] = self.values[rows]
        else:
            self.values.take(rows, axis=0, out=copy, mode="clip")  # The default mode would copy twice.
        return copy

    def scatter(self, rows: RowIndex, values: Array, changed: Array) -> None:
        """Writes values that have been checked. changed is a mask of those that differ."""
        self._run_callbacks()
        if isinstance(rows, slice):
            self.values[rows] = values
        else:
            _whole_rows(self.values)[rows] = _whole_rows(values)
        self.changed[rows] |= changed.view(np.uint8) * np.uint8(WRITTEN)
        if self._twins:
            for row in self._twins.keys() & np.arange(len(self.values))[rows][changed].tolist():
                self._write_to_all(row, self.values[row].tolist())

    def before_kernel(self) -> None:
        """Call it before a kernel writes to values, and after_kernel then. The kernel sets the change flags."""
        self.collect()
        self._run_callbacks()

    def after_kernel(self, rows: Array) -> None:
        """rows are those that it may have written."""
        for row in self._twins.keys() & rows.tolist() if self._twins else ():
            self._write_to_all(row, self.values[row].tolist())

    def _run_callbacks(self) -> None:
        while self._before_write:
            self._before_write.pop()()
        self.is_plain = not self._twins

    def _write_to_all(self, row: int, value: Any) -> None:
        """The slow way to write a value that has been checked: a number, or a list of them."""
        for array, twin in self._twins.get(row, [(self, row)]):
            array._run_callbacks()
            array.values[twin], array.changed[twin] = value, WRITTEN
            array._row_written(twin)

    def _row_written(self, row: int) -> None:
        """For a subclass, to update what it has lent."""


def _whole_rows(values: Array) -> Array:
    """A view with one item for each row, which numpy scatters twice as fast."""
    return values if values.ndim == 1 else values.view(f"V{values.strides[0]}")[:, 0]
