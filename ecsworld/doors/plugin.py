"""The `doors` part."""

from ecsworld.core.app import App

requires = ("ecsworld.player",)


def setup(app: App) -> None:
    pass
