"""One field of a packed class, for all the entities of a world."""

import weakref
from collections.abc import Callable
from itertools import islice
from math import inf, isfinite
from typing import Any, TypeAlias

import numpy as np
from pyglm import glm

from ecsworld.ecs.packed.field_types import BOOL, FLOAT, QUAT, VEC3, FieldSpec
from ecsworld.ecs.packed.linked_vec3 import ADDED, WRITTEN, LinkedVec3, overwrite, set_link
from ecsworld.ecs.rows import grown
from ecsworld.errors import BadValueError
from ecsworld.maths import Array, Quat, Vec3

RowIndex: TypeAlias = Array | slice
MAX_KEPT_QUATS = 1024


class FieldArray:
    """Holds numbers and flags as they are. Its subclasses hold vectors."""

    def __init__(self, spec: FieldSpec, default: Any) -> None:
        self.spec, self._default = spec, default
        self.values: Array = np.zeros((0, *spec.type.shape), spec.type.dtype)
        self.changed: Array = np.zeros(0, np.uint8)
        """A flag for each row. Whoever follows the changes clears it."""
        self.lent: dict[int, Any] = {}
        """By row, the vector that reading the field gave. Assigning to the field lets go of it."""
        self.refused: dict[int, str] = {}
        """By row, a value that was written in place and has been undone, until that is reported."""
        self._twins: dict[int, list[tuple[FieldArray, int]]] = {}
        self._readers: list[Callable[[], None]] = []
        self.is_plain = True
        """Whether a write only has to set the row and its flag: there is no reader to tell, and no twin."""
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

    def call_before_write(self, reader: Callable[[], None]) -> None:
        """Calls it once, before the next write, unless it is cancelled."""
        self._readers.append(reader)
        self.is_plain = False

    def cancel_call(self, reader: Callable[[], None]) -> None:
        self._readers.remove(reader)
        self.is_plain = not (self._readers or self._twins)

    def set_twins(self, row: int, twins: list[tuple["FieldArray", int]]) -> None:
        """Keeps a row equal to others, because one component serves all of their entities."""
        if len(twins) > 1:
            self._twins[row] = twins
        else:
            self._twins.pop(row, None)
        self.is_plain = not (self._readers or self._twins)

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

    def scatter(self, rows: RowIndex, values: Array, changed: Array) -> None:
        """Writes values that have been checked. changed is a mask of those that differ."""
        self._tell_readers()
        if isinstance(rows, slice):
            self.values[rows] = values
        else:
            _whole_rows(self.values)[rows] = _whole_rows(values)
        self.changed[rows] |= changed.view(np.uint8) * np.uint8(WRITTEN)
        if self._twins:
            for row in self._twins.keys() & np.arange(len(self.values))[rows][changed].tolist():
                self._write_to_all(row, self.values[row].tolist())
        if self.lent:
            self._drop_unheld()
            for row, vector in self.lent.items():
                overwrite(vector, self.values[row].tolist())

    def _drop_unheld(self) -> None:
        """Forgets the lent vectors that need no updating."""

    def _tell_readers(self) -> None:
        while self._readers:
            self._readers.pop()()
        self.is_plain = not self._twins

    def _write_to_all(self, row: int, value: Any) -> None:
        """The slow way to write a value that has been checked: a number, or a list of them."""
        for array, twin in self._twins.get(row, [(self, row)]):
            array._tell_readers()
            array.values[twin], array.changed[twin] = value, WRITTEN
            if (vector := array.lent.get(twin)) is not None:
                overwrite(vector, value)

    def write_through(self, row: int, vector: Any) -> None:
        """Takes in a change to a lent vector. A bad one is undone, and reported later."""
        if self.lent.get(row) is vector:
            try:
                self._write_to_all(row, list(self._convert(vector)))
            except BadValueError:
                self.refused[row] = repr(vector)
                overwrite(vector, self.values[row].tolist())


