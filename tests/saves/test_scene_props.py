"""A scene's prop with a registered component is saved like a spawned entity, through any edit to the scene."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from modding import module
from saved_worlds import sql
from sittings import table

from ecsworld import Entity, Props, Started
from ecsworld.components import Light, Material, Name, Parent, Prop, Transform
from ecsworld.core.stash import EntityStash
from ecsworld.plugins.fault_handler import PluginFaultHandler
from ecsworld.scene.entities import removed


@dataclass
class Store:
    coins: int = 0
    price: int = 1


@dataclass
class Guard:
    post: Entity


@dataclass
class Shop:
    price: int = 1
    sold: int = field(default=0, init=False)
    doubled: int = field(default=0, init=False)

    def __post_init__(self):
        self.doubled = 2 * self.price


def mod(app):
    app.add_component(Shop)
    app.add_component(Store)
    app.add_component(Guard)


def cart(name="cart", **keys):
    return table(name, **{"position": [0, 64, -5], "Store": "{}"} | keys)


@pytest.fixture(params=["playing", "closed"])
def edit(request, sitting):
    def edit_scene(*tables):
        if request.param == "closed":
            sitting.close()
        sitting.edit_scene(*tables)
        return sitting.open(mod) if request.param == "closed" else sitting.world

    return edit_scene


def start(sitting, *tables):
    """The stores get 10, 20 and so on."""
    sitting.edit_scene(*tables)
    world = sitting.open(mod)
    for number, store in enumerate(sitting.all(Store), 1):
        store.coins = 10 * number
    return world


def coins(sitting):
    """From west to east, after reopening."""
    world = sitting.open(mod)
    return [store.coins for _, store in sorted((at.position.x, it) for _, (at, it) in world.query(Transform, Store))]


def test_what_the_game_does_to_one_is_saved(sitting):
    world = start(sitting, cart(None, material='{color = "red", opacity = 0.5}'), table("plain", position=[9, 9]))
    ((entity, _),) = world.query(Store)
    world.get(entity, Transform).position = (12, 70, 3)
    world.get(entity, Material).color = "blue"
    world.add(entity, Light(range=3), Name("bought"), Parent(sitting.find("plain")))
    world.get(sitting.find("plain"), Transform).position.x = 40
    for _ in range(2):
        world = sitting.open(mod)
        entity = sitting.find("bought")
        assert world.get(entity, Store).coins == 10 and tuple(world.get(entity, Transform).position) == (12, 70, 3)
        assert world.get(entity, Material) == Material("blue", opacity=0.5) and world.get(entity, Light).range == 3
        assert world.get(entity, Parent).entity == sitting.find("plain")
        assert world.get(sitting.find("plain"), Transform).position.x == 9, "It has no registered component."


def test_only_what_has_been_changed_in_the_scene_wins(sitting, edit):
    world = start(sitting, cart())
    transform = world.get(sitting.find("cart"), Transform)
    transform.position, transform.scale = (12, 70, 3), 2
    edit(cart(position=[1, 64, 1], Store="{price = 7}"))
    transform = sitting.open(mod).get(sitting.find("cart"), Transform)
    assert (tuple(transform.position), transform.scale.x, sitting.all(Store)) == ((1, 64, 1), 2, [Store(10, 7)])


@pytest.mark.parametrize("position", [[0, 64, -5], [0, -5]])
def test_taking_a_move_back_returns_it_to_where_the_game_had_it(sitting, position):
    start(sitting, cart(position=position)).get(sitting.find("cart"), Transform).position.x = 9
    for x in (1, 2, 1, 0):
        sitting.edit_scene(cart(position=[x, *position[1:]]))
        assert sitting.world.get(sitting.find("cart"), Transform).position.x == (x or 9)
    assert sitting.open(mod).get(sitting.find("cart"), Transform).position.x == 9


def test_one_that_the_game_has_not_moved_still_follows_the_ground(sitting):
    start(sitting, cart(position=[0, -5], height=2))
    sitting.close()
    assert not sql(sitting.path, "SELECT * FROM components WHERE name = 'Transform'")


def test_a_despawned_one_stays_away_until_the_scene_moves_it(sitting, edit):
    start(sitting, cart(), table("load", parent='"cart"')).despawn(sitting.find("cart"))
    assert not sitting.open(mod).query(Prop)
    assert not edit(cart("wagon"), table("load", parent='"wagon"')).query(Prop)
    restyled = cart("wagon", position=[0.0, 64, -5], model='"ecsworld:well"', Store="{price = 2}")
    assert not edit(restyled, table("load", parent='"wagon"')).query(Prop)
    edit(cart("wagon", position=[3, 64, 3]), table("load", parent='"wagon"'))
    assert coins(sitting) == [0] and len(sitting.all(Prop)) == 2


@pytest.mark.parametrize(("old", "new"), [("cart", "wagon"), ("cart", None), (None, "cart")])
def test_a_renamed_one_keeps_its_data(sitting, edit, old, new):
    start(sitting, cart(old))
    edit(cart(new))
    assert coins(sitting) == [10]


def test_a_new_one_inherits_nothing(sitting, edit):
    east = {"position": [9, 64, 0]}
    start(sitting, cart())
    edit(cart("wagon"), cart("cart", **east))
    assert coins(sitting) == [10, 0], "The old name has gone to another."
    edit(cart("cart", **east))
    edit(
        cart("cart", **east), cart("wagon", model='"ecsworld:well"', position=[20, 64, 0]), cart(None, position=[30, 0])
    )
    assert coins(sitting) == [0, 0, 0]


def test_unnamed_ones_are_told_apart(sitting, edit):
    first, second, third = (cart(None, position=[x, 64, 0]) for x in (1, 2, 3))
    start(sitting, first, second, third)
    edit(third, cart(None, position=[0, 64, 0]), first, second)
    assert coins(sitting) == [0, 10, 20, 30]
    edit(third, first)
    edit(cart(None, position=[-5, 64, 0]), first)
    assert coins(sitting) == [30, 10]


@pytest.mark.parametrize("between", ["nothing", "saving", "reopening"])
def test_one_that_comes_back_has_its_data_its_children_and_what_pointed_at_it(sitting, edit, between):
    world = start(sitting, cart())
    world.spawn(Store(5), Transform((1, 0, 0)), Parent(sitting.find("cart")))
    world.spawn(Guard(sitting.find("cart")))
    assert not edit().query(Store)
    {"nothing": lambda: None, "saving": sitting.save, "reopening": lambda: sitting.open(mod)}[between]()
    world = edit(cart())
    for _ in range(2):
        entity = world.resource(Props).find("cart")
        assert sitting.all(Guard) == [Guard(entity)] and world.get(entity, Store).coins == 10
        assert [world.get(it, Store) for it in world.children(entity) if world.try_get(it, Store)] == [Store(5)]
        world = sitting.open(mod)


@pytest.mark.parametrize("reopen", [False, True])
def test_a_component_that_comes_back_to_its_table_has_its_data(sitting, edit, reopen):
    start(sitting, cart())
    assert not edit(table("cart", position=[0, 64, -5])).query(Store)
    if reopen:
        assert not sitting.open(mod).query(Store)
    edit(cart())
    assert sitting.all(Store) == [Store(10)] and coins(sitting) == [10]


def test_a_key_that_leaves_the_table_does_not_reset_what_the_game_has_set(sitting, edit):
    start(sitting, cart(Store="{coins = 5, price = 5}"))
    edit(cart())
    assert sitting.all(Store) == [Store(10, 1)]


def test_only_the_worked_out_fields_that_depend_on_a_changed_key_follow_it(sitting, edit):
    start(sitting, table("shop", Shop="{price = 5}"))
    sitting.all(Shop)[0].sold = 99
    edit(table("shop", Shop="{price = 6}"))
    assert [(shop.sold, shop.doubled) for shop in sitting.all(Shop)] == [(99, 12)]


def test_renumbered_ones_keep_their_data(sitting, edit):
    start(sitting, *(cart(f"c{x}", position=[x, 64, 0]) for x in (1, 2)))
    edit(*(cart(f"c{x + 1}", position=[x, 64, 0]) for x in (0, 1, 2)))
    assert coins(sitting) == [0, 10, 20]


def test_one_that_is_moved_to_where_a_deleted_one_stood_keeps_its_own_data(sitting, edit):
    first, second = (cart(None, position=[x, 64, 0]) for x in (1, 2))
    start(sitting, first, second)
    edit(second)
    edit(first)
    assert coins(sitting) == [20]


def test_a_value_that_is_changed_while_its_plugin_is_broken_wins(sitting, monkeypatch, caplog):
    monkeypatch.setattr(PluginFaultHandler, "tolerates_faults", True)
    good = "\n@dataclass\nclass Box:\n    coins: int = 0\n    price: int = 1\ndef setup(app): app.add_component(Box)\n"
    sitting.edit_plugin("box", good)
    sitting.edit_scene(table("a", Box="{price = 2}"))
    box = module(sitting.open("box"), "box").Box
    sitting.all(box)[0].coins = 99
    sitting.close()
    sitting.edit_plugin("box", "(")
    sitting.open("box")
    sitting.edit_scene(table("a", Box="{price = 7}"))
    sitting.edit_plugin("box", good)
    assert list(map(vars, sitting.all(module(sitting.world, "box").Box))) == [{"coins": 99, "price": 7}]


def test_what_a_plugin_does_to_them_at_every_start_is_not_saved(sitting):
    def level(app):
        def start(world, _):
            find = world.resource(Props).find
            world.despawn(find("marker"))
            world.add(find("cart"), Parent(world.spawn(Transform(), Light())))

        app.on(Started, start)

    sitting.edit_scene(cart(), cart("marker"))
    for _ in range(3):
        sitting.open(mod, level)
        assert len(sitting.all(Light)) == len(sitting.all(Store)) == 1


def test_named_ones_survive_the_loss_of_the_saved_tables(sitting, caplog):
    start(sitting, cart())
    sitting.save()
    sitting.edit_scene(cart(), cart("later", position=[5, 64, 0]))
    sitting.all(Store)[1].coins = 20
    sitting.close()
    sql(sitting.path, "UPDATE components SET data = '{' WHERE name = 'Scene'")
    assert coins(sitting) == [10, 20]


def test_a_world_whose_props_are_known_only_by_their_names_opens_whole(sitting):
    """The file is of format 1, from before a save held the scene's tables."""
    shutil.copy(Path(__file__).with_name("format_1_scene.world"), sitting.path)
    others = cart("emptied", position=[2, 64, 0]), table("post", position=[3, 64, 0]), table(position=[4, 64, 0])
    sitting.open(mod)  # With none of its props.
    for name in ("cart", "cart", "wagon"):
        sitting.close()
        sitting.edit_scene(cart(name, position=[1, 64, 0], Store="{price = 3}"), *others)
        world = sitting.open(mod)
        assert sitting.all(Store) == [Store(99, 3), Store(5)] and world.get(sitting.find(name), Store).coins == 99
        assert [world.get(guard.post, Transform).position.x for guard in sitting.all(Guard)] == [3, 4]
    sitting.edit_scene(cart("gone"))
    assert sitting.all(Store) == [Store(7)]


