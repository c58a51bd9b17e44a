"""The `build_tools` part."""

from ecsworld.build_tools.clipboard import ClipboardData
from ecsworld.build_tools.tools import BuildTools
from ecsworld.components.build_tools import BlockSelection
from ecsworld.core.app import App
from ecsworld.systems.build_tools.clipboard import discard_data

requires = ("ecsworld.history",)


def setup(app: App) -> None:
    app.provide(BuildTools, BuildTools)
    app.add_component(BlockSelection)
    app.on_remove(ClipboardData, discard_data)
