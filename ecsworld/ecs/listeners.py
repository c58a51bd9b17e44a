"""Callbacks by type, for events and for component hooks."""

from collections.abc import Callable

from ecsworld.ecs.ledger import Ledger

Listener = Callable[..., object]


class Listeners:
    """Holds its callbacks strongly, in the order registered."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        # Tuples are replaced, never changed, so a callback may register another while it runs.
        self._by_type: dict[type, tuple[Listener, ...]] = {}

    def add(self, kind: type, listener: Listener) -> None:
        self._by_type[kind] = (*self.of(kind), listener)
        self._ledger.record(lambda: self._discard(kind, listener))

    def of(self, kind: type) -> tuple[Listener, ...]:
        return self._by_type.get(kind, ())

    def _discard(self, kind: type, listener: Listener) -> None:
        remaining = list(self.of(kind))
        remaining.remove(listener)
        self._by_type[kind] = tuple(remaining)
