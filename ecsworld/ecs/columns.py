"""World.columns: the fields of many components as numpy arrays, for the length of a `with` block."""

import dataclasses
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import numpy as np

from ecsworld.ecs.column_fields import PackedColumn, PlainColumn
from ecsworld.ecs.packed.field_types import field_spec
from ecsworld.ecs.queries import ColumnQuery, Kinds, Queries, Without
from ecsworld.ecs.store import Store
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.maths import Array, Quat


class Columns:
    """One class's fields. Each is an array with a row for each entity, which is copied when it is first read."""

    __slots__ = ("__source",)
    __source: "_Source"

    def __init__(self, source: "_Source") -> None:
        object.__setattr__(self, "_Columns__source", source)

    def __getattr__(self, name: str) -> Array:
        return self.__source.read(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self.__source.assign(name, value)

    def __repr__(self) -> str:
        return f"<the columns of {self.__source.kind.__name__}: {', '.join(self.__source.names)}>"

    if not TYPE_CHECKING:

        def __dir__(self):
            return self.__source.names


class _Source:
    def __init__(self, store: Store, query: ColumnQuery, kind: Any) -> None:
        self.kind, self.table = kind, store.table(kind)
        self.names = [field.name for field in dataclasses.fields(kind)] if kind in query.members else []
        self.columns: dict[str, PackedColumn | PlainColumn] = {}
        self.open = True
        self._store, self._entities = store, query.entities
        self._members: Any = query.rows(kind) if self.table is not None and self.names else query.members.get(kind)

    def read(self, name: str) -> Array:
        if name not in self.columns:
            if name not in self.names:
                raise AttributeError(f"{self.kind.__name__} has no field {name!r}.{did_you_mean(name, self.names)}")
            self._require_open(name)
            if self.table is None:
                spec = field_spec(self.kind, name)
                self.columns[name] = PlainColumn(self._store, self._entities, self._members, name, spec)
            else:
                self.columns[name] = PackedColumn(self._entities, self.table, self.table.by_name[name], self._members)
            self.columns[name].values.flags.writeable = not self.kind.__dataclass_params__.frozen
        return self.columns[name].values

    def assign(self, name: str, value: Any) -> None:
        column, label = self.read(name), f"{self.kind.__name__}.{name}"
        self._require_open(name)
        if not column.flags.writeable:
            raise BadValueError(f"{label} cannot be changed, because its dataclass is frozen.")
        if value is not column:
            # A new array, so that one which was read before keeps its values, as in `a.x, a.y = a.y, a.x`.
            self.columns[name].values = _filled_like(column, value, label)

    def close(self) -> None:
        """A later write to an array would go nowhere, so it is made an error."""
        self.open = False
        for column in self.columns.values():
            column.values.flags.writeable = False
            if isinstance(column, PackedColumn):
                column.close()
        if self.table is not None:
            self.table.unpin()

    def _require_open(self, name: str) -> None:
        if not self.open:
            raise BadValueError(f"The column {self.kind.__name__}.{name} is used after its `with` block has ended.")


def _filled_like(column: Array, value: Any, label: str) -> Array:
    filled = np.empty_like(column)
    try:
        if column.dtype != object:
            given = np.asarray(tuple(value) if isinstance(value, Quat) else value)
            if not _fits(given, column):
                raise TypeError(f"it cannot take {value!r:.60}")
            filled[...] = given
        elif isinstance(value, list | np.ndarray):
            filled[...] = np.fromiter(value, object)
        else:
            filled.fill(value)
    except (TypeError, ValueError) as error:
        raise BadValueError(f"The column {label} holds {column.dtype} in the shape {column.shape}: {error}.") from None
    return filled


def _fits(given: Array, column: Array) -> bool:
    """numpy would cut 1.5 to 1 in silence."""
    if np.can_cast(given.dtype, column.dtype):
        return True
    with np.errstate(invalid="ignore"):
        return given.dtype.kind in "iuf" and np.array_equal(given.astype(column.dtype), given)


class ColumnBlock:
    """The context manager. It writes all of the changes or none."""

    def __init__(self, store: Store, queries: Queries, kinds: Kinds, without: Without) -> None:
        self._store, self._queries, self._kinds, self._without = store, queries, kinds, without
        self._open: list[list[_Source]] = []

    def __enter__(self) -> tuple[Array, tuple[Columns, ...]]:
        query = self._queries.get(ColumnQuery, self._kinds, self._without)
        sources = {kind: _Source(self._store, query, kind) for kind in self._kinds}
        for source in sources.values():
            if source.table is not None:
                source.table.pin()
        self._open.append(list(sources.values()))
        return query.entities, tuple(Columns(sources[kind]) for kind in self._kinds)

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        sources = self._open.pop()
        columns = [column for source in sources for column in source.columns.values()] if error_type is None else []
        try:
            writes = [column.prepare() for column in columns if isinstance(column, PackedColumn)]
            with ExitStack() as undo:
                for column in columns:
                    if isinstance(column, PlainColumn):
                        column.write(undo)
                undo.pop_all()
        finally:
            for source in sources:
                source.close()
        for write in filter(None, writes):
            write()

    def __iter__(self) -> Any:
        raise BadValueError("columns is used in a with statement: `with world.columns(A, B) as (entities, (a, b)):`.")
