"""The encoded components and resources of a world, as its file has them or will have at the next save."""

from collections.abc import Callable, Iterator
from typing import Any

from ecsworld.core.faults import Faults
from ecsworld.ecs.world import World
from ecsworld.saves.storage.world_file import Address
from ecsworld.serialization.fingerprints import fingerprint_of
from ecsworld.serialization.value_types import Fields

WORLD = "world"
"""The key under which resources are kept."""


class Records:
    """A record is one row, by entity key and component name. One that nothing loads is left as it is."""

    def __init__(
        self, saved: dict[str, dict[str, Fields]], whole: bool, set_aside: Callable[[Address], object]
    ) -> None:
        """`whole` is whether every row of the file could be read."""
        self.of = saved
        self.set_aside = set_aside
        """Marks a row as partly unusable, so that a copy is kept if it is replaced or deleted."""
        self.protected = frozenset(() if whole else saved)
        """Keys that are never pruned, because a row that cannot be read may refer to them."""
        self.unsaved: dict[Address, Fields | None] = {}
        self.unloaded: set[Address] = set()
        """Records that are in the file and have not been loaded in this run."""
        self.withdrawn: dict[str, dict[str, Fields]] = {}
        """Records that are deleted from the file, but held because undo may restore their entities."""
        self._links: dict[str, set[str]] = {}

    def get(self, key: str, name: str) -> Fields | None:
        return self.of.get(key, {}).get(name)

    def put(self, key: str, name: str, fields: Fields | None) -> None:
        self.unloaded.discard((key, name))
        before = self.get(key, name)
        if fields == before and fingerprint_of(fields) == fingerprint_of(before):
            return
        self.unsaved[key, name] = fields
        self._links.pop(key, None)
        if fields is not None:
            self.of.setdefault(key, {})[name] = fields
        else:
            del self.of[key][name]
            if not self.of[key]:
                del self.of[key]

    def withdraw(self, key: str) -> None:
        rows = dict(self.of.get(key, ()))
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
        """The keys of the entities and meshes that its records point at."""
        if (rows := self.of.get(key) or self.withdrawn.get(key)) is None:
            return set()
        if key not in self._links:
            self._links[key] = set(_keys_in(rows))
        return self._links[key]

    def mark_saved(self, written: dict[Address, Fields | None]) -> None:
        for address, fields in written.items():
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
        if type(value) is dict and type(key := value.get("$entity") or value.get("$mesh")) is str:
            yield key
        elif type(value) is dict:
            pending += value.values()
        elif type(value) is list:
            pending += value
