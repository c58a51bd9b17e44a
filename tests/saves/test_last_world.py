"""Which world a command opens: the last one, or one by any name that is listed."""

import os
import sys
from contextlib import closing

import pytest
from saved_worlds import opened

from ecsworld.cli import main, play, screenshot
from ecsworld.cli.session import PlaySession
from ecsworld.core.start_options import StartOptions
from ecsworld.menus.world_switch import Destination, WorldSwitch
from ecsworld.saves.catalogue import list_worlds, world_path
from ecsworld.scene.demo import BUNDLED
from ecsworld.window.context import open_window


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Runs a command as far as its Launch."""
    launches = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    for module, name in ((play, "run_play"), (screenshot, "run_screenshot")):
        monkeypatch.setattr(module, name, lambda launch, *_: launches.append(launch))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["ecsworld", *map(str, arguments)])
        with pytest.raises(SystemExit, match="0"):
            main()
        return launches.pop()

    return run


def make(path, **options):
    with opened(path, **options):
        return path


def visit(launch):
    with closing(PlaySession(launch, lockstep=True)) as session:
        return session.app.resource(StartOptions).world, session.app.resource(WorldSwitch).problem


def test_every_listed_name_opens_the_listed_world(command, tmp_path):
    names = [
        "Castle 1/2",
        r"a\b",
        "x.world",
        "old.db",
        "z.SQLITE3",
        "~",
        "~/a",
        "./b",
        "/",
        "C:\\",
        "-x",
        "--",
    ]
    paths = [
        *map(world_path, [*names, "--help", "tab\there/", "e\u0301/", "%2F"]),
        world_path("a").with_name(" a .world"),
    ]
    paths[0].parent.mkdir()
    for path in paths:
        path.touch()
    (tmp_path / "x.world").touch()
    listed = list_worlds()
    assert len(listed) == len(paths)
    for world in listed:
        for name in (world.name, world.name.upper(), world.name.replace("\t", "\\t")):
            assert command("--world", name).world == command("screenshot", "-o", "a.png", "--world", name).world
            assert command("--world", name).world == world.path
    assert command("--world", "./x.world").world.absolute() == tmp_path / "x.world"


def test_a_world_created_in_the_menu_is_the_one_that_opens_next(command):
    with (
        closing(open_window()),
        closing(PlaySession(command("--radius=1", "--horizon=0", "--size", "32x18"), True)) as session,
    ):
        assert session.app.resource(StartOptions).world == world_path("demo").resolve()
        session.app.resource(WorldSwitch).destination = Destination(world_path("Castle"), 1, "flat")
        session.switch_world()
    make(world_path("copied in later"))
    launch = command()
    assert (launch.world.resolve(), launch.scene) == (world_path("Castle").resolve(), None)
    assert command("--world", "demo").scene == BUNDLED


def test_with_no_note_of_the_last_world_the_newest_that_is_sound_opens(command):
    assert (command().world, command().scene) == (world_path("demo"), BUNDLED)
    os.utime(make(world_path("old")), (1, 1_000_000))
    os.utime(make(world_path("new")), (1, 2_000_000))
    world_path("junk").write_text("junk")
    assert command().world == world_path("new")
    visit(command("--world", "old"))
    assert command().world == world_path("old")
    world_path("old").unlink()
    assert command().world == world_path("new")


def test_a_projects_world_counts_unless_it_needs_a_plugin(command, tmp_path):
    (tmp_path / "mod.py").write_text("def setup(app): pass")
    for name, flags in (("farm", ()), ("game", ("--plugin", "mod.py"))):
        (scene := tmp_path / f"{name}.toml").write_text("[world]\n")
        make(tmp_path / f"{name}.world", scene=scene)
        visit(command(scene, *flags))
    assert command().scene == tmp_path.resolve() / "farm.toml"


def test_if_the_last_world_cannot_be_opened_the_demo_is_and_says_why(command, caplog):
    make(world_path("Castle"))
    visit(command())
    world_path("Castle").write_text("junk")
    world, problem = visit(command())
    assert world == world_path("demo").resolve() and "Castle.world is not an ecsworld world" in problem


def test_a_new_name_that_is_close_to_a_worlds_is_pointed_out(command, capsys):
    make(world_path("Castle 1/2"))
    for name, told in (("Castel 1/2", True), ("castle 1/2", False), ("Farm", False)):
        command("--world", name)
        assert ("Did you mean 'Castle 1/2'?" in capsys.readouterr().err) == told
