"""Entities, components and resources come back, whatever has happened to their plugin or their scene."""

import datetime
import enum
import gc
import shutil
import weakref
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field, make_dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import pytest
from gltf_fixtures import Builder
from live_scenes import box, prop
from pyglm import glm
from saved_worlds import on_screen, only, opened, registering, sql

from ecsworld import Entity, Props, Quat, Started, Vec3
from ecsworld.components import Animation, Body, Collider, Light, Material, Name, Parent, Player, Prop, Transform
from ecsworld.components.mesh import Mesh
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.saved_resources import SavedResources
from ecsworld.plugins.fault_handler import PluginFaultHandler
from ecsworld.saves.saver import Saver
from ecsworld.testing import Game


class Mood(enum.Enum):
    CALM = 1
    CROSS = 2


class Step(NamedTuple):
    to: tuple[int, int]
    by: Entity | None = None


@dataclass(frozen=True)
class Item:
    name: str
    count: int = 1


@dataclass
class Pet:
    friend: Entity | None = None
    pack: dict[Entity, list[Step]] = field(default_factory=dict)
    age: int = 0


@dataclass
class Spin:
    rate: float = 90.0
    turns: int = 0


@dataclass
class Box:
    value: Any = None
    nested: dict[str, dict[str, int]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(int)))
    day: datetime.date = datetime.date(2000, 1, 1)
    careless: int = "not a number"


def keeping(resource):
    return lambda app: app.add_resource(resource, saved=True)


def test_every_kind_of_value_comes_back_as_it_was(path):
    values = [
        *(None, True, -3, 10**5000, 0.1, float("inf"), "é\U0001f600\ud800'\"; DROP TABLE", b"\0\xff", Path("a/b")),
        *((1, (2, [3])), {1, 2}, frozenset("a"), deque([1], 3), Counter("aab"), {"$class": 1}, {(1, 2): {3: "x"}}),
        *(Vec3(1, 2, 3), Quat(0.5, 0.5, -0.5, 0.5), glm.ivec2(1, 2), glm.translate(glm.vec3(1, 2, 3))),
        *(Mood.CROSS, Item("rope", 2), Step((1, 2)), defaultdict(list, a=[1])),
    ]
    array, luck = np.arange(6, dtype=np.int16).reshape(2, 3).T, Random(5)
    with opened(path, keeping(Box([values, array, luck, np.float32(0.5)], day=datetime.date(2026, 2, 3)))) as app:
        app.resource(Box).nested["a"]["b"] += 1
    with opened(path, keeping(back := Box())):
        assert back.value[0] == values and list(map(type, back.value[0])) == list(map(type, values))
        assert np.array_equal(back.value[1], array) and back.value[1].dtype == np.int16
        assert (back.value[2].random(), back.value[3]) == (luck.random(), 0.5)
        assert (back.day, back.careless) == (datetime.date(2026, 2, 3), "not a number")
        assert (back.nested["a"]["b"], back.nested["a"]["c"], back.nested["z"]["z"]) == (1, 0, 0)


def test_a_change_in_place_is_noticed_however_deep(path):
    changes = [
        lambda value: value["list"][0].append(1),
        lambda value: value["array"].__setitem__(1, 5),
        lambda value: setattr(value["vector"], "y", 2),
        lambda value: setattr(value["spin"], "turns", 3),
        lambda value: value["set"].add(4),
    ]
    value = {"list": [[]], "array": np.zeros(3), "vector": Vec3(), "spin": Spin(), "set": set()}
    with opened(path, keeping(Box(value))) as app:
        seen = set()
        for change in (len, *changes):
            change(value)
            app.resource(Saver).save()
            seen.update(sql(path, "SELECT data FROM components WHERE name = 'mod:Box'"))
    assert len(seen) == 1 + len(changes)


