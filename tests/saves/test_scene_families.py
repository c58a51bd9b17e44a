"""Parents, children, riders and nodes, when one of them leaves the scene or is undone."""

from dataclasses import dataclass
from typing import NamedTuple

import pytest
from gltf_fixtures import Builder
from live_scenes import box
from sittings import table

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


def state(sitting):
    rows = sitting.world.query(Name, Store, Transform)
    return sorted((name.value, store.coins, tuple(at.position)) for _, (name, store, at) in rows)


def break_and_undo(sitting, *components):
    sitting.run("fill 0 70 0 0 70 0 bricks")
    sitting.world.resource(BlockEntities).at(CELL, *components)
    sitting.run("fill 0 70 0 0 70 0 air")
    sitting.app.tick()
    sitting.run("undo")


def test_a_prop_taken_from_its_parent_outlives_that(sitting):
    sitting.edit_scene(*(tables := [cart("crate"), cart("sword", 1, parent='"crate"')]))
    world = sitting.open(mod)
    world.get(sword := sitting.find("sword"), Store).coins = 99
    world.remove(sword, Parent)
    world.despawn(sitting.find("crate"))
    sitting.edit_scene(*tables, table("rock"))
    for _ in range(3):
        assert state(sitting) == [("sword", 99, (1, 64, 0))]
        sitting.open(mod)


def test_a_collected_one_stays_away_though_its_plain_parent_returns(sitting):
    sitting.edit_scene(table("ledge"), cart("coin", parent='"ledge"'))
    world = sitting.open(mod)
    world.despawn(sitting.find("coin"))
    world.despawn(sitting.find("ledge"))
    assert not sitting.open(mod).query(Store) and sitting.find("ledge") is not None


@pytest.mark.parametrize("closed", [False, True])
def test_a_prop_that_rides_on_a_deleted_one_stays_and_rides_again(sitting, closed):
    def edit(*tables):
        if closed:
            sitting.close()
        sitting.edit_scene(*tables)
        return sitting.open(mod) if closed else sitting.world

    sitting.edit_scene(cart("wagon", 20), cart("box", 1))
    world = sitting.open(mod)
    world.add(sitting.find("box"), Store(99), Parent(sitting.find("wagon")), Transform((0, 1, 0)))
    edit(cart("box", 1))
    assert state(sitting) == [("box", 99, (1, 64, 0) if closed else (20, 65, 0))]
    world = edit(cart("wagon", 20), cart("box", 1))
    assert state(sitting) == [("box", 99, (0, 1, 0)), ("wagon", 0, (20, 64, 0))]
    assert world.get(sitting.find("box"), Parent).entity == sitting.find("wagon")


def test_a_player_who_rides_on_a_deleted_prop_is_set_down(sitting):
    sitting.edit_scene(cart("horse", 20))
    world = sitting.open(mod)
    ((player, _),) = world.query(Player)
    world.add(player, Parent(sitting.find("horse")), Transform((0, 1, 0)))
    sitting.edit_scene()
    assert tuple(world.get(player, Transform).position) == (20, 65, 0)


@pytest.mark.parametrize("undone", [False, True])
def test_a_prop_on_a_broken_block_goes_and_comes_with_it(sitting, undone):
    sitting.edit_scene(cart("vase"))
    world = sitting.open(mod)
    sitting.run("fill 0 70 0 0 70 0 bricks")
    world.add(sitting.find("vase"), Store(99), Parent(world.resource(BlockEntities).at(CELL)), Transform((0, 1, 0)))
    sitting.run("fill 0 70 0 0 70 0 air")
    sitting.save()
    if undone:
        sitting.run("undo")
    sitting.open(mod)
    assert state(sitting) == [("vase", 99, (0, 1, 0))] * undone


def test_a_models_nodes_come_back_as_the_same_entities(sitting):
    sitting.edit_scene(well := cart("well", model='"ecsworld:well"'))
    world = sitting.open(mod)
    node = world.resource(Props).node(sitting.find("well"), "well")
    world.spawn(Lamp(node))
    world.spawn(Name("bucket"), Store(5), Transform(), Parent(node))
    sitting.edit_scene()
    sitting.save()
    sitting.edit_scene(well)
    for _ in range(2):
        node = world.resource(Props).node(sitting.find("well"), "well")
        assert sitting.all(Lamp) == [Lamp(node)] and sitting.all(Name).count(Name("well")) == 2
        assert [world.get(child, Store).coins for child in world.children(node)] == [5]
        world = sitting.open(mod)


def test_what_is_saved_outlasts_a_node_that_a_model_loses(sitting):
    model = Builder()
    model.node(mesh=model.mesh(), name="hand")
    model.write(sitting.folder / "knight.glb")
    box(sitting.folder / "statue.glb")
    sitting.edit_scene(table("knight", model='"knight.glb"'))
    world = sitting.open(mod)
    world.spawn(Store(5), Transform(), Parent(world.resource(Props).node(sitting.find("knight"), "hand")))
    sitting.edit_scene(table("knight", model='"statue.glb"'))
    world.resource(Props).primitives(sitting.find("knight"))
    assert sitting.all(Store) == [Store(5)]


@pytest.mark.parametrize("guarded", [False, True])
def test_a_child_that_a_hook_makes_and_a_field_points_at_is_there_once(sitting, guarded):
    def lamps(app):
        def light(world, entity, lamp):
            if lamp.bulb is None or not guarded:
                lamp.bulb = world.spawn(Light(), Transform(), Parent(entity))

        app.on_add(Lamp, light)

    world = sitting.open(mod, lamps)
    break_and_undo(sitting, Lamp())
    assert [entity for entity, _ in world.query(Light)] == [sitting.all(Lamp)[0].bulb]


def test_a_hook_that_adds_a_component_neither_doubles_its_children_nor_resets_it(sitting):
    class Glow:
        pass

    def torches(app):
        app.on_add(Lamp, lambda world, entity, _: world.add(entity, Glow(), Store()))
        app.on_add(Glow, lambda world, entity, _: world.spawn(Light(), Transform(), Parent(entity)))

    world = sitting.open(mod, torches)
    sitting.run("fill 0 70 0 0 70 0 bricks")
    world.get(world.resource(BlockEntities).at(CELL, Lamp()), Store).coins = 7
    break_and_undo(sitting)
    assert len(sitting.all(Light)) == 1 and sitting.all(Store) == [Store(7)]


def test_a_hook_that_empties_a_component_does_not_empty_what_undo_holds(sitting):
    class Slot(NamedTuple):
        items: list

    sitting.open(mod, lambda app: app.on_remove(Store, lambda world, entity, store: store.coins.items.clear()))
    entity = sitting.world.spawn(Store(Slot(["gold"])))
    copy = sitting.world.resource(EntityStash).copy(sitting.world.get(entity, Store))
    sitting.world.despawn(entity)
    assert copy == Store(Slot(["gold"]))
