"""Who registered what, and how to take it back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

BUILT_IN = "ecsworld."
"""Starts the name of each built-in plugin, so that a user's sky.py clashes with none."""
HOST = BUILT_IN + "host"
"""The owner of whatever is registered outside a plugin's setup."""


class Ledger:
    """Every registry records here, so that removing a plugin is one call."""

    def __init__(self) -> None:
        self.owner = HOST
        self.on_fault: Callable[[str, Exception], bool] = lambda owner, error: False
        """Told of an exception in guarded code. Returns whether it has been dealt with."""
        self._undo: dict[str, list[Callable[[], object]]] = {}

    @contextmanager
    def acting_for(self, owner: str) -> Iterator[None]:
        previous, self.owner = self.owner, owner
        try:
            yield
        finally:
            self.owner = previous

    def guarded(self, function: Callable[P, T]) -> Callable[P, T | None]:
        """Wraps a callback as it is registered. It runs for its owner, and gives None if it fails and is dealt with."""
        owner = self.owner

        def call(*args: P.args, **kwargs: P.kwargs) -> T | None:
            previous, self.owner = self.owner, owner
            try:
                return function(*args, **kwargs)
            except Exception as error:
                if not self.on_fault(owner, error):
                    raise
                return None
            finally:
                self.owner = previous

        return call

    def record(self, undo: Callable[[], object]) -> None:
        self._undo.setdefault(self.owner, []).append(undo)

    def revoke(self, owner: str) -> None:
        for undo in reversed(self._undo.pop(owner, [])):
            undo()
