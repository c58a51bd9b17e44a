"""A plugin that fails is named and disabled, and the game goes on."""

import math
import sys
from contextlib import closing

import pytest
from plugin_steps import PluginApp, shown, write
from support import frame, tap

from ecsworld import Blocks, EcsworldError, Stage
from ecsworld.cli import main
from ecsworld.components import Transform
from ecsworld.ecs.ownership import Ownership
from ecsworld.hud.debug_report import DebugReport
from ecsworld.launch import Launch, build_app
from ecsworld.plugins.fault_handler import PluginFaultHandler

pytestmark = pytest.mark.draws

GOOD = "\ndef setup(app): app.add_system(lambda world, dt: app.notes.append('good'))"
PLACES = {
    "import": "boom()\ndef setup(app): pass",
    "setup": "def setup(app): boom()",
    "system": "def setup(app): app.add_system(boom)",
    "callable object": "class Thing:\n  __call__ = boom\ndef setup(app): app.add_system(Thing())",
    "condition": "def setup(app): app.add_system(lambda world, dt: 0, run_if=boom)",
    "handler": "def setup(app): app.on(Started, boom)",
    "hook": "def setup(app): app.on_add(Name, boom); app.add_system(lambda world, dt: world.spawn(Name('a')))",
    "guarded": "def setup(app): app.hook = app.resource(Ownership).guarded(boom)",
    "factory": "def setup(app): app.provide(dict, boom); app.add_system(lambda world, dt: world.resource(dict))",
}


@pytest.fixture
def plugin_app(tmp_path, caplog):
    benches = []
    yield lambda **files: benches.append(PluginApp(tmp_path, {f"{n}.py": t for n, t in files.items()})) or benches[-1]
    for each in benches:
        each.app.close()


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("crime", "words"), [("1 / 0", "ZeroDivisionError"), ("sys.exit(0)", "sys.exit(0)")])
def test_a_fault_is_named_logged_once_and_disables_only_its_plugin(plugin_app, caplog, place, crime, words):
    text = f"\nfrom ecsworld.ecs.ownership import Ownership\ndef boom(*_):\n  {crime}\n{PLACES[place]}"
    game = plugin_app(bad=text, good=GOOD)
    for _ in range(3):
        assert getattr(game.app, "hook", lambda: None)() is None
        assert game.tick() == ["good"]
    assert game.plugins == ["good"]
    assert "'bad' is disabled" in game.shown and "bad.py, line 4" in game.shown and words in game.shown
    assert caplog.text.count("Traceback") == 1 and "in boom" in caplog.text


def test_the_handler_is_blamed_and_not_the_plugin_whose_call_ran_it(plugin_app):
    game = plugin_app(
        caller="\ndef setup(app): app.add_system(lambda world, dt: [world.emit(1), app.notes.append('went on')])",
        listener="\ndef setup(app): app.on(int, lambda number: number / 0)",
    )
    assert game.tick() == game.tick() == ["went on"]
    assert game.plugins == ["caller"] and "listener.py, line 2" in game.shown


def test_a_bad_call_into_another_plugin_is_the_callers_fault(plugin_app):
    game = plugin_app(
        library="\ndef half(x): return x / 2\ndef setup(app): pass",
        user="\nfrom library import half\ndef setup(app):\n  app.add_system(lambda world, dt: half('one'))",
    )
    game.tick(), game.tick()
    assert game.plugins == ["library"] and "user.py, line 4: TypeError" in game.shown


def test_a_plugins_code_that_a_built_in_runs_unawares_is_still_the_plugins(plugin_app):
    game = plugin_app(odd="\nclass Odd:\n  def __str__(self): return 1 / 0\ndef setup(app): app.odd = Odd()")
    game.app.add_plugin(lambda app: app.add_system(lambda world, dt: str(app.odd)), "ecsworld.careless")
    game.tick(), game.tick()
    assert game.plugins == [] and "odd.py, line 3" in game.shown


