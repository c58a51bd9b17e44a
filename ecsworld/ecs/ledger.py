"""Who registered what, and how to take it back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

BUILT_IN = "ecsworld."
"""Starts the name of each built-in plugin, so that a user's sky.py clashes with none."""
HOST = BUILT_IN + "host"
"""The owner of whatever is registered outside a plugin's setup."""


class Ledger:
    """Every registry records here, so that removing a plugin is one call."""

    def __init__(self) -> None:
        self.owner = HOST
        self._undo: dict[str, list[Callable[[], object]]] = {}

    @contextmanager
    def acting_for(self, owner: str) -> Iterator[None]:
        previous, self.owner = self.owner, owner
        try:
            yield
        finally:
            self.owner = previous

    def record(self, undo: Callable[[], object]) -> None:
        self._undo.setdefault(self.owner, []).append(undo)

    def revoke(self, owner: str) -> None:
        for undo in reversed(self._undo.pop(owner, [])):
            undo()
