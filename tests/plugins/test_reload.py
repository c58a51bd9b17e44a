"""Saving a plugin swaps it in."""

import gc
import os
import sys
import weakref

import pytest
from gltf_fixtures import Builder
from plugin_steps import PluginApp, module, poll_files, shown, write

from ecsworld import Props, Time
from ecsworld.components import Name
from ecsworld.launch import Launch, build_app
from ecsworld.live_reload.live_scene import LiveScene
from ecsworld.plugins.fault_handler import PluginFaultHandler

SAYS = "\ndef setup(app): app.add_system(lambda world, dt: app.notes.append({!r}))"
COUNTER = """
@dataclass{options}
class Tag:
    {fields}
@dataclass
class Score:
    points: int = 0
    step: int = {step}
def count(world, dt):
    world.resource(Score).points += world.resource(Score).step
def setup(app):
    app.add_component(Tag)
    app.add_resource(score := Score())
    app.add_system(count)
    app.add_system(lambda world, dt: app.notes.append(score.points))
    app.on_add(Tag, lambda world, entity, tag: world.spawn(Name("hat"), Parent(entity)))
    app.on(Started, lambda world, _: world.spawn(Tag(7)))
    {more}
"""


def counter(fields="size: int = 1", step=1, options="", more=""):
    return {"mine.py": COUNTER.format(fields=fields, step=step, options=options, more=more)}


@pytest.fixture
def plugin_app(tmp_path):
    benches = []
    yield lambda files: benches.append(PluginApp(tmp_path, files)) or benches[-1]
    for each in benches:
        each.app.close()


def tags(game):
    return [tag for _, (tag,) in game.world.query(game.module("mine").Tag)]


@pytest.mark.parametrize("options", ["", "(slots=True)", "(frozen=True, slots=True)"])
def test_entities_and_resources_are_kept_as_fields_come_and_go(plugin_app, options):
    game = plugin_app(counter(options=options))
    assert game.tick() + game.tick() == [1, 2]
    game.save(counter("size: int = 1; seen: list = field(default_factory=list)", step=10, options=options))
    assert game.tick() == [12]
    assert tags(game) == [game.module("mine").Tag(7, [])] and len(game.world.query(Name)) == 1
    tags(game)[0].seen.append("x")
    game.save(counter("seen: list", step=10, options=options))
    assert game.tick() == [22]
    assert tags(game) == [game.module("mine").Tag(["x"])] and not hasattr(tags(game)[0], "size")


def test_a_field_that_changes_its_type_takes_its_new_default(plugin_app):
    game = plugin_app(counter())
    game.save(counter("size: float = 1.5"))
    assert tags(game)[0].size == 7
    game.save(counter("size: str = 'big'"))
    assert tags(game)[0].size == "big"


def test_nested_objects_enums_and_shared_references_come_over(plugin_app):
    text = """
    from collections import defaultdict
    from random import Random
    from typing import NamedTuple
    class Mood(enum.Enum):
        SAD = {}
    class Pair(NamedTuple):
        mood: Mood
    class Plain:
        def __init__(self):
            self.by_mood = defaultdict(list)
            {}
    class Bag(list): pass
    def setup(app):
        @dataclass
        class Local:
            plain: Plain
        app.Local = Local
        app.add_resource(Bag())
        app.add_resource(Random(1))
    """
    game = plugin_app({"mine.py": text.format(1, "")})
    old = game.module("mine")
    plain = old.Plain()
    plain.by_mood[old.Mood.SAD] += [old.Pair(old.Mood.SAD), plain]
    game.world.spawn(game.app.Local(plain))
    game.world.resource(old.Bag).append(plain)
    first = game.world.resource(old.Random).random()
    game.save({"mine.py": text.format(2, "self.gained = 3")})
    new = game.module("mine")
    ((_, (local,)),) = game.world.query(game.app.Local)
    pair, itself = local.plain.by_mood[new.Mood.SAD]
    assert type(local.plain) is new.Plain and local.plain.gained == 3 and local.plain.by_mood["other"] == []
    assert type(pair) is new.Pair and pair.mood is new.Mood.SAD
    assert itself is local.plain is game.world.resource(new.Bag)[0]
    assert game.world.resource(new.Random).random() != first


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        (counter(more="def ("), "line 18: SyntaxError"),
        (counter(more="1 / 0"), "line 18: ZeroDivisionError"),
        (counter(more="app.add_system(print, after='nowhere')"), "line 18: The system 'mine:print' runs after"),
        (counter(more="pass\nrequires = ['absent']"), "requires 'absent'"),
        (counter("size: int; mass: float"), "Tag has gained the field 'mass'"),
        ({"mine.py": ""}, "has no setup"),
    ],
)
def test_a_version_that_cannot_be_used_leaves_the_old_one_running(plugin_app, caplog, broken, words):
    game = plugin_app(counter())
    game.tick()
    game.save(broken)
    assert game.tick() == [2] and [tag.size for tag in tags(game)] == [7]
    assert "keeps its old version" in game.shown and words in game.shown
    game.save(counter(step=10))
    assert (game.tick(), game.shown, len(tags(game))) == ([12], "", 1)


