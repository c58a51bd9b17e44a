"""Which prop or light of one version of a scene is which of another."""

from collections.abc import Callable, Hashable, Sequence

from ecsworld.scene.family import Member

_Likeness = Callable[[Member], Hashable | None]


def _unnamed(likeness: _Likeness) -> _Likeness:
    return lambda member: likeness(member) if member.name is None else None


def _said(*keys: str) -> _Likeness:
    return lambda member: repr([member.written.get(key) for key in keys])


def matches(old: Sequence[Member], new: Sequence[Member]) -> dict[int, int]:
    """For each index of new that has one, its index in old. The surest likeness is tried first."""
    likenesses: list[_Likeness] = [
        lambda member: member.name,
        # Of two that are written alike, the one that was not edited must stay who it is.
        lambda member: (member.key, id(member.written)) if len(old) == len(new) else None,
        lambda member: id(member.written),
        lambda member: repr(sorted(item for item in member.written.items() if item[0] != "name")),
        _said("model", "parent", "position"),
        _unnamed(_said("model", "parent")),
        _unnamed(_said("parent", "position")),
        _unnamed(_said("model")),
    ]
    found: dict[int, int] = {}
    spare, wanting = list(range(len(old))), list(range(len(new)))
    for likeness in likenesses:
        if not spare or not wanting:
            break
        alike: dict[Hashable, list[int]] = {}
        for index in reversed(spare):
            if (sign := likeness(old[index])) is not None:
                alike.setdefault((old[index].key[0], sign), []).append(index)
        for index in wanting:
            if candidates := alike.get((new[index].key[0], likeness(new[index]))):
                found[index] = candidates.pop()
        taken = set(found.values())
        spare, wanting = [i for i in spare if i not in taken], [i for i in wanting if i not in found]
    return found
