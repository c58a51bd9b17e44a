"""The `menus` part."""

from functools import partial

from ecsworld.controls.modals import Modals
from ecsworld.core.app import App
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.menus.pause_menu import PauseMenu
from ecsworld.menus.world_switch import WorldSwitch
from ecsworld.systems.menus.menus import close_pause_menu, menus

requires = ("ecsworld.screens", "ecsworld.rendering")


def setup(app: App) -> None:
    app.add_resource(WorldSwitch())
    app.resource(Modals).open_on("pause", lambda: PauseMenu(app.world))
    app.resource(Ownership).on_revoke(partial(close_pause_menu, app.resource(Modals)))
    app.add_system(menus, Stage.INPUT, after="pause")
