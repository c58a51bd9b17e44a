"""Who registered what, how to take it back, and who answers for an error."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import ParamSpec, TypeAlias, TypeVar

from ecsworld.ecs.tracebacks import plugin_tag_of, tag_with_plugin

P = ParamSpec("P")
T = TypeVar("T")
OrderKey: TypeAlias = tuple[int, int]

BUILT_IN = "ecsworld."
"""Starts the name of each built-in plugin, so that a user's sky.py clashes with none."""
HOST = BUILT_IN + "host"
"""The owner of whatever is registered outside a plugin's code."""


def is_built_in(owner: str) -> bool:
    return owner.startswith(BUILT_IN) and owner != HOST


def is_user_plugin(owner: str) -> bool:
    return not owner.startswith(BUILT_IN)


class Ownership:
    """Every registry records here, so that removing a plugin is one call."""

    def __init__(self) -> None:
        self.owner = HOST
        self.on_fault: Callable[[str, Exception], bool] = lambda owner, error: False
        """Told of an exception in guarded code. Returns whether it has been dealt with."""
        self.on_bad_data: Callable[[str, Exception], bool] = lambda system, error: False
        """The same, for a value that a built-in system cannot use. Who wrote that is not known."""
        self.disabled: set[str] = set()
        """The plugins that are disabled, or are about to be. None of their code runs."""
        self.folders: dict[str, Path | None] = {}
        """By plugin, the folder of its file."""
        self._undo: dict[str, list[Callable[[], object]]] = {}
        self._numbers = itertools.count()
        self._first_setups: dict[str, int] = {}
        self._returning: dict[str, int] = {}

    @contextmanager
    def as_owner(self, owner: str) -> Iterator[None]:
        previous, self.owner = self.owner, owner
        try:
            yield
        finally:
            self.owner = previous

    @contextmanager
    def setting_up(self, owner: str) -> Iterator[None]:
        """Acts for a plugin. One that has been set up before gets its old place in every order."""
        if owner in self._first_setups:
            self._returning[owner] = self._first_setups[owner]
        self._first_setups.setdefault(owner, next(self._numbers))
        try:
            with self.as_owner(owner):
                yield
        finally:
            self._returning.pop(owner, None)

    def ticket(self) -> OrderKey:
        """Sorts registrations into the order in which they were first made."""
        number = next(self._numbers)
        return self._returning.get(self.owner, number), number

    def guarded(self, function: Callable[P, T]) -> Callable[P, T | None]:
        """Wraps a callback as it is registered. It runs for its owner, and gives None if it fails and is dealt with."""
        owner, silenced = self.owner, self.disabled

        def call(*args: P.args, **kwargs: P.kwargs) -> T | None:
            if owner in silenced:
                return None
            previous, self.owner = self.owner, owner
            try:
                return function(*args, **kwargs)
            except (Exception, SystemExit) as error:
                self.fail(owner, error)
                return None
            finally:
                self.owner = previous

        return call

    def fail(self, owner: str, error: Exception | SystemExit) -> None:
        """Reports what owner's code has raised. Unless that deals with it, it is raised again."""
        if is_user_plugin(owner):
            error = tag_with_plugin(error, owner)
        blame = plugin_tag_of(error)
        if isinstance(error, SystemExit) or not self.on_fault(blame.plugin if blame else owner, error):
            raise error

    def on_revoke(self, undo: Callable[[], object]) -> None:
        self._undo.setdefault(self.owner, []).append(undo)

    def count(self, owner: str) -> int:
        return len(self._undo.get(owner, ()))

    def revoke(self, owner: str) -> None:
        # Newest first, and all of them even if one raises.
        with ExitStack() as undos:
            for undo in self._undo.pop(owner, []):
                undos.callback(undo)
