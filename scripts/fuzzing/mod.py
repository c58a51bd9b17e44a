"""A plugin with every kind of field that a scene or a save may hold."""

import enum
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple

import numpy as np

from ecsworld import App, Blocks, Entity, Quat, Vec3, packed


class Mood(enum.Enum):
    CALM = 1
    CROSS = 2


class Pair(NamedTuple):
    left: int
    right: str


@dataclass
class Item:
    name: str
    count: int = 1


@dataclass
class Chest:
    items: list[Item] = field(default_factory=list)
    mood: Mood = Mood.CALM
    lid: Literal["open", "shut"] = "shut"
    weight: float | None = None
    home: Vec3 = field(default_factory=Vec3)
    turn: Quat = field(default_factory=Quat)
    slots: dict[int, tuple[str, bool]] = field(default_factory=dict)
    tags: frozenset[str] = frozenset()
    pair: Pair = Pair(1, "a")  # noqa: RUF009
    made: date = date(2000, 1, 1)
    note: Path = Path("a.txt")
    anything: Any = None


@dataclass
class Pet:
    owner: Entity
    friends: list[Entity] = field(default_factory=list)


@packed
@dataclass
class Bee:
    queen: Entity
    load: float = 0.5
    angry: bool = True
    velocity: Vec3 = field(default_factory=Vec3)


@dataclass
class Score:
    points: int = 2**70
    heights: np.ndarray = field(default_factory=lambda: np.eye(2))
    recent: deque[int] = field(default_factory=lambda: deque([1], 3))
    counts: Counter[str] = field(default_factory=lambda: Counter("ab"))
    piles: defaultdict[str, list[bytes]] = field(default_factory=lambda: defaultdict(list, a=[b"a"]))
    luck: Random = field(default_factory=lambda: Random(1))


def setup(app: App) -> None:
    app.add_component(Chest)
    app.add_component(Pet)
    app.add_component(Bee)
    app.on(Pet, lambda event: None)
    app.add_resource(Score(), saved=True)
    app.resource(Blocks).add("jade", "stone")


def named(app: App) -> None:
    app.add_plugin(setup, "mod")
