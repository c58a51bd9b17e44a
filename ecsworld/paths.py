"""Where the bundled files are, in a checkout or in an installed package, and where the user's go."""

import os
from pathlib import Path

import platformdirs

from ecsworld import assets, shaders

ASSETS = Path(assets.__file__).parent
SHADERS = Path(shaders.__file__).parent
HOME_VARIABLE = "ECSWORLD_HOME"
"""Names one folder that stands in for both of the user's."""
_game: str | None = None


def use_folders_of(game: str) -> None:
    """From now on the user's folders are those of an exported game, and not ecsworld's."""
    global _game
    _game = game


def data_folder() -> Path:
    """Holds worlds, plugins and texture packs. It may not exist yet."""
    return _home() or platformdirs.user_data_path(_game or "ecsworld", appauthor=False)


def config_folder() -> Path:
    """Holds the settings. It may not exist yet."""
    return _home() or platformdirs.user_config_path(_game or "ecsworld", appauthor=False)


def pictures_folder() -> Path:
    return platformdirs.user_pictures_path() / (_game or "ecsworld")


def plugin_folder() -> Path:
    return data_folder() / "plugins"


def _home() -> Path | None:
    return Path(home, _game or "") if (home := os.environ.get(HOME_VARIABLE)) else None
