"""The pause menu, with settings, keys and worlds."""

from ecsworld.app import App
from ecsworld.ecs.ledger import Ledger
from ecsworld.ecs.schedule import Stage
from ecsworld.ecs.world import World
from ecsworld.events import PluginLeaving
from ecsworld.resources.journey import Journey
from ecsworld.systems.menus import close_menus, menus
from ecsworld.ui.modals import Modals
from ecsworld.ui.pause_menu import PauseMenu

requires = ("ecsworld.controls", "ecsworld.rendering")


def setup(app: App) -> None:
    name = app.resource(Ledger).owner

    def leaving(world: World, event: PluginLeaving) -> None:
        if event.name == name:
            close_menus(world)

    app.add_resource(Journey())
    app.resource(Modals).open_on("pause", lambda: PauseMenu(app.world))
    app.on(PluginLeaving, leaving)
    app.add_system(menus, Stage.INPUT, after="pause")
