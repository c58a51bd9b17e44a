"""The `homes` part: each player's Home, the beds that set it, and the other places that a map marks."""

from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.events import BlockUsed
from ecsworld.components.home import Home
from ecsworld.components.map_marker import MapMarker
from ecsworld.core.app import App
from ecsworld.systems.homes.beds import bed_used, take_click

requires = ("ecsworld.player",)


def setup(app: App) -> None:
    app.add_component(Home)
    app.add_component(MapMarker)
    app.resource(BlockBehaviours).add_for_shape("bed", "on_use", take_click)
    app.on(BlockUsed, bed_used)
