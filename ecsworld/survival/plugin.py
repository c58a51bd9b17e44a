"""The `survival` part."""

from ecsworld import App
from ecsworld.survival.monsters import add_monsters

requires = ("ecsworld.player", "ecsworld.items", "ecsworld.health", "ecsworld.screens", "ecsworld.block_ticks")


def setup(app: App) -> None:
    add_monsters(app)
