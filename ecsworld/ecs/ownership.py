"""Tracks which plugin's code is running, what each plugin has registered, and how to undo that."""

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
"""The prefix of built-in plugins' names, so that a user's sky.py clashes with none."""
HOST = BUILT_IN + "host"
"""The owner of whatever is registered outside a plugin's code."""


def is_built_in(owner: str) -> bool:
    return owner.startswith(BUILT_IN) and owner != HOST


def is_user_plugin(owner: str) -> bool:
    return not owner.startswith(BUILT_IN)


class Ownership:
    """Every registry records an undo function here, so that removing a plugin is one call to revoke."""

    def __init__(self) -> None:
        self.owner = HOST
        """The plugin whose code is running."""
        self.on_fault: Callable[[str, Exception], bool] = lambda owner, error: False
        """Called with an exception from guarded code. Returns whether it has been handled."""
        self.on_bad_data: Callable[[str, Exception], bool] = lambda system, error: False
        """The same, for a value that a built-in system cannot use. The plugin that wrote the value is not known."""
        self.disabled: set[str] = set()
        """The plugins that are disabled, or are about to be. None of their code runs."""
        self.folders: dict[str, Path | None] = {}
        """By plugin, the folder of its file."""
        self._undo: dict[str, list[Callable[[], object]]] = {}
        self._cleanups: dict[str, list[Callable[[], object]]] = {}
        self._numbers = itertools.count()
        self._first_setups: dict[str, int] = {}
        self._reloading: dict[str, int] = {}

    @contextmanager
    def as_owner(self, owner: str) -> Iterator[None]:
        previous, self.owner = self.owner, owner
        try:
            yield
        finally:
            self.owner = previous

    @contextmanager
    def setting_up(self, owner: str) -> Iterator[None]:
        """as_owner for a plugin's setup. A plugin that has been set up before keeps its place in every order."""
        if owner in self._first_setups:
            self._reloading[owner] = self._first_setups[owner]
        self._first_setups.setdefault(owner, next(self._numbers))
        try:
            with self.as_owner(owner):
                yield
        finally:
            self._reloading.pop(owner, None)

    def order_key(self) -> OrderKey:
        """A key that sorts registrations by when they were made, or first made if their plugin has been reloaded."""
        number = next(self._numbers)
        return self._reloading.get(self.owner, number), number

    def guarded(self, function: Callable[P, T]) -> Callable[P, T | None]:
        """Wraps a callback to run as the current owner. It returns None if that is disabled or an error is handled."""
        owner, disabled = self.owner, self.disabled

        def call(*args: P.args, **kwargs: P.kwargs) -> T | None:
            if owner in disabled:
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
        """Passes an error from owner's code to on_fault, and raises it again unless that handles it."""
        if is_user_plugin(owner):
            error = tag_with_plugin(error, owner)
        tag = plugin_tag_of(error)
        if isinstance(error, SystemExit) or not self.on_fault(tag.plugin if tag else owner, error):
            raise error

    def on_revoke(self, undo: Callable[[], object]) -> None:
        """Runs undo when the current owner is removed."""
        self._undo.setdefault(self.owner, []).append(undo)

    def clean_up_after(self, undo: Callable[[], object]) -> None:
        """on_revoke for what is passing, such as an open screen. It does not count as something registered."""
        self._cleanups.setdefault(self.owner, []).append(undo)

    def registration_count(self, owner: str) -> int:
        return len(self._undo.get(owner, ()))

    def revoke(self, owner: str) -> None:
        """Newest first, and all of them even if one raises."""
        undos = self._undo.pop(owner, []) + self._cleanups.pop(owner, [])
        try:
            while undos:
                undos.pop()()
        finally:
            with ExitStack() as rest:
                for undo in undos:
                    rest.callback(undo)
