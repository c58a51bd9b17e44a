"""Naming, listing and choosing worlds, and the commands that do."""

import os
import re

import numpy as np
import pytest
from manual import snippet
from PIL import Image
from saved_worlds import files, opened
from support import middle, tap
from typer.testing import CliRunner

from ecsworld import EcsworldError, Voxels
from ecsworld.cli import play
from ecsworld.cli.commands import cli
from ecsworld.components import Light
from ecsworld.saves.catalogue import delete_world, list_worlds, world_path
from ecsworld.scene.demo import BUNDLED
from ecsworld.testing import Game


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False).output


def test_any_text_names_a_world_that_any_system_can_hold(home):
    names = ["Mein Schloß 🏰", "a/../b", 'what?: "<*>"', "CON", "nul.txt", "..", "100%", "%41", "x.world"]
    for name in names:
        path = world_path(f" {name} ")
        assert path.parent == home / "worlds" and not re.search(r'(?i)[<>:"\\|?*]|^(con|nul)\.|^\.', path.name)
        path.parent.mkdir(exist_ok=True)
        path.touch()
    assert sorted(world.name for world in list_worlds()) == sorted(names)
    assert world_path("mein SCHLOß 🏰").exists()
    for name in (" ", "x" * 300):
        with pytest.raises(EcsworldError, match="name"):
            world_path(name)


def test_worlds_lists_them_newest_first_and_changes_none():
    assert "no worlds" in run("worlds")
    with opened(world_path("old"), seed=77), opened(world_path("new")):
        pass
    os.utime(world_path("old"), (1, 1_000_000))
    world_path("junk").write_text("junk")
    with opened(world_path("new")):
        before = files(world_path("new").parent)
        lines = {line.split()[0]: line for line in run("worlds").splitlines() if line}
        assert files(world_path("new").parent) == before
    assert list(lines)[3] == "old" and lines["old"].split()[-2:] == ["flat", "77"]
    assert lines["new"].endswith("open now") and lines["junk"].endswith("cannot be opened")
    for world in list_worlds():
        delete_world(world.path)
    assert files(world_path("new").parent) == {}


def test_play_chooses_its_world_and_a_world_remembers_its_scene(tmp_path, monkeypatch, caplog):
    def chosen(*arguments):
        launches = []
        monkeypatch.setattr(play, "run_play", lambda launch, frames: launches.append(launch))
        run("play", *arguments)
        return launches[0].world.absolute(), launches[0].scene and launches[0].scene.absolute()

    monkeypatch.chdir(tmp_path)
    (scene := tmp_path / "farm.toml").write_text("")
    assert chosen() == (world_path("demo"), BUNDLED)
    assert chosen("farm.toml") == (tmp_path / "farm.world", scene)
    assert chosen("--world", "a.world") == (tmp_path / "a.world", BUNDLED)
    assert chosen("farm.toml", "--world", "./w") == (tmp_path / "w", scene)
    with opened(world_path("bare")), opened(world_path("farm"), scene=scene):
        pass
    assert chosen("--world", "Bare") == (world_path("bare"), None)
    assert chosen("--world", "farm") == (world_path("farm"), scene)
    scene.unlink()
    assert chosen("--world", "farm") == (world_path("farm"), None) and "farm.toml" in caplog.text


def test_screenshot_shows_a_world_and_changes_nothing(tmp_path):
    with opened(world_path("wall")) as app:
        app.resource(Voxels).fill((-9, 64, -3), (9, 75, -3), "bricks")
    before = files(world_path("wall").parent)
    flags = "-o", tmp_path / "a.png", "--radius", 1, "--horizon", 0, "--size", "48x27", "--quality", "low"
    run("screenshot", "--world", "wall", *flags)
    with Image.open(tmp_path / "a.png") as picture:
        red, green, blue = middle(np.asarray(picture))
    assert red > 1.2 * max(green, blue)
    with pytest.raises(EcsworldError, match=r"no world at.*Did you mean 'wall'"):
        run("screenshot", "--world", "wal", *flags)
    assert files(world_path("wall").parent) == before


def test_the_manuals_plugin(path, tmp_path):
    (plugin := tmp_path / "beacon.py").write_text(snippet("saves.md", "Beacon"), encoding="utf-8")
    for broken in (1, 2):
        with Game(plugins=[plugin], world=path, terrain="flat", radius=1, size=(32, 18), draw=False) as game:
            game.settle()
            game.teleport((3.5 * broken, 64, 0.5), look_at=(3.5 * broken, 63.5, -1.5))
            tap(game, "mouse_left")
            assert [light.range for _, (light,) in game.world.query(Light)] == [4 + broken]
