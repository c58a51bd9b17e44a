"""Change tracking, for built-in components that are too numerous to poll."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from ecsworld.errors import did_you_mean

REASSIGNMENTS: Counter[type] = Counter()
"""By class. While its count stands still, a save need not look at any of its components."""


class Watched:
    """Validates and converts each assigned field, and marks the entity as changed."""

    _CONVERT: ClassVar[dict[str, Callable[[Any], object]]] = {}

    @property
    def _watchers(self) -> dict[int, dict[Any, None]]:
        """For each entity that has this component, the set of changed entities to add it to."""
        watchers: dict[int, dict[Any, None]] = self.__dict__.setdefault("_watching", {})
        return watchers

    def _assign(self, name: str, value: object) -> None:
        if name not in self._CONVERT:
            raise AttributeError(f"{type(self).__name__}.{name} cannot be set.{did_you_mean(name, self._CONVERT)}")
        if name in self.__dict__:
            REASSIGNMENTS[type(self)] += 1
        self.__dict__[name] = self._CONVERT[name](value)
        for entity, changed in self._watchers.items():
            changed[entity] = None

    def __getstate__(self) -> dict[str, object]:
        """A copy belongs to no entity."""
        return {name: value for name, value in self.__dict__.items() if name != "_watching"}

    # A type checker that saw __setattr__ would accept any attribute.
    if not TYPE_CHECKING:
        __setattr__ = _assign


def optional(convert: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda value: None if value is None else convert(value)
