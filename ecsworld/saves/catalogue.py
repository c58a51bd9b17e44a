"""Where worlds are kept, and what each one is."""

import logging
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote

from ecsworld.errors import BadValueError, printable
from ecsworld.files.names import as_text, on_disk
from ecsworld.paths import data_folder
from ecsworld.saves.errors import SaveError, cause_of
from ecsworld.saves.layout import Meta, read_meta
from ecsworld.saves.locking import Lock, is_locked
from ecsworld.saves.reading import explained, journal_of, opened_to_read
from ecsworld.scene import demo

log = logging.getLogger(__name__)
SUFFIX = ".world"
DEMO = "demo"
_LONGEST = 200
"""Bytes in a file's name."""
_NOT_IN_FILE_NAMES = re.compile(
    r'[\x00-\x1f<>:"/\\|?*]|%(?=[0-9a-f]{2})|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)).', re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class WorldInfo:
    name: str
    path: Path
    size: int
    """Bytes."""
    played: datetime
    in_use: bool
    seed: int | None = None
    terrain: str | None = None
    problem: str | None = None
    """Why it cannot be opened."""


def worlds_folder() -> Path:
    return data_folder() / "worlds"


def world_path(name: str) -> Path:
    """The file of a world in the user's data folder, whether or not it exists. Letter case does not matter."""
    name = unicodedata.normalize("NFC", name.strip())
    stem = _NOT_IN_FILE_NAMES.sub(lambda match: f"%{ord(match[0]):02X}", name)
    if not name:
        raise BadValueError("A world needs a name.")
    if len(stem.encode(errors="replace")) > _LONGEST:
        raise BadValueError(f"The name {name[:20]!r}... is too long for a world. Shorten it.")
    exact = worlds_folder() / on_disk(f"{stem}{SUFFIX}")
    alike = [path for path in _files() if _name_of(path).casefold() == name.casefold()]
    return exact if exact in alike or not alike else alike[0]


def named_or_path(text: str) -> Path:
    """What --world means."""
    if re.search(r"[/\\]|\.(world|db|sqlite3?)$", text, re.IGNORECASE):
        return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's raises for an unknown user
    return world_path(text)


def default_world(scene: Path) -> Path:
    if _is_demo(scene):
        return world_path(DEMO)
    return scene.parent / f"{scene.name if scene.suffix == SUFFIX else scene.stem}{SUFFIX}"


def scene_text(scene: Path, world: Path) -> str:
    """How a world names its scene, so that the two can move together."""
    if _is_demo(scene):
        return DEMO
    beside = scene.resolve().is_relative_to(folder := world.resolve().parent)
    return f"./{scene.resolve().relative_to(folder).as_posix()}" if beside else scene.resolve().as_posix()


def scene_of(world: Path) -> Path | None:
    """The scene that a world was last played with. For a new world, the demo."""
    if not os.path.isfile(world):  # noqa: PTH113 - Path's raises in a folder that may not be read
        return demo.default_scene()
    try:
        text = _meta_of(world).scene
    except SaveError:
        return None  # Opening it will say why.
    if text in ("", DEMO):
        return demo.default_scene() if text else None
    if not os.path.isfile(scene := world.resolve().parent / text):  # noqa: PTH113 - Path's raises for a long name
        shown = (printable(str(path)) for path in (world, scene))
        log.warning("The world %s was played with the scene %s, which is gone. It opens without.", *shown)
        return None
    return scene


def list_worlds() -> list[WorldInfo]:
    """Those in the user's data folder, the last played first."""
    found = []
    for path in _files():
        with suppress(OSError):  # It has just been deleted, or is a broken link.
            found.append(_describe(path))
    return sorted(found, key=lambda world: world.played, reverse=True)


def delete_world(path: Path) -> None:
    lock = Lock(path.resolve())
    try:
        # On a full disk there may be no room for a lock, and deleting is the way to make some.
        with suppress(OSError):
            lock.acquire()
        path.unlink(missing_ok=True)
        journal_of(path).unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"The world {path} cannot be deleted: {cause_of(error)}.") from error
    finally:
        lock.release()


def _files() -> list[Path]:
    try:
        return sorted(path for path in worlds_folder().iterdir() if path.suffix.casefold() == SUFFIX)
    except OSError:
        return []


def _name_of(path: Path) -> str:
    return unicodedata.normalize("NFC", unquote(as_text(path.stem)))


def _is_demo(scene: Path) -> bool:
    return scene.resolve() in (demo.BUNDLED.resolve(), demo.copy_of(demo.BUNDLED).resolve())


def _meta_of(path: Path) -> Meta:
    with explained(path), opened_to_read(path.resolve(), is_locked(path.resolve())) as database:
        return read_meta(database, path)


def _describe(path: Path) -> WorldInfo:
    status = path.stat()
    played = datetime.fromtimestamp(status.st_mtime)
    info = WorldInfo(_name_of(path), path, status.st_size, played, is_locked(path.resolve()))
    try:
        meta = _meta_of(path)
    except SaveError as error:
        return replace(info, problem=str(error))
    return replace(info, seed=meta.seed, terrain=meta.terrain)
