"""Callbacks by type, for events and for component hooks."""

import sys
from collections.abc import Callable

from ecsworld.ecs.ownership import OrderKey, Ownership

Listener = Callable[..., object]


class Listeners:
    """Holds its callbacks strongly, in the order registered. Each runs as the plugin that registered it."""

    def __init__(self, ownership: Ownership) -> None:
        self._ownership = ownership
        self._entries: dict[type, dict[OrderKey, tuple[str, Listener]]] = {}
        # Tuples are replaced, never changed, so a callback may register another while it runs.
        self._by_type: dict[type, tuple[Listener, ...]] = {}

    def add(self, kind: type, listener: Listener, last: bool = False) -> None:
        place, number = self._ownership.order_key()
        order_key = sys.maxsize if last else place, number
        self._entries.setdefault(kind, {})[order_key] = self._ownership.owner, self._ownership.guarded(listener)
        self._sort(kind)
        self._ownership.on_revoke(lambda: self._discard(kind, order_key))

    def of(self, kind: type) -> tuple[Listener, ...]:
        return self._by_type.get(kind, ())

    def kinds(self) -> list[type]:
        return list(self._by_type)

    def with_owners(self, kind: type) -> list[tuple[str, Listener]]:
        return [entry for _, entry in sorted(self._entries.get(kind, {}).items())]

    def _discard(self, kind: type, order_key: OrderKey) -> None:
        del self._entries[kind][order_key]
        self._sort(kind)

    def _sort(self, kind: type) -> None:
        if entries := self.with_owners(kind):
            self._by_type[kind] = tuple(listener for _, listener in entries)
        else:
            del self._entries[kind], self._by_type[kind]
