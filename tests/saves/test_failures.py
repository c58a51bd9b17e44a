"""A world is never lost: not to a bad disk, a bad file, a second game or a kill."""

import errno
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from dataclasses import dataclass
from unittest.mock import Mock

import numpy as np
import pytest
from saved_worlds import files, on_screen, only, opened, registering, sql
from support import ROOT, python

from ecsworld import EcsworldError, Stage, Voxels
from ecsworld.components import Player, Transform
from ecsworld.saves import catalogue
from ecsworld.saves.saver import INTERVAL, Saver
from ecsworld.saves.storage import connections, locking, world_file
from ecsworld.saves.storage.errors import SaveError


@dataclass
class Count:
    value: int = 0


@pytest.fixture
def saved(path):
    with opened(path, registering(Count)) as app:
        for x in (1, 17):
            app.resource(Voxels).set((x, 70, 1), "stone")
            app.world.spawn(Count(x))
    return path


def wait(app):
    app.run_stages(Stage.STREAMING, Stage.STREAMING, INTERVAL)


def blocks(path, *cells, **options):
    with opened(path, **options) as app:
        return [app.resource(Voxels).get(cell) for cell in cells]


def break_disk(patch, fault):
    """SQLite gives the very errors of a full disk and a read-only file, which root could not otherwise get."""
    connect = connections.connect

    def faulty(path, mode="rwc"):
        database = connect(path, "ro" if fault == "read-only" else mode)
        if fault == "full" and mode != "ro" and "rescued" not in path.name:
            database.execute("PRAGMA max_page_count = 1")
        return database

    patch.setattr(connections, "connect", faulty)


def scribble(app):
    """It compresses badly, so that the file must grow."""
    region = app.resource(Voxels).read((32, 0, 0), (47, 255, 15))
    region[np.random.default_rng(1).random(region.size) < 0.5] = "glass"
    app.resource(Voxels).write(region.corner, region)
    app.resource(Voxels).set((2, 70, 1), "bricks")


@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_a_disk_that_refuses_gets_a_lasting_warning_and_retries(saved, fault, caplog):
    before = saved.read_bytes()
    with opened(saved) as app:
        with pytest.MonkeyPatch.context() as patch:
            break_disk(patch, fault)
            scribble(app)
            for _ in range(3):
                wait(app)
                assert "not being saved" in on_screen(app) and fault in on_screen(app)
            with pytest.raises(EcsworldError, match=fault):
                app.resource(Saver).save()
            assert saved.read_bytes() == before and len(caplog.records) == 1
            assert [app.resource(Voxels).get((x, 70, 1)) for x in (2, 17)] == ["bricks", "stone"]
        wait(app)
        assert on_screen(app) == ""
        assert blocks(shutil.copy(saved, saved.with_name("b.world")), (1, 70, 1), (2, 70, 1)) == ["stone", "bricks"]


def test_a_new_world_in_a_folder_that_cannot_be_made_is_saved_once_it_can(tmp_path, caplog):
    (folder := tmp_path / "worlds").write_text("in the way")
    with opened(folder / "a.world") as app:
        app.resource(Voxels).set((1, 70, 1), "stone")
        wait(app)
        assert "not being saved" in on_screen(app)
        folder.unlink()
    assert blocks(folder / "a.world", (1, 70, 1)) == ["stone"]


def test_when_the_last_save_fails_the_world_is_rescued_whole(saved):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(EcsworldError, match=r"disk is full.*rescued"):
        break_disk(patch, "full")
        with opened(saved) as app:
            scribble(app)
    (rescued,) = catalogue.list_worlds()
    assert blocks(rescued.path, (2, 70, 1), (17, 70, 1)) == ["bricks", "stone"]
    assert blocks(saved, (2, 70, 1), (17, 70, 1)) == ["air", "stone"]


