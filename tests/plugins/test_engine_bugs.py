"""An error in a built-in system is the engine's, unless a bad value is found that explains it."""

import errno
import math
import sys

import pytest
from desktop import Desktop
from support import linux_only

from ecsworld import EcsworldError, Stage
from ecsworld.cli import main
from ecsworld.components import Body, Hotbar, Name, Prop, Transform, Wander
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.tracebacks import has_engine_bug
from ecsworld.plugins.fault_handler import PluginFaultHandler

pytestmark = pytest.mark.draws

BUGS = {
    "TypeError": lambda world, dt: len(dt),
    "AttributeError": lambda world, dt: world.nothing,
    "KeyError": lambda world, dt: {}["key"],
    "ValueError": lambda world, dt: int("x"),
    "ZeroDivisionError": lambda world, dt: 1 / 0,
    "NotFoundError": lambda world, dt: world.get(world.spawn(), Name),
}
SPOILERS = {
    "Slot 0 .* holds": lambda game: game.world.get(game.player, Hotbar).slots.__setitem__(0, ["stone"]),
    "Transform .* NaN": lambda game: setattr(game.world.query(Transform, Wander)[0][1][0].position, "x", math.nan),
    "velocity": lambda game: setattr(game.world.get(game.player, Body).velocity, "y", math.inf),
}
BREAKS_THE_ENGINE = """
from ecsworld import Voxels
from ecsworld.systems.hud import hud

def edit(world, dt):
    world.resource(Voxels).set((1, 200, 1), "bricks")
    hud._help_lines = None

def setup(app):
    app.add_system(edit)
"""


@pytest.fixture
def played(new_game):
    """With a plugin, and going on after a fault as a game in a window does."""

    def make(*built_in_systems):
        def setup(app):
            with app.resource(Ownership).as_owner("ecsworld.broken"):
                for system in built_in_systems:
                    app.add_system(system, Stage.UPDATE, name="broken")

        game = new_game(plugins=[setup])
        game.world.resource(PluginFaultHandler).always_tolerate = True
        return game

    return make


@pytest.mark.parametrize("kind", BUGS)
def test_an_engine_bug_ends_the_game_and_blames_no_plugin(played, kind):
    with pytest.raises(Exception, match="a bug in ecsworld's own system 'broken'") as caught:
        played(BUGS[kind]).tick()
    assert caught.typename == kind and has_engine_bug(caught.value)
    assert "plugin" not in str(caught.value.__notes__)


@pytest.mark.parametrize("error", [MemoryError(), OSError(errno.ENOMEM, "Cannot allocate memory")])
def test_running_out_of_memory_is_said_plainly(played, monkeypatch, capsys, error):
    def allocate(world, dt):
        raise error

    monkeypatch.setattr("ecsworld.cli.commands.cli", lambda *_, **__: played(allocate).tick())
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr(sys, "argv", ["ecsworld"])
    with pytest.raises(SystemExit, match="1"):
        main()
    said = capsys.readouterr().err
    assert "ran out of memory" in said and "bug" not in said and "Traceback" not in said


def test_a_bad_value_excuses_an_engine_bug_only_once(played, caplog):
    game = played(BUGS["TypeError"])
    game.world.get(game.player, Hotbar).slots[3] = None
    with pytest.raises(TypeError):
        game.tick(2)
    assert "Slot 3" in caplog.text


@pytest.mark.parametrize("words", SPOILERS)
def test_a_value_spoilt_in_place_is_named_and_reset_and_the_game_goes_on(played, caplog, words):
    game = played()
    game.world.spawn(Prop("ecsworld:sheep"), Transform((0, 64, -4)), Wander())
    game.settle()
    game.tick(2)
    SPOILERS[words](game)
    game.tick(3)
    assert caplog.text.count("cannot use a value") == 1
    game.world.resource(PluginFaultHandler).always_tolerate = False
    game.tick(3)
    SPOILERS[words](game)
    with pytest.raises(EcsworldError, match=words) as caught:
        game.tick(3)
    assert not has_engine_bug(caught.value)


def test_a_transform_spoilt_before_it_is_spawned_is_reset_too(played, caplog):
    game, transform = played(), Transform()
    transform.scale.x = math.nan
    game.world.spawn(transform)
    game.tick(3)
    assert tuple(transform.scale) == (1, 1, 1) and caplog.text.count("cannot use a value") == 1


@linux_only
@pytest.mark.slow
def test_in_a_window_the_world_is_saved_and_the_traceback_shown(tmp_path, new_game):
    (tmp_path / "bare.toml").write_text('world.terrain = "flat"')
    (tmp_path / "breaks.py").write_text(BREAKS_THE_ENGINE)
    with Desktop(tmp_path) as desktop:
        desktop.launch("bare.toml", "--size", "320x180", "--plugin", "breaks.py", "--world", "./a.world")
        assert desktop.exit_status() == 1
        said = desktop.output()
    assert "Traceback" in said and "TypeError" in said and "own system 'hud'" in said and "plugin" not in said
    assert new_game(world=tmp_path / "a.world").voxels.get((1, 200, 1)) == "bricks"
