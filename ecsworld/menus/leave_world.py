"""Saves before the player leaves a world, and asks for confirmation if that fails."""

from collections.abc import Callable

from ecsworld.controls.modals import Modals
from ecsworld.core.screen import Screen
from ecsworld.ecs.world import World
from ecsworld.menus.world_switch import Destination, WorldSwitch
from ecsworld.saves.saver import Saver
from ecsworld.saves.storage.errors import SaveError
from ecsworld.screens.dialog import ConfirmDialog


class UnsavedDialog(ConfirmDialog):
    def __init__(self, world: World, error: SaveError, proceed: Callable[[], object]) -> None:
        text = f"{error}\n \nIf you stay, it is tried again every few seconds.\nIf you leave, your changes may be lost."
        super().__init__(world, "The world is not saved", text, "Leave anyway", proceed, width=300)


def leave_world(world: World, destination: Destination | None = None) -> None:
    """With no destination, it quits."""

    def proceed() -> None:
        world.resource(WorldSwitch).destination = destination
        world.resource(Screen).closing = True

    if _save_or_confirm(world, proceed):
        proceed()


def may_close_window(world: World) -> bool:
    """For the window's close button, which always works while UnsavedDialog is open."""
    if world.try_resource(WorldSwitch) is None or isinstance(world.resource(Modals).top, UnsavedDialog):
        return True
    return _save_or_confirm(world, lambda: setattr(world.resource(Screen), "closing", True))


def _save_or_confirm(world: World, proceed: Callable[[], object]) -> bool:
    if (saver := world.try_resource(Saver)) is None:
        return True
    modals = world.resource(Modals)
    saver.conflict = ""
    try:
        saver.save()
    except SaveError as error:
        modals.open(UnsavedDialog(world, error, proceed))
        return False
    if saver.conflict:
        modals.open(ConfirmDialog(world, "Both versions are kept", saver.conflict, "Leave", proceed, width=300))
    return not saver.conflict
