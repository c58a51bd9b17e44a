"""The arrays of Vec3 and Quat fields. Reading one lends an object, which may then be changed in place."""

import weakref
from itertools import islice
from math import inf, isfinite
from typing import Any

import numpy as np
from pyglm import glm

from ecsworld.ecs.packed.field_arrays import ADDED, WRITTEN, FieldArray, RowIndex
from ecsworld.ecs.packed.field_types import QUAT, VEC3, FieldSpec
from ecsworld.ecs.packed.linked_vec3 import LentVec3, LinkedVec3, overwrite, set_link
from ecsworld.errors import BadValueError
from ecsworld.maths import Array, Quat, Vec3

MAX_KEPT_QUATS = 1024
_FEW_QUATS = 12
"""Up to this many are compared sooner one by one than as an array."""
_NO_ROW = -1


class VectorArray(FieldArray):
    def __init__(self, spec: FieldSpec, default: Any) -> None:
        super().__init__(spec, default)
        self.lent: dict[int, Any] = {}
        """By row, the vector that reading the field gives. Assigning to the field lets go of it."""
        self.refused: dict[int, str] = {}
        """By row, a value that was written in place and has been undone, until that is reported."""

    def write_through(self, row: int, vector: Any) -> None:
        """Takes in a change to a lent vector. A bad one is undone, and reported later."""
        if self.lent.get(row) is vector:
            try:
                if (values := list(self._convert(vector))) != self.values[row].tolist():
                    self._write_to_all(row, values)
            except BadValueError:
                self.refused[row] = repr(vector)
                self._row_written(row)

    def adopt(self, row: int, value: Any) -> None:
        if type(value) is tuple:
            self.values[row] = value
        else:  # It has been read, and so may be held or have been changed.
            self.values[row], self.lent[row] = self._default, value
            self.write_through(row, value)
        self.flags[row] = ADDED

    def give_up(self, row: int) -> Any:
        return self.lent.pop(row) if row in self.lent else tuple(self.values[row].tolist())

    def scatter(self, rows: RowIndex, values: Array, changed: Array) -> None:
        super().scatter(rows, values, changed)
        for row in self.lent:
            self._row_written(row)

    def after_kernel(self, rows: Array) -> None:
        super().after_kernel(rows)
        if self.lent and (held := self._still_lent(self.lent.keys() & rows.tolist())):
            for row, values in zip(held, self.values.take(held, axis=0).tolist(), strict=True):
                overwrite(self.lent[row], values)

    def _still_lent(self, rows: set[int]) -> list[int]:
        return list(rows)

    def _row_written(self, row: int) -> None:
        if row in self.lent:
            overwrite(self.lent[row], self.values[row].tolist())


