"""Copies one field of many components into an array, and writes back what has changed in it."""

from collections.abc import Callable
from contextlib import ExitStack
from operator import attrgetter, is_not
from typing import Any

import numpy as np

from ecsworld.ecs.packed.field_arrays import FieldArray, RowIndex
from ecsworld.ecs.packed.field_types import VEC3, FieldSpec
from ecsworld.ecs.packed.linked_vec3 import overwrite
from ecsworld.ecs.packed.table import PackedTable
from ecsworld.ecs.store import Store
from ecsworld.errors import BadValueError
from ecsworld.maths import Array


class PackedColumn:
    def __init__(self, entities: Array, table: PackedTable, array: FieldArray, rows: RowIndex) -> None:
        self._entities, self._table, self._array, self._rows = entities, table, array, rows
        self.values = array.working_copy(rows, len(entities))
        self._original: Array | None = None
        """The rows as they were. It is copied only if something else writes to them while the block is open."""
        array.call_before_write(self._keep_original)

    def prepare(self) -> Callable[[], None] | None:
        """Checks what has changed, and returns the function that writes it."""
        array, rows, values = self._array, self._rows, self.values
        array.collect()
        stored = array.values[rows] if isinstance(rows, slice) else array.gather(rows)
        differs = values != (stored if self._original is None else self._original)
        if not differs.any():
            return None
        changed = _any_in_row(differs)
        if self._table.has_lost_rows:
            changed = changed & self._table.live[rows]
            differs = (differs.T & changed).T
        if self._original is not None or self._table.has_lost_rows:
            # Half of one rotation and half of another would be neither.
            values = np.where(changed[:, None] if values.shape[1:] == (4,) else differs, values, stored)
        _require_valid(array.spec, values, self._entities)
        return lambda: array.scatter(rows, values, changed)

    def close(self) -> None:
        if self._original is None:
            self._array.cancel_call(self._keep_original)

    def _keep_original(self) -> None:
        self._original = self._array.values[self._rows].copy()


class PlainColumn:
    """A field of a class that is not packed. With no spec, its values go into an array of objects."""

    def __init__(self, store: Store, entities: Array, components: Array, name: str, spec: FieldSpec | None) -> None:
        self._store, self._entities, self._components, self._name, self._spec = store, entities, components, name, spec
        held = list(map(attrgetter(name), components))
        self._original = np.fromiter(held, object, len(held)) if spec is None else self._to_array(held, spec)
        self.values = self._original.copy()

    def write(self, undo: ExitStack) -> None:
        """A class may refuse any value as it is assigned, so each write is added to undo."""
        values, original, spec = self.values, self._original, self._spec
        if spec is None:
            differs = np.fromiter(map(is_not, values, original), bool, len(values))
        else:
            differs = (values != original) & ((values == values) | (original == original))
        rows = np.flatnonzero(_any_in_row(differs))
        changed = values[rows].tolist() if spec is None else spec.type.values(values[rows])
        all_valid = spec is None or not np.isnan(values[rows]).any()
        for row, value in zip(rows.tolist(), changed, strict=True):
            entity, component = self._entities.item(row), self._components[row]
            if self._store.components.get(entity, {}).get(type(component)) is component:
                old = getattr(component, self._name)
                if spec is not None and spec.type is VEC3 and list(old) != original[row].tolist():
                    # It has been written meanwhile, so only the parts that the column changed replace it.
                    overwrite(value, np.where(differs[row], values[row], tuple(old)).tolist())
                try:
                    if spec is not None and not all_valid:
                        spec.convert(value)
                    setattr(component, self._name, value)
                except BadValueError as error:
                    raise _refusal(entity, error) from None
                undo.callback(setattr, component, self._name, old)

    def _to_array(self, held: list[Any], spec: FieldSpec) -> Array:
        shape = len(held), *spec.type.shape
        try:
            found = np.array(list(map(tuple, held)) if spec.type.shape else held).reshape(shape)
            if not held or np.can_cast(found.dtype, spec.type.dtype):
                return found.astype(spec.type.dtype)
        except (TypeError, ValueError):
            pass
        # A dataclass does not enforce its annotations, so find the entity that holds something else.
        for row, entity in enumerate(self._entities.tolist()):
            try:
                held[row] = spec.convert(held[row])
            except BadValueError as error:
                raise BadValueError(f"Entity {entity} cannot be put in a column. {error}") from None
        return np.array(held, spec.type.dtype)


def _any_in_row(differs: Array) -> Array:
    """numpy's own any(axis=1) is ten times slower on rows this short."""
    found = differs if differs.ndim == 1 else differs[:, 0] | differs[:, 1]
    for part in range(2, differs.shape[1] if differs.ndim > 1 else 0):
        found |= differs[:, part]
    return found


def _require_valid(spec: FieldSpec, values: Array, entities: Array) -> None:
    if not spec.is_valid(values):
        for entity, value in zip(entities.tolist(), spec.type.values(values), strict=True):
            try:
                spec.convert(value)
            except BadValueError as error:
                raise _refusal(entity, error) from None


def _refusal(entity: int, error: BadValueError) -> BadValueError:
    hint = " Dividing 0 by 0 is the usual cause of NaN." if "nan" in str(error) else ""
    return BadValueError(f"The columns are not written, because of entity {entity}. {error}{hint}")
