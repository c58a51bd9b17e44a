"""The `build_view` part."""

from ecsworld.core.app import App

requires = ("ecsworld.build_tools",)


def setup(app: App) -> None:
    pass
