"""Keeps the pause menu open exactly while the game is paused, whatever paused it."""

from ecsworld.controls.modals import Modals
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.menus.pause_menu import PauseMenu
from ecsworld.menus.world_switch import WorldSwitch
from ecsworld.sound.sounds import Sounds
from ecsworld.ui.dialog import MessageDialog


def menus(world: World, dt: float) -> None:
    modals, switch = world.resource(Modals), world.resource(WorldSwitch)
    if modals.clicked:
        modals.clicked = False
        if (sounds := world.try_resource(Sounds)) is not None:
            sounds.play("click")
    wanted = world.resource(Time).paused or bool(switch.problem)
    if not wanted:
        close_pause_menu(modals)
    elif not any(isinstance(modal, PauseMenu) for modal in modals.screens):
        modals.open(PauseMenu(world, opened_by_key=False))
    if switch.problem:
        modals.open(MessageDialog("Something went wrong", switch.problem))
        switch.problem = ""


def close_pause_menu(modals: Modals) -> None:
    for modal in [modal for modal in modals.screens if isinstance(modal, PauseMenu)]:
        modals.close_screen(modal)
