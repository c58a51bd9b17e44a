"""Loading plugins from files, and changing the sandbox through them."""

import random
import sys
from contextlib import closing

import pytest
from plugin_steps import PluginApp, write
from support import hold

from ecsworld import App, EcsworldError, Input
from ecsworld.cli.check import run_check
from ecsworld.cli.new import run_new
from ecsworld.files.names import on_disk
from ecsworld.launch import Launch, build_app
from ecsworld.plugins.loading import load_plugins

EMPTY = "def setup(app): pass\n"


def loaded(*paths, personal=False):
    with closing(App()) as app:
        load_plugins(app, paths, personal)
        return app.plugins


def test_a_folder_loads_its_files_and_packages_in_name_order_once(tmp_path):
    write(tmp_path, {"b.py": EMPTY, "a/__init__.py": "from .part import setup", "a/part.py": EMPTY})
    write(tmp_path, dict.fromkeys(["_helper.py", "test_b.py", "conftest.py", "notes.txt"], "not python"))
    assert loaded(tmp_path, tmp_path / "b.py") == ("a", "b")


def test_a_plugin_named_like_a_standard_module_hides_nothing(tmp_path):
    write(tmp_path, {"random.py": "import random\ndef setup(app): random.seed"})
    assert loaded(tmp_path / "random.py") == ("random",)
    assert sys.modules["random"] is random


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1", r"has no setup\(app\)"),
        ("#\ndef setup(app:", r"mine.py, line 2: SyntaxError"),
        ("import no_such_module", r"mine.py, line 1: ModuleNotFoundError.*no_such_module"),
        ("requires = [print]\n" + EMPTY, r"requires is a list of plugin names"),
        ("def setup(): pass", r"setup takes \(app\)"),
        ("async def go(world, dt): pass\ndef setup(app): app.add_system(go)", r"line 2: .* would never run"),
        ("def setup(app):\n    app.add_sistem()", r"mine.py, line 2: AttributeError.*add_sistem"),
        ("def setup(app):\n    app.add_system(print, 'UPDATE')", r"line 2: 'UPDATE' is not a stage"),
    ],
)
def test_a_broken_plugin_is_reported_with_its_file_and_line(tmp_path, text, message):
    write(tmp_path, {"mine.py": text})
    with pytest.raises(EcsworldError, match=message):
        loaded(tmp_path / "mine.py")


@pytest.mark.parametrize(
    ("name", "message"),
    [("spinn.py", "Did you mean 'spin.py'"), ("docs", "holds no plugins"), ("docs/a.txt", "is not a plugin")],
)
def test_a_path_that_is_no_plugin_is_explained(tmp_path, name, message):
    write(tmp_path, {"spin.py": EMPTY, "docs/a.txt": ""})
    with pytest.raises(EcsworldError, match=message):
        loaded(tmp_path / name)


def test_two_plugins_cannot_share_a_name(tmp_path):
    write(tmp_path, {"a/spin.py": EMPTY, "b/spin.py": EMPTY})
    with pytest.raises(EcsworldError, match=r"already a plugin called 'spin', from .*a.spin.py, so .*b.spin.py"):
        loaded(tmp_path / "a", tmp_path / "b")


def needing(*names):
    return f"requires = {list(names)}\n{EMPTY}"


def test_plugins_load_after_those_that_they_require_or_import(tmp_path):
    write(tmp_path, {"a.py": needing("C"), "b.py": "import d\n" + EMPTY, "c.py": needing("d"), "d.py": EMPTY})
    assert loaded(tmp_path) == ("d", "c", "a", "b")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.py": needing("spinn")}, r"'a' .* requires 'spinn', which is not loaded.* --plugin PATH"),
        ({"a.py": needing("b"), "b.py": needing("c"), "c.py": needing("b")}, "each other: b -> c -> b"),
        ({"a.py": "import b\n" + EMPTY, "b.py": "import a\n" + EMPTY}, "each other: a -> b -> a"),
        ({"a.py": "import _b\n" + EMPTY, "_b.py": ""}, "imports _b.py, which is not loaded"),
        ({"ecsworld.sky.py": EMPTY}, "only a built-in plugin's name"),
    ],
)
def test_what_cannot_be_put_in_order_is_named(tmp_path, files, message):
    write(tmp_path, files)
    with pytest.raises(EcsworldError, match=message):
        loaded(tmp_path)


def test_in_a_game_the_rest_load_all_the_same(tmp_path, caplog):
    files = {"a.py": needing("b"), "b.py": needing("a"), "c.py": needing("a"), "d.py": EMPTY, "D/__init__.py": EMPTY}
    with closing((game := PluginApp(tmp_path, files)).app):
        assert game.plugins == ["D"] and "already a plugin called 'd'" in caplog.text
        assert "a -> b -> a" in game.shown and "requires 'a', which is disabled" in game.shown
        game.save({"b.py": EMPTY})
        assert (game.plugins, game.shown) == (["D", "b", "a", "c"], "")