class Vec3Array(FieldArray):
    """It lends LinkedVec3s. In a loop over a crowd each line here costs a few milliseconds, so little is shared."""

    def __init__(self, spec: FieldSpec, default: Any) -> None:
        self._loans = bytearray()
        """By row, how often its vector has been read since it was last assigned: 0, 1, or 2 for more."""
        self.unwritten: Any = None
        """The vector that an operator such as += has just changed."""
        super().__init__(spec, default)

    def resize(self, capacity: int) -> None:
        super().resize(capacity)
        self._loans += bytes(capacity - len(self._loans))

    def read(self, row: int) -> Any:
        vector = self.lent.get(row)
        if vector is None:
            cells, at = self.cells, 3 * row
            vector = self.lent[row] = LinkedVec3(cells[at], cells[at + 1], cells[at + 2])
            set_link(vector, (self, row))
            self._loans[row] = 1
        else:
            self._loans[row] = 2 if self._loans[row] else 1
        return vector

    def write(self, row: int, value: Any) -> None:
        if value is self.unwritten is not None and self.lent.get(row) is value:
            # This is `position += step`. If that was the only read, nobody holds the vector, and it can be lent again.
            self.unwritten, is_held = None, self._loans[row] > 1
        else:
            if self.unwritten is not None:
                self.collect()
            value, is_held = value if type(value) is Vec3 else self._convert(value), True
        x, y, z = value
        if not isfinite(x + y + z):
            self._refuse_if_bad(row, value)
        if is_held:
            self.lent.pop(row, None)
        self._loans[row] = 0
        if self.is_plain:
            cells, at = self.cells, 3 * row
            cells[at] = x
            cells[at + 1] = y
            cells[at + 2] = z
            self.flags[row] = WRITTEN
        else:
            self._write_to_all(row, [x, y, z])

    def collect(self) -> None:
        vector, self.unwritten = self.unwritten, None
        if vector is not None and vector._link:
            self.write_through(vector._link[1], vector)

    def write_through(self, row: int, vector: Any) -> None:
        x, y, z = vector
        if self.is_plain and isfinite(x + y + z) and self.lent.get(row) is vector:
            cells, at = self.cells, 3 * row
            cells[at], cells[at + 1], cells[at + 2], self.flags[row] = x, y, z, WRITTEN
        else:
            super().write_through(row, vector)

    def _refuse_if_bad(self, row: int, vector: Vec3) -> None:
        try:
            self._convert(vector)
        except BadValueError:
            if self.lent.get(row) is vector:
                overwrite(vector, self.values[row].tolist())
            raise

    def adopt(self, row: int, value: Any) -> None:
        if type(value) is LinkedVec3:  # It has been read, and so may be held or have been changed.
            self.values[row], self.lent[row], self._loans[row] = self._default, value, 2
            set_link(value, (self, row))
            self.write_through(row, value)
        else:
            cells, at = self.cells, 3 * row
            cells[at], cells[at + 1], cells[at + 2] = value
        self.flags[row] = ADDED

    def give_up(self, row: int) -> Any:
        self.collect()
        if (vector := self.lent.pop(row, None)) is None:
            cells, at = self.cells, 3 * row
            return cells[at], cells[at + 1], cells[at + 2]
        set_link(vector, None)
        return vector

    def _drop_unheld(self) -> None:
        # Letting go of them all leaves alive only the few that someone holds.
        held = {row: weakref.ref(vector) for row, vector in self.lent.items()}
        self.lent.clear()
        self.lent.update((row, vector) for row, link in held.items() if (vector := link()) is not None)


class QuatArray(FieldArray):
    """It lends plain Quats, and compares them with their rows when it collects.

    pyglm takes a subclass of Quat for a vec4 in normalize, rotate and mix, so none can write through.
    """

    def read(self, row: int) -> Any:
        rotation = self.lent.get(row)
        if rotation is None:
            cells, at = self.cells, 4 * row
            rotation = self.lent[row] = Quat(cells[at], cells[at + 1], cells[at + 2], cells[at + 3])
        return rotation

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

    def adopt(self, row: int, value: Any) -> None:
        cells, at = self.cells, 4 * row
        if type(value) is Quat:  # It has been read, and so may be held or have been changed.
            self.values[row], self.lent[row] = self._default, value
            self.write_through(row, value)
        else:
            cells[at], cells[at + 1], cells[at + 2], cells[at + 3] = value
        self.flags[row] = ADDED

    def give_up(self, row: int) -> Any:
        cells, at = self.cells, 4 * row
        return self.lent.pop(row) if row in self.lent else (cells[at], cells[at + 1], cells[at + 2], cells[at + 3])

    def collect(self) -> None:
        if lent := self.lent:
            rows = np.fromiter(lent, np.int64, len(lent))
            differs = np.asarray(glm.array(list(lent.values()))) != self.values.take(rows, axis=0)
            for row in rows[differs.any(axis=1)].tolist() if differs.any() else ():
                self.write_through(row, lent[row])

    def forget_oldest(self) -> None:
        """Nothing tells whether a Quat is still held, and comparing all for ever would make still entities slow."""
        if len(self.lent) > MAX_KEPT_QUATS:
            self.lent = dict(islice(self.lent.items(), len(self.lent) - MAX_KEPT_QUATS, None))

    _drop_unheld = forget_oldest


def field_array(spec: FieldSpec, default: Any) -> FieldArray:
    return (Vec3Array if spec.type is VEC3 else QuatArray if spec.type is QUAT else FieldArray)(spec, default)


def _whole_rows(values: Array) -> Array:
    """A view with one item for each row, which numpy scatters twice as fast."""
    return values if values.ndim == 1 else values.view(f"V{values.strides[0]}")[:, 0]
