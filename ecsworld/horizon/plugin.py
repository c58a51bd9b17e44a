"""The `horizon` part."""

from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.horizon.patches import TilePatches

requires = ("ecsworld.voxels", "ecsworld.rendering")


def setup(app: App) -> None:
    provide_all(app, TilePatches)
