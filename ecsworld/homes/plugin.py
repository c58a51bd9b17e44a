"""The `homes` part: each player's Home, and the beds that set it."""

from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.events import BlockUsed
from ecsworld.components.home import Home
from ecsworld.core.app import App
from ecsworld.systems.homes.beds import bed_used, take_click

requires = ("ecsworld.player",)


def setup(app: App) -> None:
    app.add_component(Home)
    app.resource(BlockBehaviours).add_for_shape("bed", "on_use", take_click)
    app.on(BlockUsed, bed_used)
