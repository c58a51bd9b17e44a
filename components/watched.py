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

    _watcher: ClassVar[tuple[int, dict[Any, None]] | None] = None
    """An instance's entity and set. Few are shared and get _more_watchers, a dict, which is four times as large."""

    def _watch(self, entity: int, changed: dict[Any, None]) -> None:
        """From now on, an assignment adds the entity to that ordered set."""
        if self._watcher is None:
            object.__setattr__(self, "_watcher", (entity, changed))
        else:
            self.__dict__.setdefault("_more_watchers", {})[entity] = changed

    def _unwatch(self, entity: int) -> None:
        if self._watcher is not None and self._watcher[0] == entity:
            object.__setattr__(self, "_watcher", None)
        else:
            self.__dict__.get("_more_watchers", {}).pop(entity, None)

    def _assign(self, name: str, value: object) -> None:
        if name not in self._CONVERT:
            raise AttributeError(f"{type(self).__name__}.{name} cannot be set.{did_you_mean(name, self._CONVERT)}")
        if name in self.__dict__:
            REASSIGNMENTS[type(self)] += 1
        self.__dict__[name] = self._CONVERT[name](value)
        if self._watcher is not None:
            self._watcher[1][self._watcher[0]] = None
        for entity, changed in self.__dict__.get("_more_watchers", {}).items():
            changed[entity] = None

    def __getstate__(self) -> dict[str, object]:
        """A copy belongs to no entity."""
        return {name: value for name, value in self.__dict__.items() if name not in ("_watcher", "_more_watchers")}

    # A type checker that saw __setattr__ would accept any attribute.
    if not TYPE_CHECKING:
        __setattr__ = _assign


def optional(convert: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda value: None if value is None else convert(value)
