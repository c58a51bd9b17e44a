"""The results of queries, kept up to date as entities come and go. An update costs what has changed."""

import dataclasses
from bisect import bisect_left
from collections.abc import Iterable
from operator import itemgetter
from typing import Any, TypeAlias, TypeVar

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.packed.field_arrays import RowIndex
from ecsworld.ecs.store import Store
from ecsworld.errors import BadValueError
from ecsworld.maths import Array

Without: TypeAlias = type | Iterable[type]
Kinds: TypeAlias = tuple[type, ...]
Q = TypeVar("Q", bound="Query")

_MAX_SINGLE_EDITS = 256
"""Each shifts the rest of the list, so for more it is quicker to filter it once."""
_MAX_IDLE_SWEEPS = 30
_entity_of = itemgetter(0)


class Query:
    def __init__(self, store: Store, kinds: Kinds, without: Kinds) -> None:
        self._store, self._kinds, self._without = store, kinds, without
        self.touched = set(min((store.holders.get(kind, ()) for kind in kinds), key=len))
        """The entities that may have joined, left or had a component replaced since the last update."""
        self.idle_sweeps = 0
        store.watch({*kinds, *without}, self.touched)

    def update(self) -> None:
        self._replace(self._store.matching(self._kinds, self._without, self.touched))
        self.touched.clear()

    def close(self) -> None:
        self._store.unwatch({*self._kinds, *self._without}, self.touched)

    def _replace(self, members: list[Entity]) -> None:
        """Removes the touched entities, and adds these."""
        raise NotImplementedError


class ObjectQuery(Query):
    """For World.query."""

    def __init__(self, store: Store, kinds: Kinds, without: Kinds) -> None:
        super().__init__(store, kinds, without)
        self.rows: list[Any] = []

    def _replace(self, members: list[Entity]) -> None:
        rows, touched = self.rows, self.touched
        held = list(map(self._store.components.__getitem__, members))
        # Made first, so that the rows lie together in memory. Each snapshot touches all of those.
        components = list(zip(*(map(itemgetter(kind), held) for kind in self._kinds), strict=True))
        fresh = zip(members, components, strict=True)
        if not rows or min(touched) > rows[-1][0]:
            rows += fresh
        elif len(touched) > _MAX_SINGLE_EDITS:
            self.rows = sorted([*(row for row in rows if row[0] not in touched), *fresh], key=_entity_of)
        else:
            by_entity = {row[0]: [row] for row in fresh}
            for entity in touched:
                at = bisect_left(rows, entity, key=_entity_of)
                was_in = at < len(rows) and rows[at][0] == entity
                rows[at : at + 1 if was_in else at] = by_entity.get(entity, ())


class ColumnQuery(Query):
    """For World.columns. An update replaces the arrays, so whoever holds one has a snapshot."""

    def __init__(self, store: Store, kinds: Kinds, without: Kinds) -> None:
        super().__init__(store, kinds, without)
        self.entities: Array = np.zeros(0, np.int64)
        self.entities.flags.writeable = False
        self.members: dict[type, Array] = {
            kind: np.zeros(0, object if store.table(kind) is None else np.int64)
            for kind in kinds
            if dataclasses.is_dataclass(kind) and dataclasses.fields(kind)
        }
        """For each class with fields: each entity's row if it is packed, or else its component."""
        self._indices: dict[type, RowIndex] = {}

    def rows(self, kind: type) -> RowIndex:
        """A packed class's rows, as a slice if they are consecutive."""
        if kind not in self._indices:
            self._indices[kind] = as_slice(self.members[kind])
        return self._indices[kind]

    def _replace(self, members: list[Entity]) -> None:
        touched = np.fromiter(self.touched, np.int64, len(self.touched))
        at = self.entities.searchsorted(touched)
        gone = at[self.entities.take(at, mode="clip") == touched] if len(self.entities) else at[:0]
        if not (members or len(gone)):
            return
        entities = np.delete(self.entities, gone)
        places = entities.searchsorted(members)
        self.entities = np.insert(entities, places, members)
        self.entities.flags.writeable = False
        self._indices.clear()
        for kind, old in self.members.items():
            table, components = self._store.table(kind), self._store.components
            new = (components[it][kind] for it in members) if table is None else map(table.row_of.__getitem__, members)
            self.members[kind] = np.insert(np.delete(old, gone), places, np.fromiter(new, old.dtype, len(members)))


def as_slice(rows: Array) -> RowIndex:
    """The rows as a slice if they are consecutive, since that is copied several times faster."""
    if len(rows) and rows[-1] - rows[0] == len(rows) - 1 and (rows[1:] > rows[:-1]).all():
        return slice(int(rows[0]), int(rows[-1]) + 1)
    return rows


class Queries:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._made: dict[tuple[type, Kinds, Any], Any] = {}

    def get(self, shape: type[Q], kinds: Kinds, without: Any) -> Q:
        """A query that is up to date."""
        try:
            query: Q = self._made[shape, kinds, without]
        except (KeyError, TypeError):
            query = self._make(shape, kinds, without)
        if query.touched:
            query.update()
        query.idle_sweeps = 0
        return query

    def sweep(self) -> None:
        """Updates the queries that are seldom used, which would keep removed components alive. Drops the unused."""
        for key, query in list(self._made.items()):
            query.idle_sweeps += 1
            if query.touched and query.idle_sweeps > _MAX_IDLE_SWEEPS:
                self._made.pop(key).close()
            elif query.touched:
                query.update()

    def clear(self) -> None:
        while self._made:
            self._made.popitem()[1].close()

    def _make(self, shape: type[Q], kinds: Kinds, without: Any) -> Q:
        if not kinds or not all(isinstance(kind, type) for kind in kinds):
            raise BadValueError(f"A query takes one or more component classes, not {kinds!r}.")
        several = isinstance(without, Iterable) and not isinstance(without, type)
        excluded = tuple(without) if several else (without,)
        if not all(isinstance(kind, type) for kind in excluded):
            raise BadValueError(f"without= takes a component class or several, not {without!r}.")
        key = shape, kinds, excluded if several else without
        query: Q = self._made.get(key) or self._made.setdefault(key, shape(self._store, kinds, excluded))
        return query
