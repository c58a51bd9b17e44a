"""The `avatar` part."""

from ecsworld.core.app import App

requires = ("ecsworld.player", "ecsworld.models")


def setup(app: App) -> None:
    pass
