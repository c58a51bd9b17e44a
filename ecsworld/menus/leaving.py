"""Asks before the player leaves a world that cannot be saved."""

from collections.abc import Callable

from ecsworld.controls.modals import Modals
from ecsworld.core.screen import Screen
from ecsworld.ecs.world import World
from ecsworld.menus.world_switch import Destination, WorldSwitch
from ecsworld.saves.errors import SaveError
from ecsworld.saves.saver import Saver
from ecsworld.ui.dialog import Question


class Unsaved(Question):
    def __init__(self, error: SaveError, go: Callable[[], object]) -> None:
        text = f"{error}\n \nIf you stay, it is tried again every few seconds.\nIf you leave, your changes may be lost."
        super().__init__("The world is not saved", text, "Leave anyway", go, width=320)


def leave(world: World, destination: Destination | None = None) -> None:
    """With no destination, it quits."""

    def go() -> None:
        world.resource(WorldSwitch).destination = destination
        world.resource(Screen).closing = True

    if _saves_or_asks(world, go):
        go()


def may_close(world: World) -> bool:
    """For the window's close button, which always works while the question is showing."""
    if world.try_resource(WorldSwitch) is None or isinstance(world.resource(Modals).top, Unsaved):
        return True
    return _saves_or_asks(world, lambda: setattr(world.resource(Screen), "closing", True))


def _saves_or_asks(world: World, go: Callable[[], object]) -> bool:
    if (saver := world.try_resource(Saver)) is None:
        return True
    saver.conflict = ""
    try:
        saver.save()
    except SaveError as error:
        world.resource(Modals).open(Unsaved(error, go))
        return False
    if saver.conflict:
        world.resource(Modals).open(Question("Both versions are kept", saver.conflict, "Leave", go, width=320))
    return not saver.conflict
