"""Turns the movement keys into the player's velocity."""

import math

from ecsworld.components import Body, Player
from ecsworld.components.player import Stance
from ecsworld.core.input import Input
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3

# Blocks a second.
WALK, SPRINT, SNEAK, SWIM, FLY, FAST_FLY = 4.5, 7.0, 1.5, 2.8, 12.0, 30.0
JUMP = 8.7
"""Clears one block and not two."""
LEAVE_WATER = 7.0
# How quickly velocity follows the keys, per second.
GROUND_GRIP, AIR_GRIP, WATER_GRIP, FLIGHT_GRIP = 20.0, 6.0, 7.0, 9.0
DOUBLE_TAP = 0.28
SNEAK_DROP = 0.3
EYE_EASING = 14.0


def movement(world: World, dt: float) -> None:
    actions, time = world.resource(Input), world.resource(Time)
    for _, (player, body, stance) in world.query(Player, Body, Stance):
        _toggle_flight(actions, time.step * dt, player, stance)
        sneaking = actions.held("sneak") and not player.flying and not body.in_liquid
        speed, grip = _pace(actions, player, body, sneaking)
        ahead, aside = actions.axis("back", "forward"), actions.axis("left", "right")
        # Only yaw steers, so looking down does not slow a walk or sink a flight.
        sin, cos = math.sin(math.radians(player.yaw)), math.cos(math.radians(player.yaw))
        wish = Vec3(aside * cos - ahead * sin, 0, -aside * sin - ahead * cos) * (
            speed / (math.hypot(ahead, aside) or 1)
        )
        rise = actions.axis("sneak", "jump")
        wish.y = rise * speed if player.flying or (body.in_liquid and rise) else body.velocity.y
        body.velocity = body.velocity + (wish - body.velocity) * (1 - math.exp(-grip * dt))
        if actions.held("jump") and not player.flying:
            if body.in_liquid and body.against_wall:
                body.velocity.y = LEAVE_WATER
            elif body.on_ground and not body.in_liquid:
                body.velocity.y = JUMP
        body.floats, body.holds_edge = player.flying, sneaking
        stance.eye_drop += body.stepped
        stance.eye_drop += (SNEAK_DROP * sneaking - stance.eye_drop) * (1 - math.exp(-EYE_EASING * dt))


def _toggle_flight(actions: Input, now: float, player: Player, stance: Stance) -> None:
    toggled = actions.pressed("fly")
    if actions.pressed("jump"):
        double = now - stance.last_jump < DOUBLE_TAP
        stance.last_jump = -math.inf if double else now
        toggled |= double
    player.flying ^= toggled


def _pace(actions: Input, player: Player, body: Body, sneaking: bool) -> tuple[float, float]:
    sprinting = actions.held("sprint")
    if player.flying:
        return FAST_FLY if sprinting else FLY, FLIGHT_GRIP
    if body.in_liquid:
        return SWIM * (1.4 if sprinting else 1.0), WATER_GRIP
    return SNEAK if sneaking else SPRINT if sprinting else WALK, GROUND_GRIP if body.on_ground else AIR_GRIP
