"""The `homes` part."""

from ecsworld.components.home import Home
from ecsworld.core.app import App

requires = ("ecsworld.player",)


def setup(app: App) -> None:
    app.add_component(Home)