def test_a_value_that_cannot_be_saved_is_named_and_costs_nothing_else(path, caplog):
    quiet = field(default=print, metadata={"saved": False})
    kind = make_dataclass("Odd", [("count", int, 0), ("call", Any, None), ("loop", Any, None), ("quiet", Any, quiet)])
    with opened(path, keeping(odd := kind(3, print, []))):
        odd.loop.append(odd.loop)
    assert ["Odd.call" in caplog.text, "Odd.loop" in caplog.text, "Odd.quiet" in caplog.text] == [True, True, False]
    with opened(path, keeping(back := kind())):
        assert back == kind(3)


def test_a_spawned_prop_comes_back_whole_once_and_before_started(path, tmp_path):
    parts = [
        *(
            Transform((1, 70, 3), Quat(0.5, 0.5, 0.5, 0.5), 2),
            Name("Rex"),
            Prop(box(tmp_path / "box.glb"), variant=None, cast_shadows=False),
        ),
        *(Material("red", opacity=0.5), Light("gold", range=4), Animation(0, time=0.3), Body(velocity=Vec3(1, 0, 0))),
        *(Collider("box"), Pet(age=4)),
    ]
    seen = []

    def start(world, event):
        seen.append((event.first_time, len(world.query(Pet))))
        if event.first_time:
            world.spawn(*parts, Parent(world.spawn(Name("kennel"), Transform((5, 0, 0)))))
            world.spawn(Name("passing"), Transform())

    def setup(app):
        app.add_component(Pet)
        app.add_component(Spin)
        app.on(Started, start)
        app.world.spawn(Spin())

    with opened(path):
        pass
    for _ in range(3):
        with opened(path, setup) as app:
            rex, _ = only(app, Pet)
            assert [app.world.get(rex, type(part)) for part in parts] == parts
            assert app.world.get(app.world.get(rex, Parent).entity, Transform) == Transform((5, 0, 0))
            assert len(app.world.query(Spin)) == 1
            names = [name.value for _, (name,) in app.world.query(Name)]
    assert seen == [(True, 0), (False, 1), (False, 1)]
    assert sorted(names) == ["Rex", "camera", "kennel", "player"]


def test_entity_fields_point_at_the_same_entities(path):
    with opened(path, registering(Pet)) as app:
        world, player = app.world, only(app, Player)[0]
        for _ in range(50):
            world.spawn()
        gone, bone, bare = world.spawn(Pet(age=9)), world.spawn(Name("bone")), world.spawn()
        first = world.spawn(Pet(age=1))
        second = world.spawn(Pet(first, {player: [Step((1, 2), bone)], gone: [], bare: []}, age=int(first)))
        world.get(first, Pet).friend = second
        world.add(player, Pet(second, age=30))
        app.resource(Saver).save()
        world.despawn(gone)
    for _ in range(2):
        with opened(path, registering(Pet)) as app:
            world = app.world
            (player, (mine,)), (one, (pet,)), (two, (other,)) = world.query(Pet)[:3]
            assert (mine.friend, pet.friend, other.friend, other.age) == (two, two, one, first)
            (owner, (step,)), (dead, _), (empty, _) = other.pack.items()
            assert owner == player == only(app, Player)[0] and world.get(step.by, Name).value == "bone"
            assert not world.alive(dead) and world.alive(empty)
            world.spawn(Pet())


def test_what_is_despawned_or_removed_leaves_the_file(path):
    with opened(path, registering(Pet, Spin)) as app:
        app.world.spawn(Pet(app.world.spawn(Name("bone"))), Prop(Mesh.box()))
        app.world.spawn(Spin(), Name("kept"), Light())
        app.world.spawn(Pet(), Name("plain"))
    with opened(path, registering(Pet, Spin)) as app:
        (first, _), (second, _) = app.world.query(Pet)
        assert app.world.get(first, Prop).model == Mesh.box()
        app.world.despawn(first)
        app.world.remove(second, Pet)
        app.world.remove(only(app, Spin)[0], Light)
    rows = sql(path, "SELECT entity, name FROM components WHERE entity NOT IN ('world', 'player')")
    assert sorted(rows) == [("2", "Entity"), ("2", "Name"), ("2", "mod:Spin")]


