"""Matches the props and lights of one version of a scene to those of another."""

import json
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, Protocol

from ecsworld.files.toml.scanner import KeyPath


class HasTable(Protocol):
    """A prop or light that is known by its TOML table."""

    @property
    def key(self) -> KeyPath: ...
    @property
    def name(self) -> str | None: ...
    @property
    def raw_table(self) -> dict[str, Any]: ...
    @property
    def copied(self) -> bool: ...


_Signature = Callable[[HasTable], Hashable | None]
_to_json = json.JSONEncoder(sort_keys=True, default=str, check_circular=False).encode


def _unnamed(signature: _Signature) -> _Signature:
    return lambda item: signature(item) if item.name is None else None


def _named(signature: _Signature) -> _Signature:
    return lambda item: None if item.name is None else (item.name, signature(item))


def _values_of(*keys: str) -> _Signature:
    return lambda item: _to_json([item.raw_table.get(key) for key in keys])


def _all_except(*keys: str) -> _Signature:
    return lambda item: _to_json({key: value for key, value in item.raw_table.items() if key not in keys})


def _has_other_name(names: set[str | None], item: HasTable) -> bool:
    return item.name not in names


def _kind_of(item: HasTable) -> Hashable:
    """A prop that gains copies is another object: its data waits, in case the edit is undone."""
    return item.key[0], item.copied


def same_position(one: HasTable, other: HasTable) -> bool:
    return one.raw_table.get("position") == other.raw_table.get("position")


def match_objects(old: Sequence[HasTable], new: Sequence[HasTable], removed: Sequence[HasTable] = ()) -> dict[int, int]:
    """Maps indices of new to indices of old followed by removed. The most reliable signature is tried first.

    The removed objects left the scene in earlier edits, and need a closer match.
    """
    matcher = _Matcher([*old, *removed], new)
    present, gone = range(len(old)), range(len(old) + len(removed) - 1, len(old) - 1, -1)
    # Of two identical tables, the one that was not edited must keep its entity.
    if len(old) == len(new):
        matcher.match(present, lambda item: (item.key, id(item.raw_table)))
    matcher.match(present, lambda item: id(item.raw_table))
    matcher.match(present, _all_except())
    matcher.match(gone, _named(_all_except()))
    # One that has only been renamed, though another may have taken its old name.
    while matcher.match(present, _all_except("name"), only=partial(_has_other_name, matcher.unmatched_names(present))):
        pass
    matcher.match(present, lambda item: item.name)
    matcher.match(present, _all_except("name"))
    matcher.match(gone, _named(_values_of("model")))
    matcher.match(gone, _named(_all_except("model")))
    matcher.match([index for index in gone if len(removed[index - len(old)].raw_table) == 1], lambda item: item.name)
    matcher.match(present, _all_except("name", "parent"))
    matcher.match(present, _values_of("model", "parent", "position"))
    matcher.match(present, _unnamed(_all_except("position")), guess=True)
    # This comes late, or a prop that is moved to where a deleted one stood would be matched to that.
    matcher.match(gone, _all_except())
    for signature in (
        _all_except("model"),
        _values_of("model", "components", "parent"),
        _values_of("model", "components"),
    ):
        matcher.match(present, _unnamed(signature), guess=True)
    return matcher.found


class _Matcher:
    def __init__(self, old: Sequence[HasTable], new: Sequence[HasTable]) -> None:
        self._old, self._new = old, new
        self._matched_old: set[int] = set()
        self._unmatched = list(range(len(new)))
        self.found: dict[int, int] = {}

    def unmatched_names(self, among: Sequence[int]) -> set[str | None]:
        return {self._old[index].name for index in among if index not in self._matched_old}

    def match(
        self,
        among: Sequence[int],
        signature: _Signature,
        only: Callable[[HasTable], bool] = bool,
        guess: bool = False,
    ) -> bool:
        """Matches objects with equal signatures, in order, and returns whether there were any.

        With guess, both sides must have equally many, or one might get another's data.
        """
        candidates = [index for index in among if index not in self._matched_old] if self._unmatched else []
        if not candidates:
            return False
        groups: dict[Hashable, tuple[list[int], list[int]]] = {}
        for index in candidates:
            if (value := signature(self._old[index])) is not None:
                groups.setdefault((_kind_of(self._old[index]), value), ([], []))[0].append(index)
        for index in self._unmatched:
            if only(item := self._new[index]) and (sides := groups.get((_kind_of(item), signature(item)))):
                sides[1].append(index)
        for old_indices, new_indices in groups.values():
            if not guess or len(old_indices) == len(new_indices):
                self.found.update(zip(new_indices, old_indices, strict=False))
                self._matched_old.update(old_indices[: len(new_indices)])
        before, self._unmatched = self._unmatched, [index for index in self._unmatched if index not in self.found]
        return len(self._unmatched) < len(before)
