"""Noticing saved files, however they are saved."""

import shutil

import pytest
from support import linux_only

from ecsworld.core import file_watcher
from ecsworld.core.file_watcher import FilesChanged, FileWatcher


def ticks(watcher, count=30):
    return [event for _ in range(count) for event in watcher.poll(1 / 60)]


def overwrite(path):
    path.write_text("newer")


def rename_over(path):
    overwrite(draft := path.with_name("draft"))
    draft.replace(path)


def replace_folder(path):
    shutil.rmtree(path.parent)
    path.parent.mkdir()
    overwrite(path)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "folder" / "file").parent.mkdir()
    path.write_text("old")
    return path


@pytest.mark.parametrize("save", [overwrite, rename_over, replace_folder, lambda path: path.unlink()])
def test_a_save_gives_one_event_that_names_the_changed_file(path, tmp_path, save):
    watcher = FileWatcher()
    watcher.watch("group", [path, tmp_path / "missing"])
    assert ticks(watcher) == []
    save(path)
    assert ticks(watcher) == [FilesChanged("group", (path,))]
    assert ticks(watcher) == []


def test_a_file_in_a_folder_that_does_not_exist_yet_is_noticed(tmp_path):
    watcher, path = FileWatcher(), tmp_path / "a" / "b" / "file"
    watcher.watch("group", [path])
    path.parent.mkdir(parents=True)
    overwrite(path)
    assert ticks(watcher) == [FilesChanged("group", (path,))]


@linux_only
def test_a_save_to_the_target_of_a_link_is_noticed(path, tmp_path):
    (link := tmp_path / "link").symlink_to(path)
    watcher = FileWatcher()
    watcher.watch("group", [link])
    rename_over(path)
    assert ticks(watcher) == [FilesChanged("group", (link,))]


def test_a_file_that_is_still_being_written_is_not_reported(path):
    watcher = FileWatcher()
    watcher.watch("group", [path])
    for length in range(4, 64):
        path.write_text("x" * length)
        assert ticks(watcher, 1) == []
    assert len(ticks(watcher)) == 1


def test_many_files_are_polled_once_an_interval_and_spread_over_its_frames(tmp_path, monkeypatch):
    watcher, polled = FileWatcher(), []
    for number in range(1000):
        watcher.watch(number, [tmp_path / str(number)])
    ticks(watcher, 11)
    monkeypatch.setattr(file_watcher, "stamp_of", polled.append)
    for _ in range(13):
        before = len(polled)
        ticks(watcher, 1)
        assert len(polled) - before < 90
    assert len(set(polled)) == 1000