def test_a_component_that_gains_loses_or_changes_fields_still_loads(path, caplog):
    old = make_dataclass("Cow", [("name", str), ("lost", int), ("at", list), ("age", str), ("legs", int)])
    changed = [("name", str), ("at", Vec3), ("legs", float), ("milk", list[int]), ("age", int, 2), ("new", int, 5)]
    new = make_dataclass("Cow", changed)
    with opened(path, registering(old)) as app:
        app.world.spawn(old("Daisy", 1, [1, 2, 3], "old", 4))
    with opened(path, registering(new)) as app:
        assert only(app, new)[1] == new("Daisy", Vec3(1, 2, 3), 4, [], 2, 5)
    assert len(caplog.records) == 1 and "Cow.age" in caplog.text


def test_a_component_whose_class_refuses_it_stays_in_the_file(path, caplog):
    refusing = make_dataclass("Spin", [("rate", float, 1)], namespace={"__post_init__": lambda self: 1 / self.rate})
    with opened(path, registering(Spin)) as app:
        app.world.spawn(Spin(0, 5))
    with opened(path, registering(refusing)) as app:
        assert "mod:Spin" in on_screen(app) and not app.world.query(refusing)
    with opened(path, registering(Spin)) as app:
        assert only(app, Spin)[1] == Spin(0, 5)


def test_a_missing_or_removed_plugins_data_is_kept_and_comes_back(path):
    def setup(app):
        app.add_component(Pet)
        app.add_resource(Spin(), saved=True)

    def assert_back(app, turns):
        rex, pet = only(app, Pet)
        assert app.world.get(rex, Transform).position.x == 8 and app.world.get(pet.friend, Name).value == "bone"
        assert (app.resource(Spin).turns, pet.age) == (turns, turns)

    with opened(path, setup) as app:
        app.world.spawn(Pet(app.world.spawn(Name("bone")), age=3), Name("Rex"), Transform())
        app.world.spawn(Pet(), Name("stray"))
        app.resource(Spin).turns = 3
    with opened(path) as app:
        app.world.get(app.resource(Props).find("Rex"), Transform).position.x = 8
        app.world.despawn(app.resource(Props).find("stray"))
        app.resource(Saver).save()
        app.add_plugin(setup, "mod")
        assert_back(app, 3)
        app.resource(Spin).turns = only(app, Pet)[1].age = 4
        app.remove_plugin("mod")
        app.world.remove(only(app, Pet)[0], Pet)
        app.resource(Saver).save()
        app.add_plugin(setup, "mod")
        assert_back(app, 4)
        app.remove_plugin("mod")
    with opened(path, setup) as app:
        assert_back(app, 4)


RELOADED = """
from dataclasses import dataclass
from ecsworld import Started

@dataclass
class Cow:
    milk: int = 0
    {gained}

@dataclass
class Farm:
    milked: int = 0
    price: int = {price}

def milk(world, dt):
    for _, (cow,) in world.query(Cow):
        cow.milk = world.resource(Farm).milked = {milk}

def setup(app):
    app.add_component(Cow)
    app.add_resource(Farm(), saved=True)
    app.add_system(milk)
    app.on(Started, lambda world, event: event.first_time and world.spawn(Cow()))
"""


