"""The rows of one packed class in one world."""

from collections import deque
from collections.abc import Iterator
from itertools import repeat
from typing import Any, Protocol

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.packed.decorator import HANDLE_SLOTS, Packed, point
from ecsworld.ecs.packed.field_arrays import ADDED, FieldArray
from ecsworld.ecs.packed.vector_arrays import QuatArray, VectorArray, field_array
from ecsworld.ecs.rows import Rows, column


class Extension(Protocol):
    """More arrays for the same rows, such as the world matrices of Transforms."""

    def reserve(self, count: int) -> None: ...

    def release(self, row: int) -> None: ...


class TableArrays(tuple[FieldArray, ...]):
    """What a spawned component points at: an array for each field."""

    table: "PackedTable"


class PackedTable(Rows):
    """A row for each entity with the component. It stays that entity's until the component is removed."""

    entities = column(np.int64)

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind
        self.arrays = TableArrays(map(field_array, kind._packed_fields, kind._packed_defaults))
        self.arrays.table = self
        self.by_name = {array.spec.name: array for array in self.arrays}
        self._vector_arrays = [array for array in self.arrays if isinstance(array, VectorArray)]
        self.row_of: dict[Entity, int] = {}
        self.extension: Extension | None = None
        self.closed = False
        self._twins: dict[int, list[tuple[PackedTable, int]]] = {}
        self._pins = 0
        self._released_while_pinned: list[int] = []

    def attach(self, entity: Entity, component: Packed) -> None:
        """Moves a component's values into a row. One that has a row already gets another, which is kept equal."""
        if (home := table_of(component)) is not None and home.closed:
            home._unpoint(component)
        row = self.row_of[entity] = self.claim()
        self.entities[row] = entity
        if home is None or home.closed:
            self._point(component, row)
        else:
            self._copy_values(component, row)
            group = home._twins.get(component._packed_row, [(home, component._packed_row)])
            _link_twins([*group, (self, row)])

    def attach_copies(self, entities: list[Entity], original: Packed) -> list[Any]:
        """Returns a new component for each entity, with the original's fields."""
        rows = self.claim_many(len(entities))
        self.entities[rows] = entities
        self._copy_values(original, rows)
        numbers = rows.tolist()
        self.row_of.update(zip(entities, numbers, strict=True))
        components = list(map(object.__new__, repeat(self.kind, len(numbers))))
        for slot, values in zip(HANDLE_SLOTS, (repeat(self.arrays), numbers), strict=True):
            deque(map(getattr(self.kind, slot).__set__, components, values), maxlen=0)
        return components

    def detach(self, entity: Entity, component: Packed) -> None:
        """Frees an entity's row. The component takes its values with it."""
        row = self.row_of.pop(entity)
        if component._packed_in is self.arrays and component._packed_row == row:
            self._unpoint(component)
        if row in self._twins:
            self._leave_twins(component, row)
        if self.extension is not None:
            self.extension.release(row)
        if self._pins:
            self.live[row] = False
            self._released_while_pinned.append(row)
        else:
            self.release(row)

    def pin(self) -> None:
        """Until unpin, no row is used again, so a list of rows cannot come to name other entities."""
        self._pins += 1

    def unpin(self) -> None:
        self._pins -= 1
        while self._released_while_pinned and not self._pins:
            self.release(self._released_while_pinned.pop())

    @property
    def has_lost_rows(self) -> bool:
        """Whether any has been freed since it was pinned."""
        return bool(self._released_while_pinned)

    def reserve(self, count: int) -> None:
        if count > len(self.live):
            super().reserve(count)
            for array in self.arrays:
                array.resize(len(self.live))
            if self.extension is not None:
                self.extension.reserve(len(self.live))

    def collect(self) -> Iterator[str]:
        """Takes in the changes made in place. Yields a message for each bad value, which has been undone."""
        for array in self._vector_arrays:
            array.collect()
            if isinstance(array, QuatArray):
                array.forget_oldest()
            while array.refused:
                row, value = array.refused.popitem()
                yield (
                    f"The {self.kind.__name__} of entity {self.entities[row]} holds NaN, infinity or a zero rotation:"
                    f" {array.spec.name}={value}. Normalising a zero vector is the usual cause."
                )

    def _point(self, component: Packed, row: int) -> None:
        for array, value in zip(self.arrays, component._packed_row, strict=True):
            array.adopt(row, value)
        point(component, self.arrays, row)

    def _unpoint(self, component: Packed) -> None:
        row = component._packed_row
        point(component, self.kind._packed_own, [array.give_up(row) for array in self.arrays])

    def _copy_values(self, component: Packed, rows: Any) -> None:
        for array in self.arrays:
            value = getattr(component, array.spec.name)
            array.values[rows], array.changed[rows] = tuple(value) if array.spec.type.shape else value, ADDED

    def _leave_twins(self, component: Packed, row: int) -> None:
        others = [twin for twin in self._twins.pop(row) if twin != (self, row)]
        for array in self.arrays:
            array.set_twins(row, [])
        _link_twins(others)
        if others and table_of(component) is None:
            table, twin = others[0]
            table._point(component, twin)


def table_of(component: Any) -> PackedTable | None:
    """None while a packed component is not spawned."""
    table: PackedTable | None = getattr(component._packed_in, "table", None)
    return table


def place_of(component: Any) -> tuple[Any, int]:
    """The extension of a component's table, or None, and the component's row."""
    table = table_of(component)
    return None if table is None else table.extension, component._packed_row


def _link_twins(group: list[tuple[PackedTable, int]]) -> None:
    arrays = [[(array, row) for array in table.arrays] for table, row in group]
    for table, row in group:
        table._twins[row] = group
    for twins in map(list, zip(*arrays, strict=True)):
        for array, row in twins:
            array.set_twins(row, twins)
