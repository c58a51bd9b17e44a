"""Which prop or light of one version of a scene is which of another."""

import json
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, Protocol

from ecsworld.files.toml.places import Key


class Written(Protocol):
    """A prop or a light, as far as its table tells."""

    @property
    def key(self) -> Key: ...
    @property
    def name(self) -> str | None: ...
    @property
    def written(self) -> dict[str, Any]: ...


_Likeness = Callable[[Written], Hashable | None]
_text = json.JSONEncoder(sort_keys=True, default=str, check_circular=False).encode


def _unnamed(likeness: _Likeness) -> _Likeness:
    return lambda member: likeness(member) if member.name is None else None


def _named(likeness: _Likeness) -> _Likeness:
    return lambda member: None if member.name is None else (member.name, likeness(member))


def _said(*keys: str) -> _Likeness:
    return lambda member: _text([member.written.get(key) for key in keys])


def _all_but(*keys: str) -> _Likeness:
    return lambda member: _text({key: value for key, value in member.written.items() if key not in keys})


def _has_other_name(names: set[str | None], member: Written) -> bool:
    return member.name not in names


def stands_the_same(one: Written, other: Written) -> bool:
    return one.written.get("position") == other.written.get("position")


def matches(old: Sequence[Written], new: Sequence[Written], absent: Sequence[Written] = ()) -> dict[int, int]:
    """For each index of new that has one, its index in old followed by absent. The surest likeness is tried first.

    The absent left the scene in earlier edits. It takes more to be known as one of them.
    """
    pairing = _Pairing([*old, *absent], new)
    present, away = range(len(old)), range(len(old) + len(absent) - 1, len(old) - 1, -1)
    # Of two that are written alike, the one that was not edited must stay who it is.
    if len(old) == len(new):
        pairing.pair(present, lambda member: (member.key, id(member.written)))
    pairing.pair(present, lambda member: id(member.written))
    pairing.pair(present, _all_but())
    pairing.pair(away, _named(_all_but()))
    # One that has only been renamed, though another may have taken its old name.
    while pairing.pair(present, _all_but("name"), only=partial(_has_other_name, pairing.spare_names(present))):
        pass
    pairing.pair(present, lambda member: member.name)
    pairing.pair(present, _all_but("name"))
    pairing.pair(away, _named(_said("model")))
    pairing.pair(away, _named(_all_but("model")))
    pairing.pair([index for index in away if len(absent[index - len(old)].written) == 1], lambda member: member.name)
    pairing.pair(present, _all_but("name", "parent"))
    pairing.pair(present, _said("model", "parent", "position"))
    pairing.pair(present, _unnamed(_all_but("position")), guess=True)
    # Only now, or one that is moved to where a deleted one stood would be taken for that.
    pairing.pair(away, _all_but())
    for likeness in (_all_but("model"), _said("model", "components", "parent"), _said("model", "components")):
        pairing.pair(present, _unnamed(likeness), guess=True)
    return pairing.found


class _Pairing:
    def __init__(self, old: Sequence[Written], new: Sequence[Written]) -> None:
        self._old, self._new = old, new
        self._taken: set[int] = set()
        self._wanting = list(range(len(new)))
        self.found: dict[int, int] = {}

    def spare_names(self, among: Sequence[int]) -> set[str | None]:
        return {self._old[index].name for index in among if index not in self._taken}

    def pair(
        self,
        among: Sequence[int],
        likeness: _Likeness,
        only: Callable[[Written], bool] = bool,
        guess: bool = False,
    ) -> bool:
        """Pairs those that are alike, in order, and says if any were.

        A guess needs as many on each side, or one might get another's data.
        """
        spare = [index for index in among if index not in self._taken] if self._wanting else []
        if not spare:
            return False
        alike: dict[Hashable, tuple[list[int], list[int]]] = {}
        for index in spare:
            if (sign := likeness(self._old[index])) is not None:
                alike.setdefault((self._old[index].key[0], sign), ([], []))[0].append(index)
        for index in self._wanting:
            if only(member := self._new[index]) and (sides := alike.get((member.key[0], likeness(member)))):
                sides[1].append(index)
        for were, are in alike.values():
            if not guess or len(were) == len(are):
                self.found.update(zip(are, were, strict=False))
                self._taken.update(were[: len(are)])
        before, self._wanting = self._wanting, [index for index in self._wanting if index not in self.found]
        return len(self._wanting) < len(before)
