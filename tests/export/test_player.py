"""The exported program, run by Python from a folder that is laid out as an export's."""

from types import SimpleNamespace

import pytest
from command_line import SMALL, read
from support import linux_only, python

from ecsworld.export import precompiled, reporting
from ecsworld.export.manifest import Manifest

PROGRAM = """
import sys
from ecsworld.export import player
sys._MEIPASS = sys.argv.pop(1)
player.use_kernels = lambda carried, cache: None
player.main()
"""
PLUGIN = """
from dataclasses import dataclass
from pathlib import Path
from ecsworld import Started
from ecsworld.paths import config_folder

@dataclass
class Starts:
    count: int = 0

def start(world, event):
    world.resource(Starts).count += 1
    print(Path("greeting.txt").read_text(), world.resource(Starts).count, config_folder().name)

def setup(app):
    app.add_resource(Starts(), saved=True)
    app.on(Started, start)
"""


@pytest.fixture
def internal(tmp_path):
    (main := tmp_path / "_internal" / "game" / "main").mkdir(parents=True)
    for name, text in {"scene.toml": '[world]\nterrain = "flat"', "game.py": PLUGIN, "greeting.txt": "Hello"}.items():
        (main / name).write_text(text)
    Manifest("My Game", "main/scene.toml", "main", ["main/game.py"]).write(tmp_path / "_internal")
    return tmp_path / "_internal"


def play(internal, *arguments):
    home = {f"XDG_{kind}_HOME": str(internal.parent / kind) for kind in ("DATA", "CONFIG")}
    return python("-c", PROGRAM, internal, *SMALL, "--radius=1", "--horizon=0", *arguments, cwd=internal.parent, **home)


@linux_only
@pytest.mark.slow
def test_it_saves_in_the_players_folder_under_its_own_name(internal, tmp_path):
    before = set(internal.rglob("*"))
    assert "Hello 1 My Game" in play(internal, "--picture", "view.png").stdout
    assert read(tmp_path / "view.png").shape[:2] == (72, 96)
    assert set(internal.rglob("*")) == before
    result = play(internal.rename(tmp_path / "moved"), "--frames", 2)
    assert "Hello 2 My Game" in result.stdout and "no display" in result.stderr
    assert [path.name for path in (tmp_path / "DATA").iterdir()] == ["My Game"]
    assert (tmp_path / "DATA" / "My Game" / "worlds" / "My Game.world").is_file()


@linux_only
@pytest.mark.slow
def test_a_failure_is_told_and_logged(internal, tmp_path):
    (internal / "game" / "main" / "greeting.txt").unlink()
    result, log = play(internal, "--frames", 1), tmp_path / "DATA" / "My Game" / "log.txt"
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "My Game has stopped. The plugin 'game' failed" in result.stderr and str(log) in result.stderr
    assert "Traceback" in log.read_text() and "greeting.txt" in log.read_text()


@linux_only
def test_the_dialog_is_given_the_message_as_text(tmp_path, monkeypatch):
    (tmp_path / "xmessage").write_text(f'#!/bin/sh\nprintf %s "$2" > "{tmp_path}/shown"\n')
    (tmp_path / "xmessage").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    reporting.show_dialog("-Game", "No $DISPLAY")
    assert (tmp_path / "shown").read_text() == " -Game\n\nNo $DISPLAY"


@pytest.mark.parametrize(
    ("lacks", "carried", "wanted"),
    [("", "v2 v3", "x86-64-v3"), ("avx2", "v2 v3", "x86-64-v2"), ("", "v2", "x86-64-v2"), ("popcnt", "v2 v3", None)],
)
def test_the_best_kernels_that_the_processor_runs_are_copied(tmp_path, monkeypatch, lacks, carried, wanted):
    for name in (f"x86-64-{level}" for level in carried.split()):
        (tmp_path / name / "voxel").mkdir(parents=True)
        (tmp_path / name / "voxel" / "mesh.nbi").write_text(name)
        precompiled.pack_kernels(tmp_path / name, tmp_path / "carried", name, "kernels-1")
    features = {name: name != lacks for name in precompiled._V3}
    monkeypatch.setattr("llvmlite.binding.get_host_cpu_features", lambda: features)
    monkeypatch.setattr("llvmlite.binding.get_process_triple", lambda: "x86_64-pc-windows-msvc")
    monkeypatch.setattr(precompiled, "os", SimpleNamespace(environ={}, getpid=lambda: 1))
    monkeypatch.setattr("ecsworld.jit.cache_folder", lambda: tmp_path)
    precompiled.use_kernels(tmp_path / "carried", tmp_path / "cache")
    assert precompiled.os.environ.get("NUMBA_CPU_NAME") == wanted
    assert precompiled.os.environ["ECSWORLD_CACHE_DIR"].endswith(f"{wanted or 'native'}.kernels-1")
    assert [path.read_text() for path in tmp_path.glob("voxel/*")] == [wanted] * bool(wanted)
