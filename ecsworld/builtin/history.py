"""Undo and redo of building."""

from ecsworld.app import App


def setup(app: App) -> None:
    pass