class Vec3Array(VectorArray):
    """A vector is linked only if it is not assigned back before the next is read, so `position += step` runs no hook.

    In a loop over a crowd each line here costs a few milliseconds, so little is shared.
    """

    def __init__(self, spec: FieldSpec, default: Any) -> None:
        super().__init__(spec, default)
        self._unlinked = _NO_ROW
        """The one row whose vector has been given out and does not write through yet."""

    def read(self, row: int) -> Any:
        vector = self.lent.get(row)
        if type(vector) is LinkedVec3 or self._unlinked == row:
            return vector
        if vector is None:
            cells, at = self.cells, 3 * row
            vector = self.lent[row] = LentVec3(cells[at], cells[at + 1], cells[at + 2])
        if self._unlinked != _NO_ROW:
            self.collect()
        self._unlinked = row
        if not self.is_plain:
            self.collect()
        return vector

    def write(self, row: int, value: Any) -> None:
        is_own = self.lent.get(row, self) is value
        x, y, z = value if is_own or type(value) is Vec3 else self._convert(value)
        if not isfinite(x + y + z) or (is_own and self.refused):
            self._refuse_if_bad(row, value)
        if is_own:
            # The next tick will read it again, and a vector is quicker to make now. The old one may be held.
            self.lent[row] = LentVec3(x, y, z)
        else:
            self.lent.pop(row, None)
        if self._unlinked == row:
            self._unlinked = _NO_ROW
        if self.is_plain:
            cells, at = self.cells, 3 * row
            cells[at] = x
            cells[at + 1] = y
            cells[at + 2] = z
            self.flags[row] = WRITTEN
        else:
            self._write_to_all(row, [x, y, z])

    def collect(self) -> None:
        row, self._unlinked = self._unlinked, _NO_ROW
        if row in self.lent:
            set_link(self.lent[row], (self, row))
            self.write_through(row, self.lent[row])

    def write_through(self, row: int, vector: Any) -> None:
        x, y, z = vector
        cells, at = self.cells, 3 * row
        if not (self.is_plain and isfinite(x + y + z) and self.lent.get(row) is vector):
            super().write_through(row, vector)
        elif cells[at] != x or cells[at + 1] != y or cells[at + 2] != z:
            cells[at], cells[at + 1], cells[at + 2], self.flags[row] = x, y, z, WRITTEN

    def adopt(self, row: int, value: Any) -> None:
        if type(value) is tuple:
            cells, at = self.cells, 3 * row
            cells[at], cells[at + 1], cells[at + 2] = value
            self.flags[row] = ADDED
        else:
            set_link(value, (self, row))
            super().adopt(row, value)

    def give_up(self, row: int) -> Any:
        self.collect()
        if row in self.lent:
            set_link(self.lent[row], None)
        return super().give_up(row)

    def scatter(self, rows: RowIndex, values: Array, changed: Array) -> None:
        self.collect()
        # Letting go of the lent vectors leaves alive only the few that someone holds, and that need updating.
        held = {row: weakref.ref(vector) for row, vector in self.lent.items()}
        self.lent.clear()
        self.lent.update((row, vector) for row, link in held.items() if (vector := link()) is not None)
        super().scatter(rows, values, changed)

    def _still_lent(self, rows: set[int]) -> list[int]:
        # One that nobody holds is let go, or it would be updated on every step from now on.
        for row in rows:
            if (vector := weakref.ref(self.lent.pop(row))()) is not None:
                self.lent[row] = vector
        return list(rows & self.lent.keys())

    def _refuse_if_bad(self, row: int, value: Any) -> None:
        is_own = self.lent.get(row) is value
        if is_own and row in self.refused:  # It was linked, and has undone the operator's result.
            raise BadValueError(f"{self.spec.label} cannot be {self.refused.pop(row)}.")
        try:
            self._convert(value)
        except BadValueError:
            if is_own:
                self._row_written(row)
            raise


class QuatArray(VectorArray):
    """It lends plain Quats, and compares them with their rows when it collects.

    pyglm takes a subclass of Quat for a vec4 in normalize, rotate and mix, so none can write through.
    """

    def read(self, row: int) -> Any:
        rotation = self.lent.get(row)
        if rotation is None:
            cells, at = self.cells, 4 * row
            rotation = self.lent[row] = Quat(cells[at], cells[at + 1], cells[at + 2], cells[at + 3])
        return rotation

    def peek(self, row: int) -> Quat:
        """A copy of what read gives. It lends nothing, so it leaves nothing to compare."""
        if (rotation := self.lent.get(row)) is None:
            cells, at = self.cells, 4 * row
            return Quat(cells[at], cells[at + 1], cells[at + 2], cells[at + 3])
        return Quat(rotation)

    def write(self, row: int, value: Any) -> None:
        w, x, y, z = value if type(value) is Quat else self._convert(value)
        if not 0 < w * w + x * x + y * y + z * z < inf:
            self._convert(value)
        self.lent.pop(row, None)
        if self.is_plain:
            cells, at = self.cells, 4 * row
            cells[at], cells[at + 1], cells[at + 2], cells[at + 3] = w, x, y, z
            self.flags[row] = WRITTEN
        else:
            self._write_to_all(row, [w, x, y, z])

    def collect(self) -> None:
        lent = self.lent
        if len(lent) <= _FEW_QUATS:
            for row, rotation in lent.items():
                if list(rotation) != self.cells[4 * row : 4 * row + 4].tolist():
                    self.write_through(row, rotation)
        else:
            rows = np.fromiter(lent, np.int64, len(lent))
            differs = np.asarray(glm.array(list(lent.values()))) != self.values.take(rows, axis=0)
            for row in rows[differs.any(axis=1)].tolist() if differs.any() else ():
                self.write_through(row, lent[row])

    def forget_oldest(self) -> None:
        """Nothing tells whether a Quat is still held, and comparing all for ever would make still entities slow."""
        if len(self.lent) > MAX_KEPT_QUATS:
            self.lent = dict(islice(self.lent.items(), len(self.lent) - MAX_KEPT_QUATS, None))


def field_array(spec: FieldSpec, default: Any) -> FieldArray:
    return (Vec3Array if spec.type is VEC3 else QuatArray if spec.type is QUAT else FieldArray)(spec, default)
