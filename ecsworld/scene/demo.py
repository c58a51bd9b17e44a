"""The bundled demo scene, and the user's own copy of it."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from ecsworld.paths import ASSETS, data_folder

BUNDLED = ASSETS / "demo" / "scene.toml"


def copy_of(bundled: Path) -> Path:
    """Where a file among the package's assets is kept once the user has edited it."""
    return data_folder() / bundled.resolve().relative_to(ASSETS.resolve())


def default_scene() -> Path:
    """What plain `ecsworld` opens: the user's copy of the demo if there is one."""
    copy = copy_of(BUNDLED)
    return copy if copy.is_file() else BUNDLED


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(ASSETS.resolve())


def copy_models(scene: Path, models: Iterable[Path]) -> None:
    """Copies the rest of a bundled scene's folder, and its bundled models. What the user already has is left alone."""
    beside = [path for path in scene.parent.rglob("*") if path.suffix != ".toml"]
    for path in {*beside, *models}:
        if path.is_file() and is_bundled(path) and not (copy := copy_of(path)).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            # Under its name only once it is whole. Not with its permissions: an installed package may be read-only.
            shutil.copyfile(path, copy.with_name(f"{copy.name}.part")).replace(copy)
