"""Loading plugins from files, and changing the sandbox through them."""

import random
import sys
from contextlib import closing

import pytest
from support import hold

from ecsworld import App, EcsworldError, Input
from ecsworld.launch import Launch, build_app
from ecsworld.plugins.loading import load_plugins

EMPTY = "def setup(app): pass\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def loaded(*paths):
    with closing(App()) as app:
        load_plugins(app, paths)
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
        ("\ndef setup(app:", r"mine.py, line 2: SyntaxError"),
        ("import no_such_module", r"mine.py, line 1: ModuleNotFoundError.*no_such_module"),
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
    with pytest.raises(EcsworldError, match="already a plugin called 'spin'"):
        loaded(tmp_path / "a", tmp_path / "b")


def test_an_error_in_a_system_reaches_the_test(new_game):
    game = new_game(plugins=[lambda app: app.add_system(lambda world, dt: 1 / 0)])
    with pytest.raises(ZeroDivisionError):
        game.tick()


@pytest.mark.parametrize("name", ["interface", "sky", "bodies", "player", "rendering"])
def test_the_game_runs_without_a_built_in_plugin(new_game, name):
    def remove(app):
        app.remove_plugin(f"ecsworld.{name}")

    hold(new_game(plugins=[remove]), "w", ticks=3)


def test_a_built_in_system_can_be_removed(new_game):
    game = new_game(plugins=[lambda app: app.remove_system("movement")])
    hold(game, "w", ticks=10)
    assert game.position.z == 0.5


def test_removing_a_plugin_takes_back_its_actions_and_its_rebinding():
    def mine(app):
        app.resource(Input).add_action("dance", "k")
        app.resource(Input).rebind("forward", "z")

    with closing(build_app(Launch(plugins=[mine]))) as app:
        assert app.resource(Input).keys("forward") == ("z",)
        app.remove_plugin("mine")
        assert app.resource(Input).keys("forward") == ("w",)
        with pytest.raises(EcsworldError, match="no action called 'dance'"):
            app.resource(Input).keys("dance")
