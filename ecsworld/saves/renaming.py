"""Renames and copies worlds, by the names that people type."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from ecsworld.files.storing import create_file, move_into_place
from ecsworld.saves.catalogue import file_name_of, replace_last_world, scene_text, usable_scene
from ecsworld.saves.entities.records import WORLD
from ecsworld.saves.entities.scene_keys import TABLES
from ecsworld.saves.saver import Saver
from ecsworld.saves.storage.connections import open_read_only
from ecsworld.saves.storage.errors import SaveError, cause_of
from ecsworld.saves.storage.locking import WorldLock, is_locked
from ecsworld.saves.storage.moving import rename_file, require_free, take_lock, write_copy
from ecsworld.saves.storage.schema import read_meta, write_meta


def rename_world(path: Path, name: str, saver: Saver | None = None) -> Path:
    """Returns its new path, in the same folder. saver is that of the game which is playing it."""
    if (new := path.with_name(file_name_of(name))) == path:
        return path
    with _explaining("renamed"):
        if path.is_symlink():
            require_free(new, path)
            move_into_place(path, new)
            return new
        old, real = Path(os.path.realpath(path)), Path(os.path.realpath(path.parent), new.name)
        if saver is not None:
            saver.rename(real)
        else:
            take_lock(lock := WorldLock(old))
            try:
                lock = rename_file(old, real, lock)
            finally:
                lock.release()
    replace_last_world(old, real)
    return new


def path_for_copy(path: Path, name: str) -> Path:
    """Beside the file itself, so that its paths to a scene and to models still lead there."""
    with _explaining("copied"):
        require_free(new := Path(os.path.realpath(path)).with_name(file_name_of(name)))
    return new


def copy_world(path: Path, new: Path, progress: Callable[[float], object], edited_scene: str | None = None) -> None:
    """Copies a world as of its last save. It can run on any thread, and progress may raise to give up.

    A scene that the game made for the world is copied too, or is given the text edited_scene.
    """
    path = Path(os.path.realpath(path))

    def copy_own_scene(database: sqlite3.Connection) -> None:
        meta = read_meta(database, path)
        if meta.own_scene and (scene := usable_scene(path, meta)) is not None:
            data = scene.read_bytes() if edited_scene is None else edited_scene.encode()
            on_failure.callback((scene := create_file(scene.with_name(f"{new.stem}.scene.toml"), data)).unlink)
            write_meta(database, replace(meta, scene=scene_text(scene, new)))
            _rename_scene_record(database, scene.name)

    with _explaining("copied"), ExitStack() as on_failure:
        with open_read_only(path, is_locked(path)) as source:
            write_copy(source, new, progress, copy_own_scene)
        on_failure.pop_all()


def _rename_scene_record(database: sqlite3.Connection, file: str) -> None:
    """Otherwise the copy would take its scene for another one, and part the props from their saved data."""
    where, key = "WHERE entity = ? AND name = ?", (WORLD, TABLES)
    for (data,) in database.execute(f"SELECT data FROM components {where}", key).fetchall():
        try:
            renamed = json.dumps(json.loads(data) | {"file": file})
        except (ValueError, TypeError, RecursionError):
            continue  # Opening the copy reports it.
        database.execute(f"UPDATE components SET data = ? {where}", (renamed, *key))


@contextmanager
def _explaining(done: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise SaveError(f"The world cannot be {done}: {cause_of(error).rstrip('.')}.") from error
