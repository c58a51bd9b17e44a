"""Removes the HUD's messages when their time is up, whether or not frames are drawn."""

from ecsworld.controls.modals import Modals
from ecsworld.core.hud import Hud
from ecsworld.ecs.world import World


def message_timeout(world: World, dt: float) -> None:
    hud = world.resource(Hud)
    # One that a screen hides waits, so that it is not missed.
    if hud.messages and not world.resource(Modals).hides("messages"):
        for message in hud.messages:
            message.seconds -= dt
        hud.messages = [message for message in hud.messages if message.seconds > 0]
