"""Where the bundled files are, in a checkout or in an installed package."""

from pathlib import Path

from ecsworld import assets, shaders

ASSETS = Path(assets.__file__).parent
SHADERS = Path(shaders.__file__).parent
