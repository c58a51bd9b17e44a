"""Opens the pause menu when the player leaves the window, and closes it if a plugin ends the pause."""

from ecsworld.controls.modals import Modals
from ecsworld.core.time import BY_PLAYER, Time
from ecsworld.ecs.world import World
from ecsworld.menus.pause_menu import PauseMenu
from ecsworld.menus.world_switch import WorldSwitch
from ecsworld.screens.dialog import MessageDialog


def menus(world: World, dt: float) -> None:
    modals, switch, time = world.resource(Modals), world.resource(WorldSwitch), world.resource(Time)
    if BY_PLAYER in time.pauses or switch.problem:
        if not any(isinstance(modal, PauseMenu) for modal in modals.screens):
            modals.open(PauseMenu(world))
    elif modals.screens and not time.paused:
        close_pause_menu(modals)
    if switch.problem:
        modals.open(MessageDialog(world, "Something went wrong", switch.problem))
        switch.problem = ""


def close_pause_menu(modals: Modals) -> None:
    for modal in [modal for modal in modals.screens if isinstance(modal, PauseMenu)]:
        modals.close_screen(modal)
