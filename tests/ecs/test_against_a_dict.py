"""Random changes, made to a World and to plain dictionaries, must leave the two the same."""

import random
from dataclasses import dataclass, field

import pytest

from ecsworld import Quat, Vec3, packed
from ecsworld.ecs import queries


@packed
@dataclass
class Mover:
    place: Vec3 = field(default_factory=Vec3)
    turn: Quat = field(default_factory=Quat)
    count: int = 0


@packed
@dataclass
class Weight:
    count: int = 0


@dataclass
class Loose:
    count: int = 0


KINDS = Mover, Weight, Loose
QUERIES = [((Mover,), ()), ((Weight, Mover), ()), ((Mover, Loose), Weight), ((Weight,), (Mover, Loose))]


def values_of(component):
    vectors = {"place": list(component.place), "turn": list(component.turn)} if type(component) is Mover else {}
    return {"count": component.count, **vectors}


class Both:
    """A component's model is a dictionary of numbers and lists, which entities that share it share too."""

    def __init__(self, app, seed):
        self.app, self.world, self.random = app, app.world, random.Random(seed)
        self.model, self.made, self.held = {}, [], []

    def component(self, kind):
        known = [pair for pair in self.made[-30:] if type(pair[0]) is kind]
        if known and self.random.random() < 0.1:
            return self.random.choice(known)
        self.made.append((made := kind(count=self.random.randrange(99)), values_of(made)))
        return self.made[-1]

    def some_components(self):
        return [self.component(kind) for kind in KINDS if self.random.random() < 0.7]

    def matching(self, kinds, without):
        without = {without} if isinstance(without, type) else set(without)
        return sorted(it for it, has in self.model.items() if has.keys() >= set(kinds) and not without & has.keys())

    def spawn(self):
        parts = self.some_components()
        self.model[self.world.spawn(*(it for it, _ in parts))] = {type(it): values for it, values in parts}

    def spawn_many(self):
        parts = self.some_components()
        for entity in self.world.spawn_many(self.random.randrange(12), *(it for it, _ in parts)):
            self.model[entity] = {type(it): values_of(it) for it, _ in parts}
            self.made += [(self.world.get(entity, kind), values) for kind, values in self.model[entity].items()]

    def despawn(self):
        for entity in self.random.sample(list(self.model), min(len(self.model), self.random.randrange(12))):
            self.world.despawn(entity)
            del self.model[entity]

    def add_or_remove(self):
        for entity in self.random.sample(list(self.model), min(len(self.model), 2)):
            kind = self.random.choice(KINDS)
            if self.random.random() < 0.5:
                component, self.model[entity][kind] = self.component(kind)
                self.world.add(entity, component)
            else:
                assert (self.world.remove(entity, kind) is None) == (self.model[entity].pop(kind, None) is None)

    def write_object(self):
        component, values = self.random.choice(self.made[-60:] or [self.component(Mover)])
        way, number = self.random.randrange(6) if type(component) is Mover else 0, self.random.randrange(1, 99)
        if way == 0:
            component.count = values["count"] = number
        elif way == 1:
            component.place.y = values["place"][1] = float(number)
        elif way == 2:
            component.turn.x = values["turn"][1] = number
        elif way == 3:
            self.held.append((component.place, values))
        else:
            self.held = [each for each in self.held if each[1] is not values]
            values["place"] = [part + number for part in values["place"]]
            if way == 4:
                component.place += number
            else:
                component.place = component.place + number

    def write_held(self):
        for vector, values in self.held[-2:]:
            vector += 1
            values["place"] = [part + 1 for part in values["place"]]

    def write_columns(self):
        kinds, without = self.random.choice(QUERIES)
        members, kind, number = (
            self.matching(kinds, without),
            self.random.choice(kinds),
            self.random.randrange(100, 999),
        )
        with self.world.columns(*kinds, without=without) as (entities, columns):
            assert entities.tolist() == members
            column, models = columns[kinds.index(kind)], [self.model[entity][kind] for entity in members]
            components, before = [self.world.get(it, kind) for it in members], [values["count"] for values in models]
            assert column.count.tolist() == before
            if kind is Mover:
                assert (column.place.tolist(), column.turn.tolist()) == tuple(
                    [it[n] for it in models] for n in ("place", "turn")
                )
            for _ in range(self.random.randrange(3)):
                self.random.choice([self.spawn, self.spawn_many, self.despawn, self.write_object])()
            # Entities that share a component must be given one value.
            rows = [row for row, count in enumerate(before) if count % 2 and count != number]
            column.count[rows] = number
            if kind is Mover:
                column.place[rows, 2] = -number - self.random.random()
        for row in rows:
            if self.world.try_get(members[row], kind) is components[row]:
                models[row]["count"] = number
                if kind is Mover:
                    models[row]["place"][2] = column.place[row, 2]

    def check(self):
        kinds, without = self.random.choice(QUERIES)
        found = [
            (entity, [values_of(it) for it in parts]) for entity, parts in self.world.query(*kinds, without=without)
        ]
        assert found == [(it, [self.model[it][kind] for kind in kinds]) for it in self.matching(kinds, without)]
        assert all(list(vector) == values["place"] for vector, values in self.held)


@pytest.mark.parametrize("seed", range(12))
def test_the_store_agrees_with_a_dict(app, seed, monkeypatch):
    monkeypatch.setattr(queries, "_MAX_SINGLE_EDITS", 8)
    monkeypatch.setattr(queries, "_MAX_IDLE_SWEEPS", 0)
    both = Both(app, seed)
    steps = [both.spawn, both.spawn_many, both.despawn, both.add_or_remove, both.write_held, both.write_columns]
    for _ in range(1200):
        both.random.choice([*steps, both.check, app.tick, *[both.write_object] * 3])()
    assert all(values_of(component) == values for component, values in both.made)
    assert len(both.made) > 500
