"""Records the components of a packed class by copying its table."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.packed.field_types import ENTITY
from ecsworld.ecs.packed.table import PackedTable
from ecsworld.ecs.queries import as_slice
from ecsworld.ecs.rows import grown
from ecsworld.maths import Array
from ecsworld.saves.entities.change_tracking import ChangeTracker, TrackedBlock
from ecsworld.saves.entities.keys import EntityKeys
from ecsworld.saves.entities.records import Records
from ecsworld.saves.storage.array_format import SavedArrays
from ecsworld.serialization.kept_fields import KeptFields
from ecsworld.serialization.type_hints import saved_fields
from ecsworld.serialization.value_types import Fields


class ArrayTracker(ChangeTracker):
    """Its members are the entities that the save spawns. The others, such as a scene's props, have a record each."""

    def __init__(self, name: str, table: PackedTable, kept: KeptFields, keys: EntityKeys, records: Records) -> None:
        super().__init__(table.kind, kept)
        self._name, self._table, self._entity_keys, self._records = name, table, keys, records
        self._arrays = {field: table.by_name[field] for field in saved_fields(table.kind)}
        self._arrived: dict[Entity, object | None] = {}
        """What it has been told to hold, until the next recording decides which become members."""
        self._members: dict[Entity, int] = {}
        """Each one's row."""
        self._keys: Array = np.zeros(0, np.int64)
        """By row, its member's key, or 0."""
        self._last: SavedArrays | None = None
        """The last copy, with entities as they are numbered in this run."""

    def hold(self, entity: Entity, component: object | None) -> None:
        if self._leave(entity):
            self.force(entity)
        self._arrived[entity] = component

    def has_recorded(self, entity: Entity) -> bool:
        return entity in self._members or entity in self._arrived or super().has_recorded(entity)

    def forget(self, entity: Entity) -> None:
        self._leave(entity)
        self._arrived.pop(entity, None)
        super().forget(entity)

    def changes(self, only: Collection[Entity] | None) -> Iterator[tuple[Entity, Any]]:
        joining = self._admit() if only is None else {}
        while self._arrived:
            entity, component = self._arrived.popitem()
            super().hold(entity, component)
            if (block := self._block_of(entity)) is not None:
                block.last.clear()  # The same component may have another row.
        yield from super().changes(only)
        if only is None:
            self._record_members(joining)

    def _admit(self) -> dict[str, Fields]:
        """Makes members of those that can be. Returns, by key, what their records hold beside the arrays."""
        if len(self._keys) < self._table.end:
            self._keys = grown(self._keys, len(self._table.live))
        joining = {}
        for entity in self._suspects.union(self._arrived) & self._entity_keys.spawned:
            component = self._arrived[entity] if entity in self._arrived else self.get(entity)
            kept = self._kept.of(component)
            # A stand-in is saved only once the game changes it, which an array cannot say.
            if component is not None and not (kept and kept.stand_ins):
                self._arrived.pop(entity, None)
                super().forget(entity)
                key = self._entity_keys.keys[entity]
                row = self._members[entity] = self._table.row_of[entity]
                self._keys[row] = int(key)
                joining[key] = {"$kept": dict(kept.values), "$defaults": sorted(kept.defaults)} if kept else {}
        return joining

    def _leave(self, entity: Entity) -> bool:
        if (row := self._members.pop(entity, None)) is not None:
            self._keys[row] = 0
        return row is not None

    def _record_members(self, joining: dict[str, Fields]) -> None:
        used = np.flatnonzero(self._keys != 0)
        rows = as_slice(used[self._keys[used].argsort(kind="stable")])
        types = {name: array.spec.type for name, array in self._arrays.items()}
        columns = {name: array.gather(rows) for name, array in self._arrays.items()}
        copy = SavedArrays(self._keys[rows].copy(), types, columns, [])
        if joining or self._last is None or not copy.same_as(self._last):
            links: list[Fields] = []
            encoded = {name: self._to_keys(columns[name], links) for name, kind in types.items() if kind is ENTITY}
            self._records.put_arrays(self._name, SavedArrays(copy.keys, types, columns | encoded, links), joining)
            self._last = copy

    def _to_keys(self, entities: Array, links: list[Fields]) -> Array:
        keys = self._entity_keys.numbers_of(entities)
        others, places = np.unique(entities[keys == 0], return_inverse=True)
        codes = []
        for entity in others.tolist():
            link = self._entity_keys.refer(entity)
            if not (links and links[-1] == link):  # The dead all have the same one.
                links.append(link)
            codes.append(~(len(links) - 1))
        keys[keys == 0] = np.array(codes, np.int64)[places]
        return keys

    def _differing(self, block: TrackedBlock) -> Iterable[Entity]:
        """It reads the table, since reading each component would make three vectors for every still prop."""
        if not block.last:
            block.last["rows"] = np.array([self._table.row_of[entity] for entity in block.components])
        state = [array.gather(block.last["rows"]).tobytes() for array in self._arrays.values()]
        last, block.last["state"] = block.last.get("state"), state
        return () if state == last else block.components