def test_mending_a_disabled_plugin_brings_it_back_with_its_data(plugin_app, caplog):
    game = plugin_app(counter(more="app.on(int, lambda number: 1 / number)"))
    game.tick()
    game.world.emit(0)
    assert game.tick() == []
    game.save(counter("size: int = 1; gained: int = 2"))
    assert (game.tick(), game.shown, tags(game)) == ([2], "", [game.module("mine").Tag(7, 2)])


@pytest.mark.parametrize("mistake", ["def (", "app.on(Started, lambda _: 1 / 0)"])
def test_a_plugin_that_never_got_started_is_started_once_when_mended(plugin_app, caplog, mistake):
    game = plugin_app(counter(more=mistake))
    game.tick()
    game.save(counter())
    game.save(counter(step=2))
    assert (game.tick(), len(tags(game)), len(game.world.query(Name))) == ([2], 1, 1)


def test_what_setup_spawns_and_what_started_registers_are_there_once(plugin_app):
    text = """
    @dataclass
    class Late:
        ball: int
    def start(world, app):
        app.add_resource(Late(world.spawn(Name("ball"))))
        app.add_system(lambda world, dt: app.notes.append(world.get(world.resource(Late).ball, Name).value + "{}"))
    def setup(app):
        app.world.spawn(Name("early"))
        app.on(Started, lambda world, _: start(world, app))
        app.add_plugin(lambda app: app.add_system(lambda world, dt: app.notes.append("inner")), "inner")
    """
    game = plugin_app({"mine.py": text.format(1)})
    game.save({"mine.py": text.format(2)})
    assert game.tick() == ["inner", "ball2"]
    assert sorted(name.value for _, (name,) in game.world.query(Name)) == ["ball", "early"]


def test_a_plugin_keeps_its_place_in_the_order(plugin_app):
    text = SAYS + "; app.on(int, lambda _: app.notes.append(__file__[-4]))"
    game = plugin_app({"a.py": text.format("a"), "b.py": text.format("b")})
    game.save({"a.py": text.format("A")})
    game.world.emit(1)
    assert game.notes.take() == ["a", "b"] and game.tick() == ["A", "b"]


def test_saving_by_renaming_with_the_same_size_and_time(plugin_app, tmp_path):
    game = plugin_app({"mine.py": SAYS.format("one")})
    before = (tmp_path / "mine.py").stat()
    (tmp_path / "mine.py").rename(tmp_path / "mine.py~")
    game.save({"new.tmp": SAYS.format("two")})
    assert (game.tick(), game.shown) == (["one"], "")
    os.utime(tmp_path / "new.tmp", ns=(before.st_atime_ns, before.st_mtime_ns))
    (tmp_path / "new.tmp").rename(tmp_path / "mine.py")
    poll_files(game.app)
    assert game.tick() == ["two"] and not list(tmp_path.rglob("*.pyc"))


def test_any_file_of_a_package_reloads_it(plugin_app, caplog):
    main = "def setup(app):\n  from mod.part import WORD\n  app.add_system(lambda world, dt: app.notes.append(WORD))"
    game = plugin_app({"mod/__init__.py": main, "mod/part.py": "WORD = 1"})
    game.save({"mod/part.py": "WORD = 2"})
    assert game.tick() == [2]
    game.save({"mod/part.py": "from .deep.more import WORD"})
    assert game.tick() == [2] and "part.py, line 1: ModuleNotFoundError" in game.shown
    game.save({"mod/deep/more.py": "WORD = 3"})
    assert (game.tick(), game.shown) == ([3], "")


def test_dependants_follow_even_when_both_must_change(plugin_app, caplog):
    user = """
    from mine import Tag
    def setup(app):
        app.add_system(lambda world, dt: app.notes.extend(("user", t.size) for _, (t,) in world.query(Tag)))
        {}
    """
    game = plugin_app(counter() | {"a_user.py": user.format("")})
    game.save(counter(step=5) | {"a_user.py": user.format("from mine import count")})
    assert game.tick() == [5, ("user", 7)]
    game.save({"mine.py": counter(step=1)["mine.py"].replace("count", "tally")})
    assert game.tick() == [10, ("user", 7)] and "because of 'a_user'" in game.shown
    game.save({"a_user.py": user.format("from mine import tally")})
    assert (game.tick(), game.shown) == ([11, ("user", 7)], "")


def test_a_removed_plugin_stays_away_through_a_reload_and_returns_when_no_longer_removed(plugin_app):
    remover = "\nrequires = ['a']\ndef setup(app): app.remove_plugin('a')  # {}"
    game = plugin_app({"a.py": SAYS.format("a") + "; app.notes.append('set up')", "b.py": remover.format(1)})
    assert game.save({"b.py": remover.format(2)}) == game.tick() == []
    game.save({"b.py": SAYS.format("b")})
    assert game.tick() == ["a", "b"]


