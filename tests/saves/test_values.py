"""What is loaded is what was there, in type and in order."""

import enum
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

import numpy as np
from pyglm import glm
from saved_worlds import only, opened, registering

from ecsworld import Vec3
from ecsworld.saves.saver import Saver


class Mood(enum.IntEnum):
    CALM = 1


class Spot(NamedTuple):
    x: int
    z: int


class Bag(list):
    pass


@dataclass
class Item:
    worth: Any = 0


@dataclass
class Box:
    anything: Any = None
    things: dict = field(default_factory=dict)


EQUALS = [
    (1, True),
    (1, 1.0),
    (1, Mood.CALM),
    (0.0, -0.0),
    (0.5, np.float32(0.5)),
    ([1], Bag([1])),
    ((1, 2), Spot(1, 2)),
    ({"a": 1, "b": 2}, {"b": 2, "a": 1}),
    ({"a": 1}, OrderedDict(a=1)),
    ({1}, frozenset({1})),
    (b"a", bytearray(b"a")),
    (deque([1]), deque([1], 5)),
    (Decimal("1.0"), Decimal("1.00")),
    (Item(1), Item(True)),
    (Vec3(1), glm.vec3(1)),
    (np.zeros(2, np.int8), np.zeros(2)),
    (datetime(2020, 1, 1, 12, tzinfo=UTC), datetime(2020, 1, 1, 13, tzinfo=ZoneInfo("Europe/Oslo"))),
]
UNTYPED = [
    *(date(2020, 2, 3), timedelta(seconds=90), UUID(int=5), Path("a/b"), PurePosixPath("/c"), np.int16(3)),
    *(Counter("aab"), defaultdict(list, a=[Spot(1, 2)]), {Mood.CALM: Item(Item((1, [2])))}, {1: "a", "1": "b"}),
]


def described(value):
    return type(value), repr(value), getattr(value, "dtype", None)


def test_a_change_to_an_equal_value_is_saved(path):
    with opened(path, registering(Box)) as app:
        boxes = [Box(before, {"inside": [before]}) for before, _ in EQUALS]
        for box in boxes:
            app.world.spawn(box)
        app.resource(Saver).save()
        for box, (_, after) in zip(boxes, EQUALS, strict=True):
            box.anything = box.things["inside"][0] = after
    with opened(path, registering(Box)) as app:
        loaded = [(described(box.anything), described(box.things["inside"][0])) for _, (box,) in app.world.query(Box)]
    assert loaded == [(described(after),) * 2 for _, after in EQUALS]


def test_values_in_an_untyped_container_keep_their_types(path):
    with opened(path, registering(Box)) as app:
        app.world.spawn(Box(things=dict(enumerate(UNTYPED))))
    with opened(path, registering(Box)) as app:
        assert list(map(described, only(app, Box)[1].things.values())) == list(map(described, UNTYPED))
