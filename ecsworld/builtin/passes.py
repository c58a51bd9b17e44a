"""Render passes that plugins add."""

from ecsworld.app import App


def setup(app: App) -> None:
    pass