def test_a_plugins_data_outlives_its_reload_and_its_failure(path, tmp_path, caplog):
    def state(game):
        cows = game.world.query(game.world.resource(ComponentTypes)["Cow"])
        farm = game.world.resource(game.world.resource(SavedResources)["Farm"])
        return [vars(cow) for _, (cow,) in cows], vars(farm)

    def rewrite(game, **parts):
        plugin.write_text(RELOADED.format(**parts))
        game.tick(45)

    (plugin := tmp_path / "farm.py").write_text(RELOADED.format(gained="", price=1, milk=3))
    options = {"plugins": [plugin], "world": path, "terrain": "void", "radius": 1, "size": (32, 18), "draw": False}
    with Game(**options) as game:
        game.world.resource(PluginFaultHandler).always_tolerate = True
        game.tick()
        old = weakref.ref(game.world.resource(ComponentTypes)["Cow"])
        rewrite(game, gained="age: int = 7", price=20, milk="cow.milk")
        gc.collect()
        assert old() is None
        assert state(game) == ([{"milk": 3, "age": 7}], {"milked": 3, "price": 20})
        rewrite(game, gained="age: int = 7", price=20, milk="1 // 0")
        assert "'farm' is disabled" in caplog.text
        game.voxels.set((1, 70, 1), "stone")
    with Game(**options) as game:
        assert state(game) == ([{"milk": 3, "age": 7}], {"milked": 3, "price": 20})
        assert game.voxels.get((1, 70, 1)) == "stone"


@pytest.fixture
def scene(tmp_path):
    def write(*props):
        (tmp_path / "scene.toml").write_text("".join(props))
        return {"scene": tmp_path / "scene.toml"}

    model = Builder()
    model.node(mesh=model.mesh(), name="hand")
    model.write(tmp_path / "box.glb")
    return write


def spinning(name, table, **keys):
    return prop(name, **keys, **({} if table is None else {"components.Spin": table}))


def test_a_scenes_props_keep_their_components_and_the_scene_wins(path, scene):
    def spins(app):
        return {name.value: app.world.try_get(entity, Spin) for entity, (name, _) in app.world.query(Name, Prop)}

    tables = dict.fromkeys(("same", "changed", "dropped", "removed", "despawned"), "{rate = 1}") | {"added": None}
    with opened(path, registering(Spin), **scene(*map(spinning, tables, tables.values()), spinning(None, "{}"))) as app:
        world, find = app.world, app.resource(Props).find
        for name in tables:
            world.add(find(name), Spin(2, 7))
        app.resource(Saver).save()
        world.get(find("same"), Transform).position.x = 40
        world.remove(find("removed"), Spin)
        world.despawn(find("despawned"))
    tables |= {"changed": "{rate = 5}", "dropped": None}
    for _ in range(2):
        with opened(
            path, registering(Spin), **scene(spinning(None, "{}"), *map(spinning, tables, tables.values()))
        ) as app:
            kept = dict.fromkeys(("same", "added"), Spin(2, 7))
            assert spins(app) == {**kept, "changed": Spin(5, 7), "dropped": None, "removed": None}
            assert len(app.world.query(Prop)) == 6
            assert app.world.get(app.resource(Props).find("same"), Transform).position.x == 40


def test_what_hangs_on_a_scenes_prop_finds_it_again_and_waits_while_it_is_away(path, scene):
    with opened(path, registering(Pet, Spin), **scene(prop("knight"), prop())) as app:
        props = app.resource(Props)
        hand = props.node(props.find("knight"), "hand")
        app.world.add(hand, Spin())
        app.world.spawn(Pet(app.world.query(Prop)[1][0]), Parent(hand))
    with opened(path, registering(Pet, Spin)) as app:
        assert not app.world.query(Pet)
    with opened(path, registering(Pet, Spin), **scene(prop(), prop("knight"))) as app:
        props, (entity, pet) = app.resource(Props), only(app, Pet)
        assert app.world.get(entity, Parent).entity == props.node(props.find("knight"), "hand")
        assert pet.friend == app.world.query(Prop)[0][0] and not app.world.query(Spin)


def test_a_spawned_props_model_is_found_after_the_folder_has_moved(tmp_path):
    with opened(tmp_path / "old" / "a.world", registering(Spin)) as app:
        app.world.spawn(Spin(), Prop(str(box(tmp_path / "old" / "models" / "box.glb"))))
    shutil.move(tmp_path / "old", tmp_path / "new")
    with opened(tmp_path / "new" / "a.world", registering(Spin)) as app:
        assert Path(only(app, Prop)[1].model).samefile(tmp_path / "new" / "models" / "box.glb")
