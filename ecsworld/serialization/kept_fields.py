"""Saved values that a plugin's class has no field for now. They are kept until it has one again."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, is_dataclass
from typing import Any

MAX_FIELDS = 32
"""For each object. Fields that a single change to the class removes are all kept, however many."""
MAX_VALUES = 4
"""For each field."""


@dataclass(slots=True, eq=False)
class Kept:
    """One object's kept values. They are encoded as in a save, so they do not need their old classes."""

    values: dict[str, list[Any]] = field(default_factory=dict)
    """By field, the one missing longest first. Each list has the newest value first."""
    defaults: set[str] = field(default_factory=set)
    """Fields that held only their default. They are the first to be dropped."""
    stand_ins: dict[str, object] = field(default_factory=dict)
    """By field, the fingerprint of the value that it got instead. That is not saved until the game changes it."""
    converted: set[str] = field(default_factory=set)
    """Fields whose stand-in was made from their newest value, which it replaces once the game changes it."""
    frozen: dict[str, object] = field(default_factory=dict)
    """By field, an immutable object that has kept values. The game changes one by replacing it."""


class KeptFields:
    """Keyed by id(object), because a class with slots takes no extra attribute and no weak reference."""

    def __init__(self) -> None:
        self._of: dict[int, tuple[object, Kept]] = {}
        self.refer: Callable[[Any], dict[str, Any]] = lambda target: {"$entity": target}
        self.resolve: Callable[[dict[str, Any]], Any] = lambda link: link["$entity"]
        """Encode and decode a reference to an entity or a mesh. An open save replaces them, to use its keys."""

    def __len__(self) -> int:
        return len(self._of)

    def of(self, instance: object) -> Kept | None:
        if (entry := self._of.get(id(instance))) is None:
            return None
        for name, old in entry[1].frozen.items():
            if type(new := getattr(instance, name, None)) is type(old):
                self.move(old, new)
                entry[1].frozen[name] = new
        return entry[1]

    def put(self, instance: object, kept: Kept, fields: Iterable[str]) -> None:
        values = {name: getattr(instance, name, None) for name in fields} if self._of else {}
        kept.frozen = {name: value for name, value in values.items() if id(value) in self._of and _is_frozen(value)}
        if kept.values or kept.frozen:
            self._of[id(instance)] = instance, kept
        else:
            self._of.pop(id(instance), None)

    def move(self, old: object, new: object) -> None:
        """For a component that has been replaced by another of its class."""
        if id(old) in self._of and id(new) not in self._of:
            self._of[id(new)] = new, self._of.pop(id(old))[1]

    def forget(self, is_obsolete: Callable[[type], bool]) -> None:
        self._of = {key: entry for key, entry in self._of.items() if not is_obsolete(type(entry[0]))}


def _is_frozen(value: Any) -> bool:
    return isinstance(value, tuple) or (is_dataclass(value) and value.__dataclass_params__.frozen)  # type: ignore[union-attr]
