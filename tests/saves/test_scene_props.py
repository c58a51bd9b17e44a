"""A scene's prop with a registered component is saved like a spawned entity, through any edit to the scene."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from plugin_steps import module
from saved_project import table
from saved_worlds import sql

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
def edit(request, project):
    def edit_scene(*tables):
        if request.param == "closed":
            project.close()
        project.edit_scene(*tables)
        return project.open(mod) if request.param == "closed" else project.world

    return edit_scene


def start(project, *tables):
    """The stores get 10, 20 and so on."""
    project.edit_scene(*tables)
    world = project.open(mod)
    for number, store in enumerate(project.all(Store), 1):
        store.coins = 10 * number
    return world


def coins(project):
    """From west to east, after reopening."""
    world = project.open(mod)
    return [store.coins for _, store in sorted((at.position.x, it) for _, (at, it) in world.query(Transform, Store))]


def test_what_the_game_does_to_one_is_saved(project):
    world = start(project, cart(None, material='{color = "red", opacity = 0.5}'), table("plain", position=[9, 9]))
    ((entity, _),) = world.query(Store)
    world.get(entity, Transform).position = (12, 70, 3)
    world.get(entity, Material).color = "blue"
    world.add(entity, Light(range=3), Name("bought"), Parent(project.find("plain")))
    world.get(project.find("plain"), Transform).position.x = 40
    for _ in range(2):
        world = project.open(mod)
        entity = project.find("bought")
        assert world.get(entity, Store).coins == 10 and tuple(world.get(entity, Transform).position) == (12, 70, 3)
        assert world.get(entity, Material) == Material("blue", opacity=0.5) and world.get(entity, Light).range == 3
        assert world.get(entity, Parent).entity == project.find("plain")
        assert world.get(project.find("plain"), Transform).position.x == 9, "It has no registered component."


def test_only_what_has_been_changed_in_the_scene_wins(project, edit):
    world = start(project, cart())
    transform = world.get(project.find("cart"), Transform)
    transform.position, transform.scale = (12, 70, 3), 2
    edit(cart(position=[1, 64, 1], Store="{price = 7}"))
    transform = project.open(mod).get(project.find("cart"), Transform)
    assert (tuple(transform.position), transform.scale.x, project.all(Store)) == ((1, 64, 1), 2, [Store(10, 7)])


@pytest.mark.parametrize("position", [[0, 64, -5], [0, -5]])
def test_taking_a_move_back_returns_it_to_where_the_game_had_it(project, position):
    start(project, cart(position=position)).get(project.find("cart"), Transform).position.x = 9
    for x in (1, 2, 1, 0):
        project.edit_scene(cart(position=[x, *position[1:]]))
        assert project.world.get(project.find("cart"), Transform).position.x == (x or 9)
    assert project.open(mod).get(project.find("cart"), Transform).position.x == 9


def test_one_that_the_game_has_not_moved_still_follows_the_ground(project):
    start(project, cart(position=[0, -5], height=2))
    project.close()
    assert not sql(project.path, "SELECT * FROM components WHERE name = 'Transform'")


def test_a_despawned_one_stays_away_until_the_scene_moves_it(project, edit):
    start(project, cart(), table("load", parent='"cart"')).despawn(project.find("cart"))
    assert not project.open(mod).query(Prop)
    assert not edit(cart("wagon"), table("load", parent='"wagon"')).query(Prop)
    restyled = cart("wagon", position=[0.0, 64, -5], model='"ecsworld:well"', Store="{price = 2}")
    assert not edit(restyled, table("load", parent='"wagon"')).query(Prop)
    edit(cart("wagon", position=[3, 64, 3]), table("load", parent='"wagon"'))
    assert coins(project) == [0] and len(project.all(Prop)) == 2


@pytest.mark.parametrize(("old", "new"), [("cart", "wagon"), ("cart", None), (None, "cart")])
def test_a_renamed_one_keeps_its_data(project, edit, old, new):
    start(project, cart(old))
    edit(cart(new))
    assert coins(project) == [10]


def test_a_new_one_inherits_nothing(project, edit):
    east = {"position": [9, 64, 0]}
    start(project, cart())
    edit(cart("wagon"), cart("cart", **east))
    assert coins(project) == [10, 0], "The old name has gone to another."
    edit(cart("cart", **east))
    edit(
        cart("cart", **east), cart("wagon", model='"ecsworld:well"', position=[20, 64, 0]), cart(None, position=[30, 0])
    )
    assert coins(project) == [0, 0, 0]


def test_unnamed_ones_are_told_apart(project, edit):
    first, second, third = (cart(None, position=[x, 64, 0]) for x in (1, 2, 3))
    start(project, first, second, third)
    edit(third, cart(None, position=[0, 64, 0]), first, second)
    assert coins(project) == [0, 10, 20, 30]
    edit(third, first)
    edit(cart(None, position=[-5, 64, 0]), first)
    assert coins(project) == [30, 10]


@pytest.mark.parametrize("between", ["nothing", "saving", "reopening"])
def test_one_that_comes_back_has_its_data_its_children_and_what_pointed_at_it(project, edit, between):
    world = start(project, cart())
    world.spawn(Store(5), Transform((1, 0, 0)), Parent(project.find("cart")))
    world.spawn(Guard(project.find("cart")))
    assert not edit().query(Store)
    {"nothing": lambda: None, "saving": project.save, "reopening": lambda: project.open(mod)}[between]()
    world = edit(cart())
    for _ in range(2):
        entity = world.resource(Props).find("cart")
        assert project.all(Guard) == [Guard(entity)] and world.get(entity, Store).coins == 10
        assert [world.get(it, Store) for it in world.children(entity) if world.try_get(it, Store)] == [Store(5)]
        world = project.open(mod)


@pytest.mark.parametrize("reopen", [False, True])
def test_a_component_that_comes_back_to_its_table_has_its_data(project, edit, reopen):
    start(project, cart())
    assert not edit(table("cart", position=[0, 64, -5])).query(Store)
    if reopen:
        assert not project.open(mod).query(Store)
    edit(cart())
    assert project.all(Store) == [Store(10)] and coins(project) == [10]


def test_a_key_that_leaves_the_table_does_not_reset_what_the_game_has_set(project, edit):
    start(project, cart(Store="{coins = 5, price = 5}"))
    edit(cart())
    assert project.all(Store) == [Store(10, 1)]


def test_only_the_worked_out_fields_that_depend_on_a_changed_key_follow_it(project, edit):
    start(project, table("shop", Shop="{price = 5}"))
    project.all(Shop)[0].sold = 99
    edit(table("shop", Shop="{price = 6}"))
    assert [(shop.sold, shop.doubled) for shop in project.all(Shop)] == [(99, 12)]


def test_renumbered_ones_keep_their_data(project, edit):
    start(project, *(cart(f"c{x}", position=[x, 64, 0]) for x in (1, 2)))
    edit(*(cart(f"c{x + 1}", position=[x, 64, 0]) for x in (0, 1, 2)))
    assert coins(project) == [0, 10, 20]


def test_one_that_is_moved_to_where_a_deleted_one_stood_keeps_its_own_data(project, edit):
    first, second = (cart(None, position=[x, 64, 0]) for x in (1, 2))
    start(project, first, second)
    edit(second)
    edit(first)
    assert coins(project) == [20]


def test_a_value_that_is_changed_while_its_plugin_is_broken_wins(project, monkeypatch, caplog):
    monkeypatch.setattr(PluginFaultHandler, "tolerates_faults", True)
    good = "\n@dataclass\nclass Box:\n    coins: int = 0\n    price: int = 1\ndef setup(app): app.add_component(Box)\n"
    project.edit_plugin("box", good)
    project.edit_scene(table("a", Box="{price = 2}"))
    box = module(project.open("box"), "box").Box
    project.all(box)[0].coins = 99
    project.close()
    project.edit_plugin("box", "(")
    project.open("box")
    project.edit_scene(table("a", Box="{price = 7}"))
    project.edit_plugin("box", good)
    assert list(map(vars, project.all(module(project.world, "box").Box))) == [{"coins": 99, "price": 7}]


def test_what_a_plugin_does_to_them_at_every_start_is_not_saved(project):
    def level(app):
        def start(world, _):
            find = world.resource(Props).find
            world.despawn(find("marker"))
            world.add(find("cart"), Parent(world.spawn(Transform(), Light())))

        app.on(Started, start)

    project.edit_scene(cart(), cart("marker"))
    for _ in range(3):
        project.open(mod, level)
        assert len(project.all(Light)) == len(project.all(Store)) == 1


def test_named_ones_survive_the_loss_of_the_saved_tables(project, caplog):
    start(project, cart())
    project.save()
    project.edit_scene(cart(), cart("later", position=[5, 64, 0]))
    project.all(Store)[1].coins = 20
    project.close()
    sql(project.path, "UPDATE components SET data = '{' WHERE name = 'Scene'")
    assert coins(project) == [10, 20]


def test_a_world_whose_props_are_known_only_by_their_names_opens_whole(project):
    """The file is of format 1, from before a save held the scene's tables."""
    shutil.copy(Path(__file__).with_name("format_1_scene.world"), project.path)
    others = cart("emptied", position=[2, 64, 0]), table("post", position=[3, 64, 0]), table(position=[4, 64, 0])
    project.open(mod)  # With none of its props.
    for name in ("cart", "cart", "wagon"):
        project.close()
        project.edit_scene(cart(name, position=[1, 64, 0], Store="{price = 3}"), *others)
        world = project.open(mod)
        assert project.all(Store) == [Store(99, 3), Store(5)] and world.get(project.find(name), Store).coins == 99
        assert [world.get(guard.post, Transform).position.x for guard in project.all(Guard)] == [3, 4]
    project.edit_scene(cart("gone"))
    assert project.all(Store) == [Store(7)]