@pytest.mark.parametrize(("owner", "plugins"), [("ecsworld.broken", {}), ("ecsworld.host", {"good": GOOD})])
def test_a_fault_of_the_engine_or_the_host_is_not_hidden(plugin_app, owner, plugins):
    game = plugin_app(**plugins)
    with game.app.resource(Ownership).as_owner(owner):
        game.app.add_system(lambda world, dt: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.tick()


def test_a_value_that_a_built_in_system_refuses_is_reported_once(new_game, caplog):
    game = new_game()
    game.world.spawn(transform := Transform((1, 2, 3)))
    game.tick()
    transform.position.x = math.nan
    with pytest.raises(EcsworldError):
        game.tick()
    game.world.resource(PluginFaultHandler).always_tolerate = True
    for _ in range(3):
        transform.position.x = math.nan
        game.tick()
    assert caplog.text.count("The system 'transforms' cannot use a value") == 1


def test_those_that_require_it_stop_with_it_and_return_with_it(plugin_app):
    base = "\ndef setup(app): app.add_system(lambda world, dt: {})"
    game = plugin_app(base=base.format("1 / 0"), good="\nrequires = ['base']" + GOOD)
    assert game.tick() == game.tick() == []
    assert game.plugins == [] and "'good' is disabled too, because it needs 'base'" in game.shown
    game.save({"base.py": base.format("1")})
    assert (game.tick(), game.plugins, game.shown) == (["good"], ["base", "good"], "")


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("after='nowhere'", "unknown system 'nowhere'"),
        ("before='fine', after='fine'", "cycle"),
        ("Stage.INPUT, after='fine'", "comes after INPUT"),
    ],
)
@pytest.mark.parametrize("when", ["add()", "app.add_system(lambda world, dt: add())"])
def test_a_plugin_that_breaks_the_schedule_is_disabled(plugin_app, order, words, when):
    game = plugin_app(
        early="\ndef setup(app): app.add_system(lambda world, dt: app.notes.append('fine'), name='fine')",
        late=f"\ndef setup(app):\n  add = lambda: app.add_system(print, {order})\n  {when}",
    )
    assert game.tick() == game.tick() == ["fine"]
    assert game.plugins == ["early"] and "late.py, line 3" in game.shown and words in game.shown


def test_what_a_plugin_registers_later_goes_with_it(plugin_app):
    game = plugin_app(
        mine="""
        def setup(app):
            app.on(Started, lambda _: app.add_system(lambda world, dt: app.notes.append("late")))
            app.on(int, lambda number: 1 / number)
        """
    )
    assert game.tick() == ["late"]
    game.world.emit(0)
    assert game.tick() == []


def test_a_plugin_that_fails_as_it_closes_does_not_stop_the_rest_from_closing(plugin_app):
    game = plugin_app(
        bad="\nclass File:\n  def close(self): 1 / 0\ndef setup(app): app.add_resource(File())",
        good="\ndef setup(app): app.on(Closing, lambda _: app.notes.append('closed'))",
        early="\ndef setup(app): app.on(Closing, lambda _: 1 / 0)",
    )
    game.app.close()
    assert game.notes == ["closed"]


def test_in_a_test_the_error_itself_arrives_with_the_plugins_name(new_game):
    def mine(app):
        app.add_system(lambda world, dt: 1 / 0)

    with pytest.raises(ZeroDivisionError) as caught:
        new_game(plugins=[mine]).tick()
    assert caught.value.__notes__ == ["This happened in the plugin 'mine'."]
    with pytest.raises(EcsworldError, match=r"sys\.exit"):
        new_game(plugins=[lambda app: app.add_system(lambda world, dt: sys.exit())]).tick()


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("systems", "\ndef setup(app): sys.exit(0)"),
        ("systems", "\ndef setup(app): app.add_system(print, after='nowhere')"),
        ("check s.toml", "\nimport no_such_module"),
        (
            "screenshot s.toml -o a.png --radius 1 --horizon 0 --size 32x18",
            "\ndef setup(app): app.on(Started, lambda _: sys.exit())",
        ),
    ],
)
def test_a_command_that_makes_a_result_fails(tmp_path, monkeypatch, capsys, command, text):
    write(tmp_path, {"bad.py": text, "s.toml": '[world]\nterrain = "void"'})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr(sys, "argv", ["ecsworld", *command.split(), "--plugin", "bad.py"])
    with pytest.raises(SystemExit) as exit:
        main()
    said = capsys.readouterr().err
    assert exit.value.code == 1 and "plugin 'bad' failed" in said and " bad.py, line 2" in said
    assert not (tmp_path / "a.png").exists()


def test_the_sandbox_goes_on_and_gets_back_what_the_plugin_had_replaced(new_game, caplog):
    def mine(app):
        app.resource(PluginFaultHandler).always_tolerate = True
        app.remove_plugin("ecsworld.interface")
        app.replace_system("movement", lambda world, dt: 1 / 0)

    game = new_game(plugins=[mine], size=(320, 180))
    game.press("w")
    game.tick(20)
    assert game.position.z < 0 and "test_faults.py, line" in shown(game.world)
    assert (frame(game) != game.screenshot()).any()


def test_a_setup_that_fails_gives_back_the_built_ins_before_the_next_plugin_comes(caplog):
    def mine(app):
        app.remove_plugin("ecsworld.voxels")
        raise KeyError

    with closing(build_app(Launch(plugins=[mine, lambda app: app.resource(Blocks).add("pad", "lime")]))) as app:
        assert "pad" in app.resource(Blocks) and "ecsworld.saving" in app.plugins and "mine" not in app.plugins


def test_f3_names_a_slow_system_even_with_no_voxels_or_player(new_game, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("ecsworld.core.ticker.perf_counter", lambda: now[0])

    def heavy(app):
        app.remove_plugin("ecsworld.voxels")
        app.add_system(lambda world, dt: now.__setitem__(0, now[0] + 0.02), Stage.UPDATE, name="think")

    game = new_game(plugins=[heavy])
    tap(game, "f3")
    assert game.world.resource(DebugReport).slow == (("heavy:think", "20.00"),)
