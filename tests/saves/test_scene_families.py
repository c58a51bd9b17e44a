"""Parents, children, riders and nodes, when one of them leaves the scene or is undone."""

from dataclasses import dataclass
from typing import NamedTuple

import pytest
from gltf_fixtures import Builder
from live_scenes import box
from saved_project import table

from ecsworld import BlockEntities, Entity, Props
from ecsworld.components import Light, Name, Parent, Player, Transform
from ecsworld.core.stash import EntityStash

CELL = (0, 70, 0)


@dataclass
class Store:
    coins: int = 0


@dataclass
class Lamp:
    bulb: Entity | None = None


def mod(app):
    app.add_component(Store)
    app.add_component(Lamp)


def cart(name, x=0, **keys):
    return table(name, **{"position": [x, 64, 0], "Store": "{}"} | keys)


def state(project):
    rows = project.world.query(Name, Store, Transform)
    return sorted((name.value, store.coins, tuple(at.position)) for _, (name, store, at) in rows)


def break_and_undo(project, *components):
    project.run("fill 0 70 0 0 70 0 bricks")
    project.world.resource(BlockEntities).at(CELL, *components)
    project.run("fill 0 70 0 0 70 0 air")
    project.app.tick()
    project.run("undo")


def test_a_prop_taken_from_its_parent_outlives_that(project):
    project.edit_scene(*(tables := [cart("crate"), cart("sword", 1, parent='"crate"')]))
    world = project.open(mod)
    world.get(sword := project.find("sword"), Store).coins = 99
    world.remove(sword, Parent)
    world.despawn(project.find("crate"))
    project.edit_scene(*tables, table("rock"))
    for _ in range(3):
        assert state(project) == [("sword", 99, (1, 64, 0))]
        project.open(mod)


def test_a_collected_one_stays_away_though_its_plain_parent_returns(project):
    project.edit_scene(table("ledge"), cart("coin", parent='"ledge"'))
    world = project.open(mod)
    world.despawn(project.find("coin"))
    world.despawn(project.find("ledge"))
    assert not project.open(mod).query(Store) and project.find("ledge") is not None


@pytest.mark.parametrize("closed", [False, True])
def test_a_prop_that_rides_on_a_deleted_one_stays_and_rides_again(project, closed):
    def edit(*tables):
        if closed:
            project.close()
        project.edit_scene(*tables)
        return project.open(mod) if closed else project.world

    project.edit_scene(cart("wagon", 20), cart("box", 1))
    world = project.open(mod)
    world.add(project.find("box"), Store(99), Parent(project.find("wagon")), Transform((0, 1, 0)))
    edit(cart("box", 1))
    assert state(project) == [("box", 99, (1, 64, 0) if closed else (20, 65, 0))]
    world = edit(cart("wagon", 20), cart("box", 1))
    assert state(project) == [("box", 99, (0, 1, 0)), ("wagon", 0, (20, 64, 0))]
    assert world.get(project.find("box"), Parent).entity == project.find("wagon")


def test_a_player_who_rides_on_a_deleted_prop_is_set_down(project):
    project.edit_scene(cart("horse", 20))
    world = project.open(mod)
    ((player, _),) = world.query(Player)
    world.add(player, Parent(project.find("horse")), Transform((0, 1, 0)))
    project.edit_scene()
    assert tuple(world.get(player, Transform).position) == (20, 65, 0)


@pytest.mark.parametrize("undone", [False, True])
def test_a_prop_on_a_broken_block_goes_and_comes_with_it(project, undone):
    project.edit_scene(cart("vase"))
    world = project.open(mod)
    project.run("fill 0 70 0 0 70 0 bricks")
    world.add(project.find("vase"), Store(99), Parent(world.resource(BlockEntities).at(CELL)), Transform((0, 1, 0)))
    project.run("fill 0 70 0 0 70 0 air")
    project.save()
    if undone:
        project.run("undo")
    project.open(mod)
    assert state(project) == [("vase", 99, (0, 1, 0))] * undone


def test_a_models_nodes_come_back_as_the_same_entities(project):
    project.edit_scene(well := cart("well", model='"ecsworld:well"'))
    world = project.open(mod)
    node = world.resource(Props).node(project.find("well"), "well")
    world.spawn(Lamp(node))
    world.spawn(Name("bucket"), Store(5), Transform(), Parent(node))
    project.edit_scene()
    project.save()
    project.edit_scene(well)
    for _ in range(2):
        node = world.resource(Props).node(project.find("well"), "well")
        assert project.all(Lamp) == [Lamp(node)] and project.all(Name).count(Name("well")) == 2
        assert [world.get(child, Store).coins for child in world.children(node)] == [5]
        world = project.open(mod)


def test_what_is_saved_outlasts_a_node_that_a_model_loses(project):
    model = Builder()
    model.node(mesh=model.mesh(), name="hand")
    model.write(project.folder / "knight.glb")
    box(project.folder / "statue.glb")
    project.edit_scene(table("knight", model='"knight.glb"'))
    world = project.open(mod)
    world.spawn(Store(5), Transform(), Parent(world.resource(Props).node(project.find("knight"), "hand")))
    project.edit_scene(table("knight", model='"statue.glb"'))
    world.resource(Props).primitives(project.find("knight"))
    assert project.all(Store) == [Store(5)]


@pytest.mark.parametrize("guarded", [False, True])
def test_a_child_that_a_hook_makes_and_a_field_points_at_is_there_once(project, guarded):
    def lamps(app):
        def light(world, entity, lamp):
            if lamp.bulb is None or not guarded:
                lamp.bulb = world.spawn(Light(), Transform(), Parent(entity))

        app.on_add(Lamp, light)

    world = project.open(mod, lamps)
    break_and_undo(project, Lamp())
    assert [entity for entity, _ in world.query(Light)] == [project.all(Lamp)[0].bulb]


def test_a_hook_that_adds_a_component_neither_doubles_its_children_nor_resets_it(project):
    class Glow:
        pass

    def torches(app):
        app.on_add(Lamp, lambda world, entity, _: world.add(entity, Glow(), Store()))
        app.on_add(Glow, lambda world, entity, _: world.spawn(Light(), Transform(), Parent(entity)))

    world = project.open(mod, torches)
    project.run("fill 0 70 0 0 70 0 bricks")
    world.get(world.resource(BlockEntities).at(CELL, Lamp()), Store).coins = 7
    break_and_undo(project)
    assert len(project.all(Light)) == 1 and project.all(Store) == [Store(7)]


def test_a_hook_that_empties_a_component_does_not_empty_what_undo_holds(project):
    class Slot(NamedTuple):
        items: list

    project.open(mod, lambda app: app.on_remove(Store, lambda world, entity, store: store.coins.items.clear()))
    entity = project.world.spawn(Store(Slot(["gold"])))
    copy = project.world.resource(EntityStash).copy(project.world.get(entity, Store))
    project.world.despawn(entity)
    assert copy == Store(Slot(["gold"]))
