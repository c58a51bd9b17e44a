"""The `menus` part."""

from ecsworld.controls.modals import Modals
from ecsworld.core.app import App
from ecsworld.core.events import PluginLeaving
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.ecs.world import World
from ecsworld.menus.pause_menu import PauseMenu
from ecsworld.menus.world_switch import WorldSwitch
from ecsworld.systems.menus.menus import close_menus, menus

requires = ("ecsworld.controls", "ecsworld.rendering")


def setup(app: App) -> None:
    name = app.resource(Ownership).owner

    def leaving(world: World, event: PluginLeaving) -> None:
        if event.name == name:
            close_menus(world)

    app.add_resource(WorldSwitch())
    app.resource(Modals).open_on("pause", lambda: PauseMenu(app.world))
    app.on(PluginLeaving, leaving)
    app.add_system(menus, Stage.INPUT, after="pause")
