"""A kind of creature, and the checks of what defines one."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import NamedTuple

from ecsworld.components import Body, Hunter, Label, Parent, Transform
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean

TIMES = ("always", "day", "night", "dark")
BIOME_NAMES = ("sea", "beach", "plains", "forest", "desert", "snow", "mountains")


class Nature(NamedTuple):
    """What follows from a kind's components."""

    width: float
    height: float
    hunts: bool
    is_labelled: bool


@dataclass(frozen=True, eq=False)
class CreatureKind:
    """Creatures.add describes the fields."""

    name: str
    make: Callable[[], list[object] | None]
    """Gives new components, or None if its plugin has failed."""
    biomes: frozenset[str] | None
    on: tuple[str, ...] | None
    heights: tuple[int, int] | None
    when: str
    mode: str | None
    group: tuple[int, int]
    most: int
    weight: float
    respawn: float
    voice: str | os.PathLike[str] | None
    run_if: Callable[[World], object] | None

    @cached_property
    def nature(self) -> Nature:
        parts = {type(part): part for part in self.make() or ()}
        body, transform, label = parts.get(Body), parts.get(Transform), parts.get(Label)
        # A Body that is fitted to the model has no size until that has loaded.
        scale = max(map(abs, transform.scale)) if isinstance(transform, Transform) else 1.0
        size = (body.width, body.height) if isinstance(body, Body) else (0.98 * scale, 1.9 * scale)
        return Nature(*size, Hunter in parts, isinstance(label, Label) and bool(label.text))


def to_components(given: object) -> list[object]:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | dict):
        raise BadValueError(f'components is a list, such as [Prop("ecsworld:sheep"), Wander()], not {given!r:.60}.')
    parts, seen = list(given), set[type]()
    for part in parts:
        if isinstance(part, type):
            raise BadValueError(f"A component is an instance: write {part.__name__}(...), not {part.__name__}.")
        if part is None or type(part) in (str, int, float, bool, list, tuple, dict):
            raise BadValueError(f"{part!r:.60} is not a component.")
        if isinstance(part, Parent):
            raise BadValueError("It cannot have a Parent, since it is put on the ground.")
        if type(part) in seen:
            raise BadValueError(f"An entity holds one component of each type, but there are two {type(part).__name__}.")
        seen.add(type(part))
    return parts


def to_names(given: object, what: str) -> tuple[str, ...]:
    """A lone name is a list of one."""
    names = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    if not names or not all(isinstance(name, str) and name for name in names):
        raise BadValueError(f"{what} is a name or a list of names, not {given!r:.60}.")
    return names


def to_choice(given: object, what: str, choices: tuple[str, ...]) -> str:
    if not isinstance(given, str) or given not in choices:
        hint = did_you_mean(str(given), choices)
        raise BadValueError(f"{what} is one of {', '.join(choices)}, not {given!r:.60}.{hint}")
    return given


def to_span(given: object, what: str, low: int, high: int) -> tuple[int, int]:
    """A lone number is both ends."""
    ends = tuple(given) if isinstance(given, list | tuple) else (given, given)
    if len(ends) == 2 and all(isinstance(end, Integral) and not isinstance(end, bool) for end in ends):
        least, most = map(int, ends)
        if low <= least <= most <= high:
            return least, most
    raise BadValueError(f"{what} is the least and the most, whole numbers from {low} to {high}, not {given!r:.60}.")
