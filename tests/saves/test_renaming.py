"""Renaming and copying worlds: nothing is lost, and nothing is replaced."""

import errno
import shutil
import sqlite3
from contextlib import closing

import pytest

from ecsworld import EcsworldError
from ecsworld.saves.catalogue import last_world, list_worlds, remember_world, world_path, worlds_folder
from ecsworld.saves.renaming import copy_world, path_for_copy, rename_world
from ecsworld.saves.saver import Saver
from ecsworld.saves.storage import moving
from ecsworld.saves.storage.connections import journal_of
from ecsworld.saves.storage.locking import WorldLock, is_locked

CELL = (0, 70, 0)


@pytest.fixture
def made(new_game, tmp_path, monkeypatch):
    monkeypatch.setenv("ECSWORLD_HOME", str(tmp_path / "home"))

    def make(name, block="bricks"):
        with new_game(world=world_path(name)) as game:
            game.voxels.set(CELL, block)
        return world_path(name)

    return make


def block_in(new_game, path):
    with new_game(world=path) as game:
        return game.voxels.get(CELL)


def files():
    return {path.name: path.read_bytes() for path in worlds_folder().iterdir()}


def copy(path, name, progress=lambda share: None):
    copy_world(path, new := path_for_copy(path, name), progress)
    return new


def interrupt_a_save(path, spare):
    """Leaves the file half written, beside the journal that undoes that."""
    shutil.copy(path, spare)
    with closing(sqlite3.connect(spare, isolation_level=None)) as database:
        database.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM chunks;")
        database.execute("INSERT INTO damaged VALUES ('filler', zeroblob(2000000))")
        shutil.copy(spare, path)
        shutil.copy(journal_of(spare), journal_of(path))


@pytest.mark.parametrize("name", ["Castle", "HOME", "  Île/1: 50%20? ", "con", "../up", "a.world", "家 🏠"])
def test_any_text_is_a_name(made, new_game, name):
    remember_world((old := made("home")).resolve())
    made("newer")
    new = rename_world(old, name)
    assert sorted(info.name for info in list_worlds()) == sorted([name.strip(), "newer"]) and len(files()) == 2
    assert world_path(name) == new == last_world() and block_in(new_game, new) == "bricks"


def test_renaming_another_world_leaves_the_last_one(made):
    remember_world((played := made("played")).resolve())
    rename_world(made("other"), "another")
    assert last_world() == played


@pytest.mark.parametrize("action", [rename_world, copy])
def test_a_name_that_cannot_be_used_changes_nothing(made, action):
    path = made("home")
    made("Café", "glass")
    journal_of(world_path("ghost")).write_bytes(b"what is left of another world")
    before = files()
    refusals = {"CAFÉ": "already", " cafe\u0301": "already", " ": "needs a name", "x" * 300: "long", "ghost": "left"}
    for name, cause in refusals.items():
        with pytest.raises(EcsworldError, match=cause):
            action(path, name)
    assert files() == before


def test_a_world_in_another_game_is_copied_but_not_renamed(made, new_game):
    (lock := WorldLock(path := made("home"))).acquire()
    with pytest.raises(EcsworldError, match="open in another game"):
        rename_world(path, "castle")
    new = copy(path, "castle")
    lock.release()
    assert sorted(files()) == ["castle.world", "home.world"] and block_in(new_game, new) == "bricks"


@pytest.mark.parametrize("action", [rename_world, copy])
def test_an_interrupted_save_is_undone(made, new_game, tmp_path, action):
    interrupt_a_save(path := made("home"), tmp_path / "spare")
    new = action(path, "castle")
    assert new.stat().st_size < 500_000 and not journal_of(new).exists() and block_in(new_game, new) == "bricks"
    assert journal_of(path).exists() == path.exists()


@pytest.mark.parametrize("name", ["castle", "Home"])
def test_the_open_world_goes_on_under_its_new_name(made, new_game, name):
    with new_game(world=(old := made("home"))) as game:
        new = rename_world(old, name, game.world.resource(Saver))
        assert is_locked(new)
        game.voxels.set(CELL, "glass")
    assert list(files()) == [f"{name}.world"] and block_in(new_game, new) == "glass"


def test_a_copy_that_fails_leaves_nothing_behind(made, monkeypatch):
    def no_room(share):
        raise OSError(errno.ENOSPC, "No space left on device")

    path, shares = made("home"), []
    before = files()
    monkeypatch.setattr(moving, "_PAGES_AT_ONCE", 2)
    with pytest.raises(EcsworldError, match="cannot be copied: no space left"):
        copy(path, "castle", no_room)
    assert files() == before
    copy(path, "castle", shares.append)
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 1


def test_a_file_that_takes_the_name_during_a_copy_is_kept(made):
    with pytest.raises(EcsworldError, match="already"):
        copy(made("home"), "castle", lambda share: world_path("castle").write_bytes(b"theirs"))
    assert sorted(files()) == ["castle.world", "home.world"] and files()["castle.world"] == b"theirs"


def test_a_file_that_is_no_world_is_not_copied(made):
    made("home").write_bytes(b"no world" * 100)
    with pytest.raises(EcsworldError, match="not an ecsworld world"):
        copy(world_path("home"), "castle")
    assert list(files()) == ["home.world"]
