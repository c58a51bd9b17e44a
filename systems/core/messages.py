"""Removes messages when their time is up, whether or not frames are drawn."""

from ecsworld.core.hud import Hud
from ecsworld.ecs.world import World


def message_timeout(world: World, dt: float) -> None:
    state = world.resource(Hud)
    # One that a screen hides waits, so that it is not missed.
    if state.messages and "messages" not in state.covered:
        for message in state.messages:
            message.seconds -= dt
        state.messages = [message for message in state.messages if message.seconds > 0]