def test_what_is_kept_of_deleted_ones_has_a_bound(sitting, edit, monkeypatch):
    monkeypatch.setattr(removed, "MAX_EDITS", 3)
    start(sitting)
    for number in range(8):
        edit(cart(f"cart-{number}", position=[number, 64, 0], Store=f"{{price = {number}}}"))
        sitting.all(Store)[0].coins = 100 + number
        sitting.world.spawn(Guard(sitting.find(f"cart-{number}")), Parent(sitting.find(f"cart-{number}")))
        edit()
    assert len(sitting.world.resource(EntityStash).by_entity) == 6
    sitting.close()
    assert len(sql(sitting.path, "SELECT * FROM components WHERE name = 'mod:Guard'")) == 3
    assert len(sql(sitting.path, "SELECT * FROM components WHERE name = 'mod:Store'")) == 3
    edit(*(cart(f"cart-{number}", position=[number, 64, 0], Store=f"{{price = {number}}}") for number in (4, 5)))
    assert coins(sitting) == [0, 105]


def test_when_too_many_are_absent_the_plain_ones_are_forgotten_first(sitting, monkeypatch):
    monkeypatch.setattr(removed, "MAX_REMOVED", 5)
    start(sitting, cart())
    for turn in range(6):
        sitting.edit_scene(*(table(f"p{turn}-{x}", position=[x, 64, turn]) for x in range(3)))
    assert len(sitting.world.resource(EntityStash).by_entity) == 5
    sitting.edit_scene(cart())
    assert coins(sitting) == [10]