def test_old_versions_are_freed(plugin_app):
    game = plugin_app(counter())
    classes, modules = [], len(sys.modules)
    for step in range(2, 7):
        game.tick()
        classes += [weakref.ref(type(tags(game)[0])), weakref.ref(game.module("mine").count)]
        game.save(counter(step=step))
    gc.collect()
    assert [kind() for kind in classes] == [None] * 10 and len(sys.modules) <= modules


SPIN = """
@dataclass
class Spin:
    rate: float = 1
    turned: float = 0
    {}
def setup(app): app.add_component(Spin)
"""
SCENE = 'requires = ["spin"]\n[world]\nterrain = "void"\n[[props]]\nname = "a"\nmodel = "m.glb"\ncomponents.Spin = {}\n'


@pytest.fixture
def scene(tmp_path):
    model = Builder()
    model.show()
    model.write(tmp_path / "m.glb")
    write(tmp_path, {"s.toml": SCENE.format("{ rate = 2 }")})
    return tmp_path / "s.toml"


def spin_of(world):
    return world.get(world.resource(Props).find("a"), module(world, "spin").Spin)


def test_scene_components_follow_both_files_in_either_order(new_game, scene, tmp_path, caplog):
    write(tmp_path, {"spin.py": SPIN.format("tilt: int = 1")})
    game = new_game(scene=scene, plugins=[tmp_path / "spin.py"])
    spin_of(game.world).turned = 30

    def save(files):
        write(tmp_path, files)
        game.tick(75)
        return vars(spin_of(game.world))

    save({"s.toml": SCENE.format("{ rate = 3, axis = 'x' }")})
    assert "no such field" in shown(game.world)
    expected = {"rate": 3, "turned": 30, "tilt": 5, "axis": "x"}
    assert save({"spin.py": SPIN.format("tilt: int = 5; axis: str = 'y'")}) == expected
    assert shown(game.world) == ""


def test_a_scene_opens_and_can_be_edited_while_its_plugin_is_disabled(scene, tmp_path, caplog):
    write(tmp_path, {"spin.py": SPIN.format("def (")})
    app = build_app(Launch(scene=scene, plugins=[tmp_path / "spin.py"]))

    def edit(old, new):
        live = app.resource(LiveScene)
        live.document.edit("an edit", live.document.scene.text.replace(old, new))
        live.apply()

    try:
        app.start()
        assert "spin.py, line 6: SyntaxError" in shown(app.world)
        write(tmp_path, {"spin.py": SPIN.format("").rstrip() + "; app.on(int, lambda number: 1 / number)"})
        poll_files(app)
        spin_of(app.world).turned = 30
        app.world.emit(0)
        poll_files(app)
        edit('name = "a"', 'name = "a"\nrotation = 90')
        write(tmp_path, {"spin.py": SPIN.format("")})
        poll_files(app)
        assert vars(spin_of(app.world)) == {"rate": 2, "turned": 30}
        edit("rate = 2", "rate = 4")
        assert vars(spin_of(app.world)) == {"rate": 4, "turned": 30} and shown(app.world) == ""
    finally:
        app.close()


def test_a_world_is_saved_through_a_reload_and_a_fault(new_game, tmp_path, caplog):
    def version(fields, step):
        files = counter(fields, step, more="app.on(int, lambda number: 1 / number)")
        text = files["mine.py"].replace("Score())", "Score(), saved=True)").replace("app.notes.append", "")
        write(tmp_path, {"mine.py": text.replace("_: world.spawn(Tag", "e: e.first_time and world.spawn(Tag")})

    def state(game):
        mine = module(game.world, "mine")
        return [vars(tag) for _, (tag,) in game.world.query(mine.Tag)], game.world.resource(mine.Score).points

    options = {"plugins": [tmp_path / "mine.py"], "world": tmp_path / "a.world", "terrain": "void"}
    version("size: int = 1", 1)
    game = new_game(**options)
    game.world.resource(PluginFaultHandler).always_tolerate = True
    game.tick(3)
    game.save()
    game.tick(2)
    game.world.resource(Time).paused = True
    version("size: int = 1; age: int = 4", 1)
    game.tick(40)
    assert state(game) == ([{"size": 7, "age": 4}], 5)
    game.world.query(module(game.world, "mine").Tag)[0][1][0].age = 9
    game.world.emit(0)
    game.tick()
    game.voxels.set((0, 5, 0), "stone")
    game.close()
    game = new_game(**options)
    assert state(game) == ([{"size": 7, "age": 9}], 5) and game.voxels.get((0, 5, 0)) == "stone"


def test_two_resources_whose_classes_have_one_name_each_keep_their_values(plugin_app):
    state = "\n@dataclass\nclass State:\n    count: int = 0"
    main = "\nfrom . import day, night\ndef setup(app): app.add_resource(day.State()); app.add_resource(night.State())"

    def states():
        return [game.world.resource(part.State) for part in (game.module("mine").day, game.module("mine").night)]

    game = plugin_app({"mine/__init__.py": main, "mine/day.py": state, "mine/night.py": state})
    day, night = states()
    day.count, night.count = 1, 2
    game.save({"mine/__init__.py": f"{main}  # edited"})
    assert [each.count for each in states()] == [1, 2] and type(states()[0]) is not type(day)
