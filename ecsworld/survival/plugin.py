"""The `survival` part."""

from ecsworld import App

requires = ("ecsworld.player", "ecsworld.items", "ecsworld.health", "ecsworld.screens", "ecsworld.block_ticks")


def setup(app: App) -> None:
    pass