@pytest.mark.parametrize("counted", [0, 1])
def test_a_world_that_was_only_walked_in_is_not_rescued_but_a_plugins_data_is(saved, counted):
    words = "rescued" if counted else "disk is full.*Nothing was built"
    with pytest.MonkeyPatch.context() as patch, pytest.raises(EcsworldError, match=words):
        patch.setattr(world_file.WorldFile, "write", Mock(side_effect=SaveError("the disk is full")))
        with opened(saved, registering(Count), also=["block_ticks", "sky"]) as app:
            app.run_stages(Stage.FIXED_UPDATE, Stage.UPDATE, 0.1)
            app.world.get(only(app, Player)[0], Transform).position.x += 3
            app.world.query(Count)[0][1][0].value += counted
    assert len(catalogue.list_worlds()) == counted


@pytest.mark.skipif(os.name == "nt", reason="Windows deletes no open file")
def test_a_world_deleted_while_it_is_played_is_written_again_whole(saved):
    with opened(saved) as app:
        wait(app)
        shutil.rmtree(saved.parent)
        app.resource(Voxels).set((2, 70, 1), "bricks")
    assert blocks(saved, (2, 70, 1), (17, 70, 1)) == ["bricks", "stone"]


def another_programs(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL")
    sql(path, "CREATE TABLE meta (key, value)")


SPOILERS = {
    "text": (lambda path: path.write_text("[world]\nseed = 7\n" * 20), "not an ecsworld world"),
    "empty": (lambda path: path.write_bytes(b""), "empty"),
    "foreign": (another_programs, "not an ecsworld world"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 99"), "newer ecsworld, in format 99"),
    "cut": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    "stub": (lambda path: path.write_bytes(path.read_bytes()[:40]), "damaged"),
    "pages": (
        lambda path: path.write_bytes((data := path.read_bytes())[:8192] + b"\xaa" * (len(data) - 8192)),
        "damaged",
    ),
    "seed": (lambda path: sql(path, "UPDATE meta SET value = '[' WHERE key = 'seed'"), "damaged .its seed"),
    "table": (lambda path: sql(path, "DROP TABLE chunks"), "damaged"),
    "version": (lambda path: sql(path, "UPDATE meta SET value = '9' WHERE key = 'terrain_version'"), "Upgrade"),
    "folder": (lambda path: (path.unlink(), path.mkdir()), "is a folder"),
}


def test_a_file_that_cannot_be_trusted_is_refused_and_untouched(saved, tmp_path):
    for name, (spoil, words) in SPOILERS.items():
        (folder := tmp_path / name).mkdir()
        spoil(path := shutil.copy(saved, folder / "a.world"))
        before = files(folder)
        with pytest.raises(EcsworldError, match=words) as refusal, opened(path):
            pass
        assert str(path) in str(refusal.value) and files(folder) == before, name


def test_one_damaged_chunk_or_component_costs_nothing_else_and_is_set_aside(saved, caplog):
    ((data,),) = sql(saved, "SELECT data FROM chunks WHERE x = 0")
    sql(saved, "UPDATE chunks SET data = ? WHERE x = 0", spoilt := data[:-9] + b"\1" + data[-8:])
    sql(saved, "UPDATE components SET data = '{\"val' WHERE entity = '1' AND name = 'mod:Count'")
    with opened(saved, registering(Count)) as app:
        voxels = app.resource(Voxels)
        assert [voxels.get(cell) for cell in ((1, 70, 1), (1, 63, 1), (17, 70, 1))] == ["air", "grass", "stone"]
        assert "x = 0, z = 0 is damaged" in on_screen(app) and "1 of the saved components" in on_screen(app)
        assert only(app, Count)[1] == Count(17)
        voxels.set((2, 70, 1), "bricks")
    assert sql(saved, "SELECT * FROM damaged") == [("chunk 0,0", spoilt)]
    assert blocks(saved, (2, 70, 1)) == ["bricks"]


def test_a_chunk_that_unpacks_to_nonsense_never_reaches_a_kernel(saved):
    ((data,),) = sql(saved, "SELECT data FROM chunks WHERE x = 0")
    plain = zlib.decompress(data)
    wrong = plain[:-2] + b"\xff\xfe", plain[:-2], plain.replace(b"[0, 0]", b"[0, 1]"), plain.replace(b'"stone"', b"7")
    for spoilt in (*map(zlib.compress, (*wrong, b"[]\n")), data[:-4], "text", 7):
        sql(saved, "UPDATE chunks SET data = ? WHERE x = 0", spoilt)
        with closing(world_file.WorldFile(saved)) as world:
            assert world.read_chunk((0, 0)) is None and world.read_chunk((1, 0)) is not None


def test_an_open_world_is_refused_to_any_other_game_even_after_a_backup(saved):
    with opened(saved):
        before = files(saved.parent)
        for read_only in (False, True):
            with pytest.raises(EcsworldError, match="open in another"), opened(saved, read_only=read_only):
                pass
        with pytest.raises(EcsworldError, match="open in another"):
            catalogue.delete_world(saved)
        other = python(
            "-c",
            "import sys, pathlib, ecsworld.saves.storage.world_file as f; f.WorldFile(pathlib.Path(sys.argv[1]))",
            saved,
        )
        assert "open in another" in other.stderr and files(saved.parent) == before
    assert blocks(saved, (1, 70, 1)) == ["stone"]


def test_where_locks_do_not_work_two_games_still_never_mix(saved, monkeypatch, caplog):
    def refuse(handle, blocking):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(locking, "lock_descriptor", refuse)
    with opened(saved) as first:
        with opened(saved) as second:
            second.resource(Voxels).set((2, 70, 1), "glass")
        first.resource(Voxels).set((2, 70, 1), "bricks")
    (other,) = saved.parent.glob("*conflict*")
    assert [blocks(path, (2, 70, 1)) for path in (saved, other)] == [["bricks"], ["glass"]]


def test_an_interrupted_save_is_read_without_changing_a_byte(saved, tmp_path):
    (folder := tmp_path / "crashed").mkdir()
    with closing(sqlite3.connect(saved, isolation_level=None)) as database:
        database.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE chunks SET data = randomblob(200000);")
        for name in files(tmp_path):
            shutil.copy(tmp_path / name, folder)
    before = files(folder)
    assert len(before) == 2 and before[saved.name] != saved.read_bytes()
    with opened(folder / saved.name, read_only=True) as app:
        app.resource(Voxels).set((2, 70, 1), "bricks")
        assert app.resource(Voxels).get((1, 70, 1)) == "stone"
        wait(app)
    assert files(folder) == before
    with opened(folder / saved.name) as app:
        app.resource(Voxels).set((2, 70, 1), "bricks")
    assert blocks(folder / saved.name, (1, 70, 1), (2, 70, 1)) == ["stone", "bricks"]


@pytest.mark.slow
def test_a_game_that_is_told_to_stop_saves(saved, tmp_path):
    (tmp_path / "stop.py").write_text(
        "import signal\nfrom ecsworld import Time, Voxels\n"
        "def stop(world, dt):\n"
        "    if world.resource(Time).frame == 2:\n"
        "        signal.raise_signal(signal.SIGTERM)\n"
        "        world.resource(Voxels).set((2, 70, 1), 'bricks')\n"
        "def setup(app):\n    app.add_system(stop)\n"
    )
    flags = "--plugin", "stop.py", "--radius", 1, "--horizon=0", "--size", "32x18", "--quality", "low", "--frames", 200
    result = python("-m", "ecsworld", "--world", saved, *flags, cwd=tmp_path)
    assert "Traceback" not in result.stderr and not list(tmp_path.glob("*.png"))
    assert blocks(saved, (1, 70, 1), (2, 70, 1)) == ["stone", "bricks"]


@pytest.mark.slow
def test_kills_at_random_moments_lose_nothing():
    result = python(ROOT / "scripts" / "kill_saves.py", 4)
    assert result.returncode == 0 and "nothing was lost" in result.stdout, result.stderr
