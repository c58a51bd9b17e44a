"""Entities, components, queries, resources, events and hooks."""

import gc
from contextlib import closing
from dataclasses import dataclass

import pytest

from ecsworld import App, EcsworldError
from ecsworld.components import Name, Parent


@dataclass
class Health:
    points: int = 10


@dataclass
class Poisoned:
    pass


def test_components_are_added_replaced_and_removed(world):
    entity = world.spawn(Health(3))
    world.add(entity, Name("cat"), Health(9))
    assert world.get(entity, Health) == Health(9)
    assert world.remove(entity, Name) == Name("cat")
    assert world.remove(entity, Name) is None
    assert world.try_get(entity, Name) is None
    with pytest.raises(EcsworldError, match="has no Name"):
        world.get(entity, Name)


def test_an_entity_lives_without_components(world):
    empty, emptied = world.spawn(), world.spawn(Health())
    world.remove(emptied, Health)
    assert world.alive(empty) and world.alive(emptied)


def test_a_query_gives_tuples_in_spawn_order_whatever_else_comes_and_goes(world):
    entities = [world.spawn() for _ in range(300)]
    for entity in reversed(entities[::7]):
        world.add(entity, Health(entity))
    for entity in entities[1::7]:
        world.despawn(entity)
    assert world.query(Health) == [(entity, (Health(entity),)) for entity in entities[::7]]


def test_a_query_needs_every_type_and_follows_changes(world):
    well, ill = world.spawn(Health(1)), world.spawn(Health(2), Poisoned())
    assert world.query(Poisoned, Health) == [(ill, (Poisoned(), Health(2)))]
    world.add(well, Poisoned())
    world.add(ill, Health(5))
    assert world.query(Poisoned, Health) == [(well, (Poisoned(), Health(1))), (ill, (Poisoned(), Health(5)))]
    world.despawn(well)
    world.remove(ill, Poisoned)
    assert world.query(Poisoned, Health) == []


def test_a_query_is_a_snapshot(world):
    world.spawn(Health(1))
    world.spawn(Health(2))
    for entity, (health,) in world.query(Health):
        world.despawn(entity)
        world.spawn(Health(health.points * 10))
    world.query(Health).clear()
    assert [health.points for _, (health,) in world.query(Health)] == [10, 20]


def test_despawn_is_immediate_takes_the_children_and_may_be_repeated(app, world):
    parent, other = world.spawn(Health()), world.spawn(Health())
    child = world.spawn(Health(), Parent(parent))
    world.spawn(Health(), Parent(child))
    adopted = world.spawn(Health(), Parent(parent))
    world.add(adopted, Parent(other))
    world.despawn(parent)
    world.despawn(parent)
    app.tick()
    assert [entity for entity, _ in world.query(Health)] == [other, adopted]
    assert world.try_get(child, Health) is None
    with pytest.raises(EcsworldError, match="despawned"):
        world.add(child, Health())


def test_none_from_a_search_is_not_blamed_on_a_despawn(world):
    with pytest.raises(EcsworldError, match="found none"):
        world.get(None, Health)


def test_a_very_long_chain_of_children_is_despawned(world):
    root = link = world.spawn(Health())
    for _ in range(3000):
        link = world.spawn(Health(), Parent(link))
    world.despawn(root)
    assert world.query(Health) == []


def test_an_entity_cannot_be_its_own_ancestor(world):
    parent = world.spawn()
    child = world.spawn(Parent(parent))
    with pytest.raises(EcsworldError, match="own ancestor"):
        world.add(parent, Parent(child))


@pytest.mark.parametrize(
    ("components", "message"),
    [((Health,), r"Health\(\.\.\.\)"), ((None,), "None"), ((Health(), Health()), "one component of each type")],
)
def test_a_bad_spawn_is_explained_and_makes_nothing(world, components, message):
    with pytest.raises(EcsworldError, match=message):
        world.spawn(Poisoned(), *components)
    assert world.query(Poisoned) == []


def test_an_add_hook_sees_the_whole_entity(app, world):
    seen = []
    app.on_add(Health, lambda world, entity, health: seen.append((world.get(entity, Name).value, health.points)))
    world.spawn(Health(4), Name("cat"))
    assert seen == [("cat", 4)]


def test_a_remove_hook_runs_once_however_the_component_goes(app, world):
    freed = []
    app.on_remove(Health, lambda world, entity, health: freed.append(health.points))
    world.remove(world.spawn(Health(1)), Health)
    world.add(world.spawn(Health(2)), Health(0))
    world.despawn(world.spawn(Health(3)))
    parent = world.spawn()
    world.spawn(Health(4), Parent(parent))
    world.despawn(parent)
    assert freed == [1, 2, 3, 4]


def test_a_hook_may_despawn_its_own_entity(app, world):
    app.on_add(Poisoned, lambda world, entity, _: world.despawn(entity))
    app.on_remove(Name, lambda world, entity, _: world.despawn(entity))
    assert not world.alive(world.spawn(Poisoned(), Health(), Name("a")))
    named = world.spawn(Health(), Name("b"))
    world.remove(named, Name)
    assert not world.alive(named)


def test_handlers_run_inside_emit_in_order_and_lambdas_do_not_vanish(app, world):
    calls = []
    app.on(Health, lambda event: calls.append(("first", event.points)))
    app.on(Health, lambda world, event: world.emit(Poisoned()))
    app.on(Poisoned, lambda _: calls.append("nested"))
    app.on(Health, lambda given, event: calls.append(("last", given is world)))
    gc.collect()
    world.emit(Health(2))
    world.emit(Name("unheard"))
    assert calls == [("first", 2), "nested", ("last", True)]


def test_resources_are_shared_by_type(app, world):
    with pytest.raises(EcsworldError, match="no Health resource"):
        world.resource(Health)
    health = Health()
    app.add_resource(health)
    assert world.resource(Health) is health
    with pytest.raises(EcsworldError, match="already has"):
        app.add_resource(Health())


def test_a_provided_resource_is_made_once_on_first_use(app, world):
    made = []
    app.provide(Health, lambda _: made.append(1) or Health())
    assert made == []
    assert world.resource(Health) is world.resource(Health)
    assert made == [1]


def test_two_apps_share_nothing(app, world):
    with closing(App()) as other:
        heard = []
        other.on(Poisoned, heard.append)
        here, there = world.spawn(Health(1)), other.world.spawn(Health(2))
        world.emit(Poisoned())
        assert world.query(Health) == [(here, (Health(1),))]
        assert other.world.query(Health) == [(there, (Health(2),))]
        assert heard == []
    assert world.get(here, Health) == Health(1)


def test_a_hook_that_touches_another_app_despawns_nothing_there(app, world):
    with closing(App()) as other:
        bystander = other.world.spawn(Name("bystander"))
        app.on_remove(Health, lambda *_: other.world.spawn(Poisoned()))
        doomed = world.spawn(Name("doomed"), Health())
        world.despawn(doomed)
        assert not world.alive(doomed)
        assert other.world.get(bystander, Name) == Name("bystander")
