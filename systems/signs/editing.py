"""Opens the sign's screen for the player who places or uses one."""

from ecsworld.blocks.events import BlockEdit, BlockPlaced, BlockUsed
from ecsworld.components import Controlled
from ecsworld.controls.modals import Modals
from ecsworld.ecs.world import World
from ecsworld.signs.screen import SignScreen, is_sign


def sign_placed(world: World, event: BlockPlaced) -> None:
    if _may_open(world, event):
        world.resource(Modals).open(SignScreen(world, event.position, is_new=True))


def sign_used(world: World, event: BlockUsed) -> None:
    """Writing on a sign counts as placing it, so a plugin that protects the place protects the text."""
    if _may_open(world, event):
        world.emit(edit := BlockEdit(event.position, event.block, "place", by=event.by))
        if not edit.cancelled:
            world.resource(Modals).open(SignScreen(world, event.position))


def _may_open(world: World, event: BlockPlaced | BlockUsed) -> bool:
    """A plugin's sign may have opened a screen of its own."""
    controlled = event.by is not None and world.try_get(event.by, Controlled) is not None
    return controlled and is_sign(world, event.position) and world.resource(Modals).top is None
