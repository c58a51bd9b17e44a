"""Names and parents."""

from collections.abc import Sequence
from typing import TypeAlias

from ecsworld.errors import did_you_mean
from ecsworld.files.toml.places import Key, spelled
from ecsworld.scene.problems import Report
from ecsworld.scene.spec import LightSpec, PropSpec

Member: TypeAlias = PropSpec | LightSpec

_LONGEST_CYCLE_SHOWN = 8


def parents_first(members: Sequence[Member], faulty: set[Key], report: Report) -> list[Member]:
    """Those that can be placed. The faulty ones are given too, so that their names are still known."""
    by_name: dict[str, Member] = {}
    faulty = set(faulty)
    for member in members:
        if member.name is not None and (first := by_name.setdefault(member.name, member)) is not member:
            report.add((*member.key, "name"), f"{spelled(first.key)} is already called {member.name!r}. Rename one.")
            faulty.add(member.key)
    parents = _find_parents(members, by_name, faulty, report)

    usable: dict[Key, bool] = {}
    ordered: list[Member] = []
    for member in members:
        # A loop rather than recursion: a chain may be thousands of props long.
        chain: dict[Key, Member] = {}
        link: Member | None = member
        while link is not None and link.key not in usable and link.key not in chain:
            chain[link.key] = link
            link = parents.get(link.key)
        if link is not None and link.key in chain:
            cycle = list(chain.values())[list(chain).index(link.key) :]
            _report_cycle(cycle, report)
            faulty.update(each.key for each in cycle)
        parent_is_usable = link is None or usable.get(link.key, False)
        for child in reversed(chain.values()):
            if not parent_is_usable and child.key not in faulty:
                report.add((*child.key, "parent"), f"It is left out, because {child.parent!r} is.", "warning")
            usable[child.key] = parent_is_usable = parent_is_usable and child.key not in faulty
            if usable[child.key]:
                ordered.append(child)
    return ordered


def _find_parents(
    members: Sequence[Member], by_name: dict[str, Member], faulty: set[Key], report: Report
) -> dict[Key, Member]:
    parents: dict[Key, Member] = {}
    prop_names = [name for name, member in by_name.items() if isinstance(member, PropSpec)]
    for member in members:
        if member.parent is None:
            continue
        parent = by_name.get(member.parent)
        if isinstance(parent, PropSpec):
            parents[member.key] = parent
            continue
        if parent is not None:
            hint = " That is a light, and only a prop can be a parent."
        else:
            hint = did_you_mean(member.parent, prop_names) if report.may_search() else ""
        hint = hint or " Give the parent a name = key."
        report.add((*member.key, "parent"), f"There is no prop called {member.parent!r}.{hint}")
        faulty.add(member.key)
    return parents


def _report_cycle(cycle: list[Member], report: Report) -> None:
    names = [repr(member.name) for member in cycle]
    if len(names) > _LONGEST_CYCLE_SHOWN:
        names[_LONGEST_CYCLE_SHOWN:] = ["..."]
    circle = " -> ".join([*names, names[0]])
    report.add((*cycle[0].key, "parent"), f"The parents go round in a circle: {circle}. Remove one parent key.")
