"""Where the bundled files are, in a checkout or in an installed package, and where the user's go."""

import os
from pathlib import Path

import platformdirs

from ecsworld import assets, shaders

ASSETS = Path(assets.__file__).parent
SHADERS = Path(shaders.__file__).parent
HOME_VARIABLE = "ECSWORLD_HOME"
"""Names one folder that stands in for both of the user's."""


def data_folder() -> Path:
    """Holds worlds, plugins and texture packs. It may not exist yet."""
    return Path(os.environ.get(HOME_VARIABLE) or platformdirs.user_data_path("ecsworld", appauthor=False))


def config_folder() -> Path:
    """Holds the settings. It may not exist yet."""
    return Path(os.environ.get(HOME_VARIABLE) or platformdirs.user_config_path("ecsworld", appauthor=False))


def plugin_folder() -> Path:
    return data_folder() / "plugins"
