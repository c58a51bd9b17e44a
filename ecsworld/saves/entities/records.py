"""The encoded components and resources of a world, as its file has them or will have at the next save."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ecsworld.core.faults import Faults
from ecsworld.ecs.world import World
from ecsworld.saves.storage.array_format import PAGE_KEYS, ArrayPage, SavedArrays
from ecsworld.saves.storage.snapshot import Address, RowKey, Snapshot
from ecsworld.saves.storage.world_file import WorldFile
from ecsworld.serialization.fingerprints import fingerprint_of
from ecsworld.serialization.value_types import Fields

WORLD = "world"
"""The key under which resources are kept."""


class InArrays(dict[str, Any]):
    """Stands for a record whose fields are in its class's arrays. It holds the rest, which is a row of its own."""

    __slots__ = ()


_ONLY_IN_ARRAYS = InArrays()


class Records:
    """A record is one component, by entity key and name. One that nothing loads is left as it is."""

    def __init__(self, file: WorldFile, set_aside: Callable[[RowKey], object]) -> None:
        self.of = file.components
        """Read a record with get, since it may be an InArrays."""
        self.arrays = file.arrays
        for name, arrays in self.arrays.items():
            for key in map(str, arrays.keys.tolist()):
                rows = self.of.setdefault(key, {})
                rows[name] = InArrays(rows[name]) if name in rows else _ONLY_IN_ARRAYS
        self._set_aside = set_aside
        self.protected = frozenset(self.of if file.unreadable else ())
        """Keys that are never pruned, because a row that cannot be read may refer to them."""
        self._unsaved_arrays: set[str] = set()
        self._left_arrays: dict[str, set[int]] = {}
        """By name, the keys whose records have left the arrays, which still have their rows."""
        self.unsaved: dict[Address, Fields | None] = {}
        self.unloaded: set[Address] = set()
        """Records that are in the file and have not been loaded in this run."""
        self.withdrawn: dict[str, dict[str, Fields]] = {}
        """Records that are deleted from the file, but held because undo may restore their entities."""
        self._links: dict[str, set[str]] = {}

    @property
    def has_changes(self) -> bool:
        return bool(self.unsaved or self._unsaved_arrays)

    def get(self, key: str, name: str) -> Fields | None:
        fields = self.of.get(key, {}).get(name)
        return self.arrays[name].fields(int(key)) | fields if type(fields) is InArrays else fields

    def is_only_in_arrays(self, key: str, name: str) -> bool:
        return self.of.get(key, {}).get(name) is _ONLY_IN_ARRAYS

    def set_aside(self, address: Address) -> None:
        """Marks a record as partly unusable, so that a copy is kept if it is replaced or deleted."""
        key, name = address
        self._set_aside(address)
        if type(self.of.get(key, {}).get(name)) is InArrays:
            self._set_aside(ArrayPage(name, int(key) // PAGE_KEYS))

    def put(self, key: str, name: str, fields: Fields | None) -> None:
        self.unloaded.discard((key, name))
        before = self.of.get(key, {}).get(name)
        if type(before) is InArrays:
            self._left_arrays.setdefault(name, set()).add(int(key))
        elif fields == before and fingerprint_of(fields) == fingerprint_of(before):
            return
        self.unsaved[key, name] = fields
        self._links.pop(key, None)
        if fields is not None:
            self.of.setdefault(key, {})[name] = fields
        else:
            del self.of[key][name]
            if not self.of[key]:
                del self.of[key]

    def put_arrays(self, name: str, arrays: SavedArrays, joining: dict[str, Fields]) -> None:
        """Replaces a class's arrays. joining has the keys that may be new to them, each with the rest of its record."""
        old = self.arrays.get(name)
        if old is not None and not np.array_equal(old.keys, arrays.keys):
            # Such as that of a stashed entity, or one that could not be loaded.
            for key in map(str, np.setdiff1d(old.keys, arrays.keys, assume_unique=True).tolist()):
                if type(self.of.get(key, {}).get(name)) is InArrays:
                    self.of[key][name] = self.unsaved[key, name] = self.get(key, name) or {}
                    self._links.pop(key, None)
        for key, rest in joining.items():
            self.unloaded.discard((key, name))
            before = (rows := self.of.setdefault(key, {})).get(name)
            if (before != rest) if type(before) is InArrays else (rest or before is not None):
                self.unsaved[key, name] = rest or None
            rows[name] = InArrays(rest) if rest else _ONLY_IN_ARRAYS
            self._links.pop(key, None)
        self._left_arrays.pop(name, None)
        if len(arrays.keys) if old is None else not arrays.same_as(old):
            self.arrays[name] = arrays
            self._unsaved_arrays.add(name)

    def unsaved_arrays(self) -> dict[str, SavedArrays]:
        self._drop_left_rows()
        return {name: self.arrays[name] for name in self._unsaved_arrays}

    def _drop_left_rows(self) -> None:
        while self._left_arrays:
            name, keys = self._left_arrays.popitem()
            self.arrays[name] = self.arrays[name].without(keys)
            self._unsaved_arrays.add(name)

    def withdraw(self, key: str) -> None:
        rows = {name: self.get(key, name) or {} for name in self.of.get(key, ())}
        unloaded = self.unloaded.intersection((key, name) for name in rows)
        self.forget(key)
        self.withdrawn[key] = rows
        self.unloaded |= unloaded

    def reinstate(self, key: str) -> None:
        for name, fields in self.withdrawn.pop(key, {}).items():
            self.of.setdefault(key, {})[name] = self.unsaved[key, name] = fields
        self._links.pop(key, None)

    def forget(self, key: str) -> None:
        self.unloaded.difference_update((key, name) for name in self.withdrawn.pop(key, ()))
        self._links.pop(key, None)
        for name in list(self.of.get(key, ())):
            self.put(key, name, None)

    def links(self, key: str) -> set[str]:
        """The keys of the entities and meshes that its records point at, other than from arrays."""
        if (rows := self.of.get(key) or self.withdrawn.get(key)) is None:
            return set()
        if key not in self._links:
            self._links[key] = set(_keys_in(rows))
        return self._links[key]

    def links_from_arrays(self) -> set[str]:
        self._drop_left_rows()
        return set().union(*(arrays.references() for arrays in self.arrays.values()))

    def mark_saved(self, written: Snapshot) -> None:
        self._unsaved_arrays -= {name for name, arrays in written.arrays.items() if self.arrays[name] is arrays}
        for address, fields in written.components.items():
            # It may have changed again while it was being written.
            if self.unsaved.get(address, ...) is fields:
                del self.unsaved[address]


def error_reporter(world: World, records: Records, key: str, name: str) -> Callable[[str], None]:
    """Reports that part of a record cannot be used, and keeps a copy of it: the next save may write a reset value."""

    def report(message: str) -> None:
        records.set_aside((key, name))
        world.resource(Faults).show_warning(message)

    return report


def _keys_in(value: Any) -> Iterator[str]:
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, dict) and type(key := value.get("$entity") or value.get("$mesh")) is str:
            yield key
        elif isinstance(value, dict):
            pending += value.values()
        elif type(value) is list:
            pending += value
