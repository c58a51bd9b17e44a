import itertools
from collections import Counter
from random import Random

import pytest

from ecsworld import App, EcsworldError, Items, Recipes, Stack, add_parts
from ecsworld.components import Inventory
from ecsworld.items.allocation import allocate


@pytest.fixture
def app():
    add_parts(app := App(), "items")
    for name, groups in {"oak": ["wood", "fuel"], "ash": ["wood"], "peat": ["fuel"], "stool": []}.items():
        app.resource(Items).add(name, "brown", groups=groups, max_stack=4)
    yield app
    app.close()


def test_a_group_takes_any_mixture_and_later_members(app):
    recipes, bag = app.resource(Recipes), Inventory(4, slots=[Stack("oak"), Stack("ash")])
    recipes.add("stool", {"#wood": 3}, count=2, station="bench")
    assert not recipes.craft(bag, "stool")
    assert recipes.lacking(bag, next(iter(recipes))) == {"#wood": 1}
    app.add_plugin(lambda app: app.resource(Items).add("teak", "brown", groups="wood"), "teak")
    bag.add("teak", 2)
    assert recipes.craft(bag, "stool")
    assert Counter(bag.slots) == Counter([Stack("stool", 2), Stack("teak:teak"), None, None])


def test_an_item_in_two_groups_goes_where_nothing_else_would_do(app):
    recipes, bag = app.resource(Recipes), Inventory(2, slots=[Stack("oak"), Stack("ash")])
    recipes.add("stool", ["#wood", "#fuel"])
    assert recipes.craft(bag, "stool")
    assert bag.slots == [Stack("stool"), None]


def test_with_no_room_for_the_result_nothing_is_used_up(app):
    recipes, bag = app.resource(Recipes), Inventory(1, slots=[Stack("oak", 4)])
    recipes.add("stool", [Stack("oak", 3)])
    assert not recipes.craft(bag, "stool")
    assert bag.slots == [Stack("oak", 4)]


def test_a_recipe_goes_with_its_plugin_and_waits_for_its_items(app):
    recipes = app.resource(Recipes)
    app.add_plugin(lambda app: app.resource(Items).add("teak", "brown"), "teak")
    app.add_plugin(lambda app: recipes.add("stool", ["teak"]), "stools")
    assert [recipe.ingredients for recipe in recipes] == [{"teak:teak": 1}]
    app.remove_plugin("teak")
    assert list(recipes) == []
    app.add_plugin(lambda app: app.resource(Items).add("teak", "brown"), "teak")
    assert len(list(recipes)) == 1
    app.remove_plugin("stools")
    assert list(recipes) == []


@pytest.mark.parametrize(
    ("ingredients", "message"),
    [({"oka": 1}, "for 'stool'.*Did you mean 'oak'"), ({}, "at least one"), ("oak", "a dict"), ({"oak": 0}, "from 1")],
)
def test_a_bad_recipe_is_refused(app, ingredients, message):
    with pytest.raises(EcsworldError, match=message):
        app.resource(Recipes).add("stool", ingredients)


def test_allocation_gives_as_much_as_trying_every_way():
    random = Random(0)
    for _ in range(150):
        held = Counter(random.choices("abc", k=random.randint(0, 5)))
        needs = [(random.sample("abc", random.randint(1, 3)), random.randint(1, 2)) for _ in range(3)]
        ways = itertools.product(*([n for n in range(3) if item in needs[n][0]] or [3] for item in held.elements()))
        best = max(sum(min(way.count(n), needs[n][1]) for n in range(3)) for way in ways)
        given = allocate(needs, held)
        assert sum(given, Counter()).total() == best
        assert sum(given, Counter()) <= held
        assert all(
            set(+got) <= set(items) and got.total() <= most for got, (items, most) in zip(given, needs, strict=True)
        )


def test_lacking_takes_an_output_and_both_calls_want_an_inventory(app):
    recipes, bag = app.resource(Recipes), Inventory(slots=[Stack("oak", 2)])
    recipes.add("stool", {"peat": 2})
    recipes.add("stool", {"oak": 3})
    assert recipes.lacking(bag, "stool") == {"oak": 1}
    with pytest.raises(EcsworldError, match="No recipe makes 'oak'"):
        recipes.lacking(bag, "oak")
    with pytest.raises(EcsworldError, match="first argument is an Inventory"):
        recipes.craft(app.world.spawn(bag), "stool")
