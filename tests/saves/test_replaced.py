"""Whatever another program does to the file of an open world, no edit is lost, and no other version either."""

import os
import shutil
from dataclasses import dataclass

import pytest
from saved_worlds import files, on_screen, only, opened, registering, sql

from ecsworld import EcsworldError, Voxels
from ecsworld.saves import catalogue
from ecsworld.saves.saver import Saver
from ecsworld.saves.storage import locking, working_copy, world_file
from ecsworld.voxel.storage import edits

FAR, NEAR, LATE, THEIRS = (900, 70, 900), (1, 70, 1), (901, 70, 900), (5, 70, 5)
ALL = ["stone", "bricks", "glass"]


@dataclass
class Gold:
    coins: int = 0


@pytest.fixture(autouse=True)
def saved_chunks_leave_memory(monkeypatch):
    monkeypatch.setattr(edits, "CACHED_CHUNKS", 0)


@pytest.fixture
def saved(tmp_path):
    with opened(path := tmp_path / "project" / "a.world", registering(Gold)) as app:
        app.resource(Voxels).set(FAR, "stone")
        app.world.spawn(Gold(7))
    return path


def put(app, cell, block):
    app.resource(Voxels).set(cell, block)
    app.resource(Saver).save()


def blocks(path, *cells):
    with opened(path, read_only=True) as app:
        return [app.resource(Voxels).get(cell) for cell in cells or (FAR, NEAR, LATE)]


def others(path):
    return [data for name, data in files(path.parent).items() if name not in (path.name, f"{path.name}-lock")]


def by_rename(path, data):
    (draft := path.with_name("incoming")).write_bytes(data)
    draft.replace(path)


def in_place(path, data):
    """With its old time, as sync clients leave it."""
    status = path.stat()
    path.write_bytes(data)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def with_its_folder(path, data):
    shutil.copytree(path.parent.rename(old := path.parent.with_name("old")), path.parent)
    shutil.rmtree(old)
    path.write_bytes(data)


def played_on(path, spare):
    with opened(shutil.copy(path, spare)) as app:
        app.resource(Voxels).set(THEIRS, "sand")
    return spare.read_bytes()


def altered(statement):
    return lambda path, spare: (sql(shutil.copy(path, spare), statement), spare.read_bytes())[1]


def unrelated(path, spare):
    with opened(spare, seed=5):
        pass
    return spare.read_bytes()


POSIX = pytest.mark.skipif(os.name == "nt", reason="Windows neither moves nor deletes the open lock")
WAYS = [by_rename, in_place, pytest.param(with_its_folder, marks=POSIX)]
VERSIONS = {
    "newer": played_on,
    "unrelated": unrelated,
    "same mark": altered("DELETE FROM chunks"),
    "newer format": altered("PRAGMA user_version = 99"),
    "cut short": lambda path, spare: path.read_bytes()[:9000],
    "empty": lambda path, spare: b"",
    "text": lambda path, spare: b"<html>Please sign in</html>" * 9,
}


@pytest.mark.parametrize("replace", WAYS)
def test_the_same_world_put_in_its_place_changes_nothing(saved, replace):
    with opened(saved) as app:
        put(app, NEAR, "bricks")
        replace(saved, saved.read_bytes())
        put(app, LATE, "glass")
        assert [app.resource(Voxels).get(cell) for cell in (FAR, NEAR, LATE)] == ALL and not on_screen(app)
    assert blocks(saved) == ALL and not others(saved)


@pytest.mark.parametrize("replace", [by_rename, in_place])
@pytest.mark.parametrize("version", VERSIONS)
def test_another_version_is_kept_beside_it_and_the_player_is_told(saved, tmp_path, replace, version, caplog):
    with opened(saved, registering(Gold)) as app:
        put(app, NEAR, "bricks")
        replace(saved, theirs := VERSIONS[version](saved, tmp_path / "b.world"))
        put(app, LATE, "glass")
        (kept,) = saved.parent.glob("a conflict *.world")
        assert kept.name in on_screen(app) and kept.name in caplog.text
    assert blocks(saved) == ALL and others(saved) == [theirs]
    with opened(saved, registering(Gold)) as app:
        assert only(app, Gold)[1] == Gold(7)


@pytest.mark.parametrize("replace", WAYS)
def test_an_older_version_that_arrives_after_the_last_edit_is_noticed(saved, replace, caplog):
    with opened(saved) as app:
        put(app, NEAR, "bricks")
        older = saved.read_bytes()
        put(app, LATE, "glass")
        replace(saved, older)
    assert blocks(saved) == ALL and others(saved) == [older] and "conflict" in caplog.text


