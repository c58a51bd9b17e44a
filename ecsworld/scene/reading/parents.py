"""Checks the names and parents of a scene's props and lights, and sorts parents before children."""

from collections.abc import Sequence

from ecsworld.errors import did_you_mean
from ecsworld.files.toml.scanner import KeyPath, format_key
from ecsworld.scene.problems import ProblemReport
from ecsworld.scene.spec import LightSpec, ObjectSpec

_MAX_CYCLE_SHOWN = 8


def parents_first(objects: Sequence[ObjectSpec], invalid: set[KeyPath], report: ProblemReport) -> list[ObjectSpec]:
    """Returns the objects that can be placed. Pass the invalid ones too, so that their names are known."""
    by_name: dict[str, ObjectSpec] = {}
    invalid = set(invalid)
    for spec in objects:
        if spec.name is not None and (first := by_name.setdefault(spec.name, spec)) is not spec:
            report.add((*spec.key, "name"), f"{format_key(first.key)} is already called {spec.name!r}. Rename one.")
            invalid.add(spec.key)
    parents = _find_parents(objects, by_name, invalid, report)

    usable: dict[KeyPath, bool] = {}
    ordered: list[ObjectSpec] = []
    for spec in objects:
        # A loop rather than recursion: a chain may be thousands of props long.
        chain: dict[KeyPath, ObjectSpec] = {}
        link: ObjectSpec | None = spec
        while link is not None and link.key not in usable and link.key not in chain:
            chain[link.key] = link
            link = parents.get(link.key)
        if link is not None and link.key in chain:
            cycle = list(chain.values())[list(chain).index(link.key) :]
            _report_cycle(cycle, report)
            invalid.update(each.key for each in cycle)
        parent_is_usable = link is None or usable.get(link.key, False)
        for child in reversed(chain.values()):
            if not parent_is_usable and child.key not in invalid:
                report.add((*child.key, "parent"), f"It is left out, because {child.parent!r} is.", "warning")
            usable[child.key] = parent_is_usable = parent_is_usable and child.key not in invalid
            if usable[child.key]:
                ordered.append(child)
    return ordered


def _find_parents(
    objects: Sequence[ObjectSpec], by_name: dict[str, ObjectSpec], invalid: set[KeyPath], report: ProblemReport
) -> dict[KeyPath, ObjectSpec]:
    parents: dict[KeyPath, ObjectSpec] = {}
    prop_names = [name for name, spec in by_name.items() if not isinstance(spec, LightSpec)]
    for spec in objects:
        if spec.parent is None:
            continue
        parent = by_name.get(spec.parent)
        if parent is not None and not isinstance(parent, LightSpec):
            parents[spec.key] = parent
            continue
        if parent is not None:
            hint = " That is a light, and only a prop or an entity can be a parent."
        else:
            hint = did_you_mean(spec.parent, prop_names) if report.may_suggest() else ""
        hint = hint or " Give the parent a name = key."
        report.add((*spec.key, "parent"), f"There is no prop called {spec.parent!r}.{hint}")
        invalid.add(spec.key)
    return parents


def _report_cycle(cycle: list[ObjectSpec], report: ProblemReport) -> None:
    names = [repr(spec.name) for spec in cycle]
    if len(names) > _MAX_CYCLE_SHOWN:
        names[_MAX_CYCLE_SHOWN:] = ["..."]
    circle = " -> ".join([*names, names[0]])
    report.add((*cycle[0].key, "parent"), f"The parents go round in a circle: {circle}. Remove one parent key.")
