"""The `build_tools` part."""

from ecsworld.build_tools.tools import BuildTools
from ecsworld.core.app import App

requires = ("ecsworld.history",)


def setup(app: App) -> None:
    app.provide(BuildTools, BuildTools)
