"""What only Linux forgives. Each test imitates one habit of another system."""

import contextlib
import importlib
import os
import signal
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pyglet
import pytest
from support import linux_only, python, view

from ecsworld.core.file_watcher import FileWatcher
from ecsworld.core.input import Devices
from ecsworld.files import stamps, storing
from ecsworld.gpu import buffer, gl
from ecsworld.render.chunks import quad_ranges
from ecsworld.window import display
from ecsworld.window.context import open_window
from ecsworld.window.events import EventRelay
from ecsworld.window.loop import MainLoop

pytestmark = pytest.mark.draws

IN_AN_ASCII_LOCALE = r"""
import os, sys
from pathlib import Path
from ecsworld.gltf.files import find_file
from ecsworld.saves.catalogue import list_worlds, world_path

assert sys.getfilesystemencoding() == "ascii"
os.mkdir("worlds")
world_path("\xcele").touch()
assert os.listdir(b"worlds") == ["\xcele.world".encode()] and [world.name for world in list_worlds()] == ["\xcele"]
assert world_path("\xeele").exists() and find_file(Path(), "Worlds/i\u0302le.world").exists()
"""


@pytest.fixture
def window():
    window = open_window()
    yield window
    window.close()


@linux_only
def test_names_with_accents_are_the_same_files_in_an_ascii_locale(tmp_path):
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = python("-c", IN_AN_ASCII_LOCALE, cwd=tmp_path, ECSWORLD_HOME=".", **bare)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("refusals", [2, 99])
def test_saving_outwaits_a_virus_scanner_but_not_a_lasting_refusal(tmp_path, monkeypatch, refusals):
    (path := tmp_path / "scene.toml").write_bytes(b"old")
    left, replace = iter(range(refusals, 0, -1)), Path.replace

    def refuse_at_first(draft, target):
        if next(left, 0):
            raise PermissionError(13, "It is being used by another process")
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", refuse_at_first)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    if refusals == 2:
        storing.replace_file(path, b"new", b"old")
    else:
        with pytest.raises(PermissionError):
            storing.replace_file(path, b"new", b"old")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new" if refusals == 2 else b"old"]


def test_a_file_that_could_not_be_written_is_closed_before_it_is_removed(tmp_path, monkeypatch):
    handles, unlink = [], Path.unlink

    def fill_the_disk(handle):
        handles.append(handle)
        raise OSError(28, "No space left on device")

    def unlink_as_windows_does(path):
        with pytest.raises(OSError):
            os.fstat(*handles)
        unlink(path)

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    monkeypatch.setattr(Path, "unlink", unlink_as_windows_does)
    with pytest.raises(OSError, match="No space"):
        storing.create_file(tmp_path / "scene.toml", b"text")
    assert not list(tmp_path.iterdir())


def test_a_file_that_is_rewritten_with_its_old_size_and_time_is_noticed(tmp_path):
    (path := tmp_path / "a").write_text("one")
    before, status = stamps.stamp_of(path), path.stat()
    time.sleep(0.05)  # Longer than a tick of the clock that files are dated by.
    assert stamps.stamp_of(path) == before
    path.write_text("two")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert stamps.stamp_of(path) != before


def test_a_save_during_a_load_is_noticed_where_ctime_is_the_time_of_creation(monkeypatch):
    monkeypatch.setattr(stamps.win32, "change_time_ns", lambda path: 0)

    class WindowsFile:
        def stat(self):
            return SimpleNamespace(st_ctime_ns=1, st_mtime_ns=30, st_size=5, st_ino=7)

    monkeypatch.setattr(stamps, "sys", SimpleNamespace(platform="win32"))
    for read_at, expected in ((20, True), (40, False)):
        watcher = FileWatcher()
        watcher.watch("model", [WindowsFile()], read_at)
        assert [any(watcher.poll(1)) for _ in range(2)] == [False, expected]


def test_ctrl_c_stays_ours_though_pyglet_takes_it_on_macos(monkeypatch):
    before, import_module = signal.getsignal(signal.SIGINT), importlib.import_module
    taken = []

    def import_as_on_macos(name):
        if name == "pyglet.app":
            taken.append(signal.signal(signal.SIGINT, signal.SIG_DFL))
        return import_module(name)

    monkeypatch.setattr(display, "importlib", SimpleNamespace(import_module=import_as_on_macos))
    display.load_opengl.__wrapped__()
    assert taken == [signal.getsignal(signal.SIGINT)] == [before]


def test_an_error_gets_out_of_a_frame_that_the_system_calls_back(window, monkeypatch):
    exits = []

    def run_as_cocoa_does(interval):
        deadline = time.monotonic() + 5
        while not exits and time.monotonic() < deadline:
            with contextlib.suppress(Exception):
                pyglet.clock.tick()

    monkeypatch.setattr(sys.modules["pyglet.app"], "run", run_as_cocoa_does)
    monkeypatch.setattr(sys.modules["pyglet.app"], "exit", lambda: exits.append(True))
    with pytest.raises(ZeroDivisionError):
        MainLoop(window).show_progress(lambda: 1 / 0)
    assert exits


def test_pyglet_shows_no_stale_picture_while_windows_drags_the_window(window):
    flips = []
    window.flip = lambda: flips.append(True)
    pyglet.app.event_loop._redraw_windows(0.1)
    assert not flips


def test_the_option_key_is_alt_and_a_key_with_no_symbol_is_harmless(window):
    relay = EventRelay(window, devices := Devices())
    for symbol in (pyglet.window.key.LOPTION, pyglet.window.key.ROPTION, None):
        relay.on_key_press(symbol, 0)
    assert [name for name, _ in devices.events][:2] == ["alt", "alt"] and len(devices.events) == 3


def three_pillars(game):
    for x, block in enumerate(("bricks", "blue_glass", "oak_leaves")):
        game.voxels.fill((x * 2 - 2, 64, -4), (x * 2 - 2, 66, -4), block)
    return view(game, (0.5, 66, 3), (0.5, 64, -4))


def test_voxels_look_the_same_with_no_base_vertex(new_game, monkeypatch):
    def picture():
        return three_pillars(new_game(size=(96, 54), quality="medium"))

    usual = picture()
    monkeypatch.setattr(quad_ranges, "drops_base_vertex", lambda: True)
    monkeypatch.setattr(gl, "glMultiDrawElementsBaseVertex", None)
    assert (picture() == usual).all() and usual.std() > 10


def test_on_a_gpu_meshes_are_copied_into_place_and_never_written_to_the_buffer_in_use(new_game, monkeypatch):
    def picture():
        return three_pillars(new_game(size=(96, 54)))

    usual = picture()
    monkeypatch.setattr(buffer, "is_software", lambda: False)
    monkeypatch.setattr(gl, "glBufferSubData", None)
    assert (picture() == usual).all() and usual.std() > 10
