"""The `build_tools` part."""

from ecsworld.core.app import App

requires = ("ecsworld.history",)


def setup(app: App) -> None:
    pass