def test_what_is_kept_of_deleted_ones_has_a_bound(project, edit, monkeypatch):
    monkeypatch.setattr(removed, "MAX_EDITS", 3)
    start(project)
    for number in range(8):
        edit(cart(f"cart-{number}", position=[number, 64, 0], Store=f"{{price = {number}}}"))
        project.all(Store)[0].coins = 100 + number
        project.world.spawn(Guard(project.find(f"cart-{number}")), Parent(project.find(f"cart-{number}")))
        edit()
    assert len(project.world.resource(EntityStash).by_entity) == 6
    project.close()
    assert len(sql(project.path, "SELECT * FROM components WHERE name = 'mod:Guard'")) == 3
    assert len(sql(project.path, "SELECT * FROM components WHERE name = 'mod:Store'")) == 3
    edit(*(cart(f"cart-{number}", position=[number, 64, 0], Store=f"{{price = {number}}}") for number in (4, 5)))
    assert coins(project) == [0, 105]


def test_when_too_many_are_absent_the_plain_ones_are_forgotten_first(project, monkeypatch):
    monkeypatch.setattr(removed, "MAX_REMOVED", 5)
    start(project, cart())
    for turn in range(6):
        project.edit_scene(*(table(f"p{turn}-{x}", position=[x, 64, turn]) for x in range(3)))
    assert len(project.world.resource(EntityStash).by_entity) == 5
    project.edit_scene(cart())
    assert coins(project) == [10]
