"""The bundled demo scene, and the user's own copy of it."""

from pathlib import Path

import platformdirs

from ecsworld.paths import ASSETS

BUNDLED = ASSETS / "demo" / "scene.toml"


def copy_of(bundled: Path) -> Path:
    """Where a file among the package's assets is kept once the user has edited it."""
    return Path(platformdirs.user_data_dir("ecsworld", appauthor=False)) / bundled.resolve().relative_to(
        ASSETS.resolve()
    )


def default_scene() -> Path:
    """What plain `ecsworld` opens: the user's copy of the demo if there is one."""
    copy = copy_of(BUNDLED)
    return copy if copy.is_file() else BUNDLED
