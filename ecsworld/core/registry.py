"""A table of things that plugins register by name: blocks, actions, commands and so on."""

import re
from collections.abc import Iterator
from typing import Generic, TypeVar

from ecsworld.ecs.ownership import Ownership, is_built_in
from ecsworld.errors import BadValueError, did_you_mean

T = TypeVar("T")
_NAME = re.compile(r"[\w-]+")


def short_name(name: object, owner: str) -> str | None:
    """A new block's, item's or creature's name without its owner's prefix. None if it is not a valid one."""
    short = name.removeprefix(f"{owner}:") if isinstance(name, str) else ""
    return short if _NAME.fullmatch(short) else None


class Registry(Generic[T]):
    """Names are plain or `plugin:name`. A short name finds the latter when only one plugin has it.

    A user's plugin wins over a built-in one, so that a new built-in breaks nothing.
    """

    def __init__(self, ownership: Ownership, noun: str) -> None:
        self._ownership = ownership
        self._noun = noun
        self._items: dict[str, T] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __getitem__(self, name: str) -> T:
        found = self._items.get(name) if isinstance(name, str) else None
        return self._items[self._full_name(name)] if found is None else found

    @property
    def disabled(self) -> list[str]:
        """The plugins that have failed. A name that is unknown may be one of theirs."""
        return sorted(self._ownership.disabled)

    def register(self, name: str, item: T) -> None:
        if name in self._items:
            raise BadValueError(f"The {self._noun} {name!r} already exists.")
        self._items[name] = item
        self._ownership.on_revoke(lambda: self._items.pop(name))

    def _is_built_in(self, full_name: str) -> bool:
        return is_built_in(full_name.partition(":")[0])

    def _full_name(self, name: str) -> str:
        if not isinstance(name, str):
            raise BadValueError(f"Each {self._noun} is given by its name, not as {name!r}.")
        folded = name.casefold()
        found = [full for full in self._items if full.casefold() == folded] or [
            full for full in self._items if full.partition(":")[2].casefold() == folded != ""
        ]
        found = [full for full in found if not self._is_built_in(full)] or found
        if len(found) > 1:
            raise BadValueError(f"The {self._noun} {name!r} could mean {' or '.join(map(repr, found))}.")
        if not found:
            short_names = [full.rpartition(":")[2] for full in self._items]
            hint = did_you_mean(name, short_names)
            if not hint and 0 < len(short_names) <= 8:
                hint = f" Choose from: {', '.join(short_names)}."
            raise BadValueError(f"There is no {self._noun} called {name!r}.{hint}")
        return found[0]
