"""Names, finds, lists and deletes world files."""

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
from ecsworld.files.names import as_text, folded, on_disk
from ecsworld.paths import data_folder
from ecsworld.saves.storage.connections import as_save_errors, journal_of, open_read_only
from ecsworld.saves.storage.errors import SaveError, cause_of
from ecsworld.saves.storage.locking import WorldLock, is_locked
from ecsworld.saves.storage.relocation import Relocation
from ecsworld.saves.storage.schema import Meta, read_meta
from ecsworld.scene import demo

log = logging.getLogger(__name__)
SUFFIX = ".world"
DEMO = "demo"
_LAST_WORLD = "last_world.txt"
_MAX_NAME_BYTES = 200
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
    return _find_listed(name) or worlds_folder() / file_name_of(name)


def file_name_of(name: str) -> str:
    """What a file system might refuse is escaped, so that any text will do."""
    name = unicodedata.normalize("NFC", as_text(name).strip())
    stem = _NOT_IN_FILE_NAMES.sub(lambda match: f"%{ord(match[0]):02X}", name)
    if not name:
        raise BadValueError("A world needs a name.")
    if len(stem.encode(errors="replace")) > _MAX_NAME_BYTES:
        raise BadValueError(f"The name {name[:20]!r}... is too long for a world. Shorten it.")
    return on_disk(f"{stem}{SUFFIX}")


def named_or_path(text: str) -> Path:
    """The file that --world names. The name of a listed world is never taken for a path."""
    if _find_listed(text) is None and re.search(r"[/\\]|\.(world|db|sqlite3?)$", text, re.IGNORECASE):
        return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's raises for an unknown user
    return world_path(text)


def default_world(scene: Path) -> Path:
    if _is_demo(scene):
        return world_path(DEMO)
    return scene.parent / f"{scene.name if scene.suffix == SUFFIX else scene.stem}{SUFFIX}"


def scene_text(scene: Path, world: Path) -> str:
    """The scene's path as a world stores it: relative if possible, so that the two can move together."""
    if _is_demo(scene):
        return DEMO
    beside = scene.resolve().is_relative_to(folder := world.resolve().parent)
    return f"./{scene.resolve().relative_to(folder).as_posix()}" if beside else scene.resolve().as_posix()


def scene_of(world: Path) -> Path | None:
    """The scene that a world was last played with. For a new world, the demo."""
    if not os.path.isfile(world):  # noqa: PTH113 - Path's raises in a folder that may not be read
        return demo.default_scene()
    try:
        meta = _meta_of(world)
    except SaveError:
        return None  # Opening it will say why.
    if meta.scene in ("", DEMO):
        return demo.default_scene() if meta.scene else None
    if (scene := usable_scene(world.resolve(), meta)) is None:
        shown = (printable(str(path)) for path in (world, _scene_path(world.resolve(), meta)))
        log.warning(
            "The world %s was played with the scene %s, which is gone or is no scene. It opens without.", *shown
        )
    return scene


def usable_scene(world: Path, meta: Meta) -> Path | None:
    """The file that a world names as its scene, if it is one."""
    from ecsworld.scene.reading.detection import is_scene  # slow to import, and a listing does without it

    scene = _scene_path(world, meta)
    # Path's is_file raises for a long name.
    return scene if os.path.isfile(scene) and is_scene(scene, world.parent) else None  # noqa: PTH113


def last_world() -> Path | None:
    """The world that was played last, or else the newest in the user's data folder."""
    with suppress(OSError, ValueError):
        if (path := _remembered()).is_file():
            return path
    return next((world.path for world in list_worlds() if not world.problem), None)


def remember_world(path: Path) -> None:
    # If this cannot be written, last_world falls back on the newest world.
    with suppress(OSError):
        folder = data_folder().resolve()
        folder.mkdir(parents=True, exist_ok=True)
        # Relative if it can be, so that a copy of the data folder has its own.
        (folder / _LAST_WORLD).write_bytes(os.fsencode(path.relative_to(folder) if folder in path.parents else path))


def replace_last_world(old: Path, new: Path) -> None:
    """For a world that has been renamed."""
    with suppress(OSError, ValueError):
        if Path(os.path.realpath((last := _remembered()).parent), last.name) == old:
            remember_world(new)


def list_worlds() -> list[WorldInfo]:
    """The worlds in the user's data folder, the last played first."""
    found = []
    for path in _files():
        with suppress(OSError):  # It has just been deleted, or is a broken link.
            found.append(_describe(path))
    return sorted(found, key=lambda world: world.played, reverse=True)


def delete_world(path: Path) -> None:
    lock = WorldLock(path.resolve())
    try:
        # On a full disk there may be no room for a lock, and deleting must still work.
        with suppress(OSError):
            lock.acquire()
        path.unlink(missing_ok=True)
        journal_of(path).unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"The world {path} cannot be deleted: {cause_of(error)}.") from error
    finally:
        lock.release()


def _remembered() -> Path:
    return data_folder() / os.fsdecode((data_folder() / _LAST_WORLD).read_bytes())


def _files() -> list[Path]:
    try:
        return sorted(path for path in worlds_folder().iterdir() if path.suffix.casefold() == SUFFIX)
    except OSError:
        return []


def _find_listed(name: str) -> Path | None:
    """The world that is listed under that name. An exact match wins."""
    names = {path: (listed := name_of(path), printable(listed)) for path in _files()}
    for form in (str, lambda text: folded(text).strip()):
        for path, spellings in names.items():
            if form(name) in map(form, spellings):
                return path
    return None


def _scene_path(world: Path, meta: Meta) -> Path:
    return Relocation(world, meta).follow(meta.scene) or world.parent / meta.scene


def name_of(path: Path) -> str:
    return unicodedata.normalize("NFC", unquote(as_text(path.stem)))


def _is_demo(scene: Path) -> bool:
    return scene.resolve() in (demo.BUNDLED.resolve(), demo.copy_of(demo.BUNDLED).resolve())


def _meta_of(path: Path) -> Meta:
    with as_save_errors(path), open_read_only(path.resolve(), is_locked(path.resolve())) as database:
        return read_meta(database, path)


def _describe(path: Path) -> WorldInfo:
    status = path.stat()
    played = datetime.fromtimestamp(status.st_mtime)
    info = WorldInfo(name_of(path), path, status.st_size, played, is_locked(path.resolve()))
    try:
        meta = _meta_of(path)
    except SaveError as error:
        return replace(info, problem=str(error))
    return replace(info, seed=meta.seed, terrain=meta.terrain)
