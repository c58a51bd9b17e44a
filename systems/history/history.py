"""Records what the player builds, and reads the keys that undo and redo it."""

import math

from ecsworld.blocks.events import BlocksAboutToChange
from ecsworld.components import Controlled
from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.history.history import History
from ecsworld.history.jobs import EditJobs
from ecsworld.history.key_repeat import UndoKeyRepeat
from ecsworld.player.builder import is_builder

REPEAT_AFTER, REPEAT_EVERY = 0.5, 0.12
"""Seconds."""


def record_building(world: World, event: BlocksAboutToChange) -> None:
    if world.try_get(event.by, Controlled) is None or not is_builder(world):
        return  # Undo must not take back what other players build.
    old, new = (state.partition("[")[0] for state in event.changes[0][1:])
    world.resource(History).begin(f"breaking {old}" if new == "air" else f"placing {new}")


def undo_keys(world: World, dt: float) -> None:
    actions = world.resource(Input)
    if not (actions.held("undo") or actions.held("redo")) or not is_builder(world):
        return
    keys, hud, now = world.resource(UndoKeyRepeat), world.resource(Hud), world.resource(Time).elapsed
    fresh = actions.pressed("undo") or actions.pressed("redo")
    # Prop mode has a history of its own, on the same keys.
    if hud.editing:
        keys.repeat_at = math.inf
    elif fresh or (now >= keys.repeat_at and not world.resource(EditJobs).busy):
        keys.repeat_at = now + (REPEAT_AFTER if fresh else REPEAT_EVERY)
        # Shift alone is a builder sneaking on an edge, who means to undo.
        forwards = actions.held("redo") or (actions.held("sneak") and actions.held("sprint"))
        hud.messages = [message for message in hud.messages if message.text != keys.last_message]
        keys.last_message = world.resource(History).redo() if forwards else world.resource(History).undo()
        hud.say(keys.last_message, 3)
