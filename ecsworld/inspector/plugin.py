"""The `inspector` part."""

from ecsworld.core.app import App

requires = ("ecsworld.screens",)


def setup(app: App) -> None:
    pass