@pytest.mark.parametrize("replace", [by_rename, in_place])
@pytest.mark.parametrize("moment", ["_update", "put", "_verify_writer"])
@pytest.mark.parametrize("same", [True, False])
def test_a_file_that_arrives_in_the_middle_of_a_save(saved, tmp_path, monkeypatch, replace, moment, same, caplog):
    if os.name == "nt" and (moment, replace) == ("put", by_rename):
        pytest.skip("Windows replaces no open file")
    owner = world_file.SnapshotRows if moment == "put" else world_file.WorldFile
    step = getattr(owner, moment)

    def interrupted(*arguments):
        monkeypatch.setattr(owner, moment, step)
        replace(saved, theirs)
        step(*arguments)

    with opened(saved) as app:
        put(app, NEAR, "bricks")
        theirs = saved.read_bytes() if same else played_on(saved, tmp_path / "b.world")
        monkeypatch.setattr(owner, moment, interrupted)
        app.resource(Voxels).set(LATE, "glass")
    assert blocks(saved) == ALL and others(saved) == [theirs] * (not same)


@pytest.mark.parametrize(
    "remove",
    [
        lambda path: path.unlink(),
        lambda path: path.rename(path.parent.with_name("moved.world")),
        pytest.param(lambda path: path.parent.rename(path.parent.with_name("renamed")), marks=POSIX),
    ],
)
def test_a_world_that_has_gone_is_written_again_though_nothing_has_changed(saved, remove):
    with opened(saved) as app:
        put(app, NEAR, "bricks")
        put(app, LATE, "glass")
        remove(saved)
        app.resource(Saver).save()
        assert "moved or deleted" in on_screen(app)
    assert blocks(saved) == ALL and not others(saved)


def test_a_world_that_arrives_before_a_new_ones_first_save_is_kept(saved, tmp_path, caplog):
    with opened(path := tmp_path / "new" / "b.world") as app:
        shutil.copy(saved, path)
        app.resource(Voxels).set(NEAR, "bricks")
    assert blocks(path, NEAR) == ["bricks"] and others(path) == [saved.read_bytes()]


def test_a_game_on_another_machine_leaves_one_file_however_often_it_saves(saved, tmp_path, caplog):
    with opened(saved) as app, opened(remote := shutil.copy(saved, tmp_path / "b.world")) as other:
        for block in ("sand", "dirt", "lamp"):
            put(other, THEIRS, block)
            for _ in range(2):
                by_rename(saved, latest := remote.read_bytes())
                put(app, NEAR, "bricks")
    assert others(saved) == [latest] and blocks(saved, NEAR, THEIRS) == ["bricks", "air"]


@POSIX
def test_a_lock_that_was_removed_is_taken_again(saved):
    with opened(saved) as app:
        app.resource(Saver).save()
        saved.with_name("a.world-lock").unlink()
        app.resource(Saver).save()
        assert locking.is_locked(saved)


def test_a_version_that_cannot_be_moved_is_left_alone_and_ours_is_rescued(saved, monkeypatch):
    """Windows renames no file that another program has open."""

    def held(source, target):
        raise PermissionError

    with pytest.raises(EcsworldError, match="rescued"), opened(saved) as app:
        put(app, NEAR, "bricks")
        put(app, LATE, "glass")
        by_rename(saved, b"theirs")
        monkeypatch.setattr("ecsworld.saves.storage.conflicts.move_into_place", held)
    (rescued,) = catalogue.list_worlds()
    assert blocks(rescued.path) == ALL and files(saved.parent) == {"a.world": b"theirs"}


def test_a_reader_keeps_the_version_that_it_opened(saved):
    with opened(saved, read_only=True) as app:
        in_place(saved, b"")
        assert app.resource(Voxels).get(FAR) == "stone"
    assert files(saved.parent) == {"a.world": b""}


@pytest.mark.parametrize("pages", [0, 1])
def test_a_world_is_played_and_saved_with_no_room_for_temporary_files(saved, monkeypatch, pages):
    """It runs out on opening, or in a save."""
    connect = working_copy.connect
    sql(saved, "INSERT INTO damaged VALUES ('padding', zeroblob(9000))")
    most = pages * saved.stat().st_size // 4096 or 9  # Just the empty tables.

    def cramped(name):
        database = connect(name)
        if not name:
            database.execute(f"PRAGMA max_page_count = {most}")
        return database

    monkeypatch.setattr(working_copy, "connect", cramped)
    with opened(saved) as app:
        app.resource(Voxels).fill((0, 80, 0), (199, 80, 199), "stone")
        put(app, NEAR, "bricks")
        put(app, LATE, "glass")
        database = app.resource(world_file.WorldFile)._copy.database
        assert database.execute("PRAGMA page_count").fetchone()[0] > most
    assert blocks(saved) == ALL and not others(saved)
