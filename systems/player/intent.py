"""Writes the Controlled player's Intent from the keys and sticks."""

import math

from ecsworld.components import Controlled, Intent, Player
from ecsworld.components.player import PlayerState
from ecsworld.core.input import Devices, Input
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3

_NO_INTENT = Intent()


def write_intent(world: World, dt: float) -> None:
    actions, time = world.resource(Input), world.resource(Time)
    if time.paused:
        return
    devices = world.resource(Devices)
    idle = devices.is_idle(time.frame)
    for _, (_, player, intent, state) in world.query(Controlled, Player, Intent, PlayerState):
        if idle and intent == _NO_INTENT and state.jump_pressed_at != time.step:
            continue
        # A tick may have no fixed step, so a press waits for the next one.
        if actions.pressed("jump"):
            state.jump_pressed_at = time.step
        if actions.pressed("fly"):
            state.fly_pressed_at = time.step
        # Clicks in successive ticks would otherwise look like one held button.
        state.was_digging &= not actions.pressed("break")
        state.was_using &= not actions.pressed("place")

        intent.move = _direction(player.yaw, actions.axis("back", "forward"), actions.axis("left", "right"))
        intent.jump = actions.held("jump") or state.jump_pressed_at == time.step
        # A stick is hard to hold clicked while steering, so on a pad a sprint lasts until the player stops.
        runs_on = intent.sprint and devices.using_pad and any(intent.move)
        intent.sneak, intent.sprint = actions.held("sneak"), actions.held("sprint") or runs_on
        intent.dig, intent.use = actions.held("break"), actions.held("place")


def control_added(world: World, entity: Entity, _: Controlled) -> None:
    if world.try_get(entity, Intent) is None:
        world.add(entity, Intent())


def control_removed(world: World, entity: Entity, _: Controlled) -> None:
    """Keys that are down would otherwise stay down for that player."""
    if (intent := world.try_get(entity, Intent)) is not None:
        intent.move = Vec3()
        intent.jump = intent.sneak = intent.sprint = intent.dig = intent.use = False


def _direction(yaw: float, ahead: float, right: float) -> Vec3:
    """Only yaw steers, so looking down does not slow a walk or sink a flight."""
    sin, cos = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    return Vec3(right * cos - ahead * sin, 0, -right * sin - ahead * cos) / max(math.hypot(ahead, right), 1)
