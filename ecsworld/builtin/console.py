"""The console and its commands."""

from ecsworld.app import App


def setup(app: App) -> None:
    pass
