import copy

import pytest

from ecsworld import App, EcsworldError, Items, Stack, Tool, add_parts
from ecsworld.components import Inventory, Loot, Transform


@pytest.fixture
def app():
    add_parts(app := App(), "items")
    items = app.resource(Items)
    items.add("coin", "gold", max_stack=10, groups="money")
    items.add("gem", "red", groups=["#money"])
    items.add("pick", "gray", tool=Tool({"rock": 3}))
    yield app
    app.close()


def spawned(app, *args, **options):
    app.world.spawn(inventory := Inventory(*args, **options))
    return inventory


def test_adding_tops_up_stacks_first_and_returns_what_did_not_fit(app):
    bag = spawned(app, 3, slots=[None, Stack("coin", 8)])
    assert bag.add("coin", 5) == 0
    assert bag.slots == [Stack("coin", 3), Stack("coin", 10), None]
    assert bag.add("coin", 20) == 3
    assert bag.add("gem") == 1
    assert bag.count("coin") == 30


def test_tools_do_not_stack_and_keep_their_wear(app):
    bag = spawned(app, 2)
    assert (bag.add(Stack("pick", wear=7)), bag.add("pick", 2)) == (0, 1)
    assert bag.slots == [Stack("pick", wear=7), Stack("pick")]


def test_taking_is_all_or_nothing(app):
    bag = spawned(app, 4, slots=[Stack("coin", 4), Stack("gem", 2), Stack("coin", 3)])
    assert bag.take("coin", 8) == 0
    assert bag.take("coin", 5) == 5
    assert bag.slots == [Stack("coin", 2), Stack("gem", 2), None, None]
    assert (bag.count("#money"), bag.take("#money", 4), bag.count("#nothing")) == (4, 4, 0)
    assert bag.slots == [None] * 4


def test_an_inventory_works_before_it_is_spawned():
    bag = Inventory(2)
    assert (bag.add("anything", 130), bag.count("anything"), bag.take("anything", 100)) == (2, 128, 100)


def test_an_inventory_on_no_entity_knows_the_items_of_the_open_app(app):
    bag = Inventory(3)
    assert (bag.add("pick", 2), bag.add("coin", 11), bag.take("#money", 4)) == (0, 1, 4)
    app.close()
    assert Inventory(1).add("coin", 11) == 0


def test_clearing_the_slots_leaves_room(app):
    bag = spawned(app, 2, slots=[Stack("gem")])
    bag.slots.clear()
    assert (bag.add("coin"), bag.slots) == (0, [Stack("coin"), None])


def test_shrinking_an_inventory_loses_nothing(app):
    bag = spawned(app, 5, slots=[None, None, Stack("gem")])
    bag.size = 1
    assert bag.slots == [None, None, Stack("gem")]


def test_copies_share_no_slots_and_know_the_items(app):
    first, second = (app.world.get(it, Inventory) for it in app.world.spawn_many(2, Transform(), spawned(app, 1)))
    assert first.add("coin", 11) == 1
    assert second.slots == [None]
    assert copy.deepcopy(first) == first


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda bag: bag.add("coim"), "no item called 'coim'. Did you mean 'coin'"),
        (lambda bag: bag.count("coim"), "Did you mean 'coin'"),
        (lambda bag: bag.add("coin", -1), "whole number from 0"),
        (lambda bag: bag.take("coin", 0.5), "whole number from 0"),
        (lambda bag: bag.add(None), "given by its name"),
        (lambda bag: Stack("coin", 0), "whole number from 1"),
        (lambda bag: Inventory(10**9), "to 1,024"),
        (lambda bag: setattr(bag, "slots", ["coin"]), "list of Stacks"),
        (lambda bag: bag.slots.__setitem__(0, "coin"), "A slot holds a Stack"),
        (lambda bag: bag.slots.append("coin"), "list of Stacks"),
        (lambda bag: bag.add(Stack("coin"), 2), "not both"),
        (lambda bag: bag.take("money"), "or the group '#money'"),
        (lambda bag: bag.add("#money"), "is a group, and this needs one item, such as 'coin'"),
        (lambda bag: Loot({"coin": (3, 1)}), "The most of 'coin'"),
    ],
)
def test_a_mistake_names_its_cause_and_changes_nothing(app, mistake, message):
    bag = spawned(app, 1, slots=[Stack("coin")])
    with pytest.raises(EcsworldError, match=message):
        mistake(bag)
    assert bag.slots == [Stack("coin")]
