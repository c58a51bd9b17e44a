"""Blocks that act: flowing water and falling sand."""

from ecsworld.app import App


def setup(app: App) -> None:
    pass
