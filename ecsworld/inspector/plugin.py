"""The `inspector` part."""

from ecsworld.controls.modals import Modals
from ecsworld.core.app import App
from ecsworld.core.input import Input
from ecsworld.inspector.screen import InspectorScreen

requires = ("ecsworld.screens",)


def setup(app: App) -> None:
    app.resource(Input).add_spare_action("inspector", "f6")
    app.resource(Modals).open_on("inspector", lambda: InspectorScreen(app.world))
