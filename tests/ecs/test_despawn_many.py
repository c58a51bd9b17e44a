"""World.despawn_many does what a loop over despawn does."""

import random
from contextlib import closing
from dataclasses import dataclass

import numpy as np
import pytest

from ecsworld import App, EcsworldError
from ecsworld.components import Name, Parent, Transform


@dataclass
class Health:
    points: int = 10


def outcome(seed, despawn):
    """Despawns some of a random forest. Returns what is left, and what the hooks saw."""
    with closing(App()) as app:
        world, choices, entities, seen = app.world, random.Random(seed), [], []

        def note(world, entity, component):
            parent = world.try_get(entity, Parent)
            has_parent = parent is not None and world.try_get(parent.entity, Health) is not None
            seen.append((entity, repr(component), world.try_get(entity, Name), has_parent))

        for kind in (Health, Transform):
            app.on_remove(kind, note)
        for number in range(60):
            parts = [Name(str(number)), Transform((number, 0, 0))][: choices.randrange(3)]
            parts += [Parent(choices.choice(entities))] if entities and choices.random() < 0.7 else []
            choices.shuffle(parts)
            entities.append(world.spawn(*parts, Health(number)))
        world.query(Health)
        despawn(world, sorted(choices.choices(entities, k=12)))
        left = [(entity, world.children(entity)) for entity in entities if world.alive(entity)]
        return left, [entity for entity, _ in world.query(Health)], sorted(seen, key=repr)


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_a_loop(seed):
    in_a_loop = outcome(seed, lambda world, entities: [world.despawn(entity) for entity in entities])
    assert in_a_loop[2] and outcome(seed, lambda world, entities: world.despawn_many(entities)) == in_a_loop


def test_hooks_may_despawn_and_add(app, world):
    first, second, other = world.spawn_many(3, Health())

    def meddle(world, entity, _):
        world.despawn(second)
        world.despawn(other)
        if entity == first:
            world.add(first, Name("late"))

    app.on_remove(Health, meddle)
    world.despawn_many(np.array([first, second]))
    assert not any(map(world.alive, (first, second, other))) and not world.query(Name)


def test_what_is_not_an_entity_is_refused_before_any_is_despawned(world):
    entity = world.spawn(Health())
    for bad in (entity, [entity, None], world.query(Health)):
        with pytest.raises(EcsworldError, match="entit"):
            world.despawn_many(bad)
    assert world.alive(entity)