def test_an_import_gives_the_running_plugins_own_classes_and_leaves_no_module(tmp_path):
    user = "import shapes.box\nfrom shapes import Box\ndef setup(app): assert app.Box is Box is shapes.box.Box"
    shapes = "from .box import Box\ndef setup(app): app.Box = Box"
    write(tmp_path, {"a.py": user, "shapes/__init__.py": shapes, "shapes/box.py": "class Box: pass"})
    assert loaded(tmp_path) == ("shapes", "a")
    assert not [name for name in sys.modules if "shapes" in name and not name.startswith(("ecsworld.", "tests."))]


def test_what_a_plugin_pickled_in_an_earlier_run_can_be_read(tmp_path):
    main = """
    import pathlib, pickle
    from .part import Thing
    def setup(app):
        file = pathlib.Path(__file__).with_name("cache")
        file.exists() or file.write_bytes(pickle.dumps(Thing()))
        assert type(pickle.loads(file.read_bytes())) is Thing
    """
    write(tmp_path, {"hoarder/__init__.py": main, "hoarder/part.py": "class Thing: pass"})
    assert loaded(tmp_path) == loaded(tmp_path) == ("hoarder",)
    assert not [name for name in sys.modules if "hoarder" in name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1"])
def test_a_plugin_loads_in_any_encoding_that_python_takes(tmp_path, encoding):
    text = "# coding: latin-1\n" * (encoding == "latin-1") + "def setup(app):\n  assert len('é') == 1"
    (tmp_path / on_disk("Möd 1.PY")).write_text(text, encoding, newline="\r\n")
    assert loaded(tmp_path) == ("Möd 1",)


def test_a_plugin_saved_as_utf_16_is_told_to_use_utf_8(tmp_path):
    (tmp_path / "wide.py").write_text(EMPTY, "utf-16")
    with pytest.raises(EcsworldError, match=r"wide\.py.*UTF-16.*Save it as UTF-8"):
        loaded(tmp_path)


def test_the_users_folder_and_installed_packages_count_only_when_asked_for(tmp_path, monkeypatch):
    points = "[ecsworld.plugins]\nwhole = some_mod\nfunction = some_mod_two:setup"
    write(tmp_path / "home", {"plugins/mine.py": needing("whole")})
    write(tmp_path / "site", {"some_mod.py": EMPTY, "some_mod_two.py": needing("mine")})
    write(tmp_path / "site/some_mod-1.dist-info", {"METADATA": "Name: some-mod", "entry_points.txt": points})
    monkeypatch.setenv("ECSWORLD_HOME", str(tmp_path / "home"))
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert loaded() == ()
    assert loaded(personal=True) == ("whole", "mine", "function")
    assert loaded(tmp_path / "home/plugins/mine.py", personal=True) == ("whole", "mine", "function")


def test_a_new_project_is_sound_and_overwrites_nothing(tmp_path, capsys):
    run_new(folder := tmp_path / "my games" / "first")
    run_check(Launch(plugins=[folder / "hop.py"]), folder / "scene.toml")
    assert "OK, with 1 prop" in capsys.readouterr().out
    with pytest.raises(EcsworldError, match="--plugin PATH"):
        build_app(Launch(scene=folder / "scene.toml"))
    (tmp_path / "hop.py").write_text("mine")
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "models").touch()
    before = set(tmp_path.rglob("*"))
    for name, message in ((".", "already has hop.py"), ("hop.py", "is a file"), ("other", "Cannot write")):
        with pytest.raises(EcsworldError, match=message):
            run_new(tmp_path / name)
    assert set(tmp_path.rglob("*")) == before and (tmp_path / "hop.py").read_text() == "mine"


def test_an_error_in_a_system_reaches_the_test(new_game):
    game = new_game(plugins=[lambda app: app.add_system(lambda world, dt: 1 / 0)])
    with pytest.raises(ZeroDivisionError):
        game.tick()


def test_a_built_in_system_can_be_removed(new_game):
    game = new_game(plugins=[lambda app: app.remove_system("movement")])
    hold(game, "w", ticks=10)
    assert game.position.z == 0.5


def test_removing_a_plugin_takes_back_its_actions_and_its_rebinding():
    def mine(app):
        app.resource(Input).add_action("dance", "k")
        app.resource(Input).rebind("forward", "z")

    with closing(build_app(Launch(plugins=[mine]))) as app:
        assert app.resource(Input).keys("forward") == ("z", "pad_left_up")
        app.remove_plugin("mine")
        assert app.resource(Input).keys("forward") == ("w", "pad_left_up")
        with pytest.raises(EcsworldError, match="no action called 'dance'"):
            app.resource(Input).keys("dance")
