"""Turns each player's Intent into the velocity of their Body."""

import math

from ecsworld.blocks.solids import Solids
from ecsworld.collision.bodies import Bodies
from ecsworld.components import Body, Intent, Player, Transform
from ecsworld.components.player import PlayerState
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, to_vec3
from ecsworld.player.ladders import climbing_velocity
from ecsworld.player.noclip import is_noclipping

# Blocks a second.
WALK, SPRINT, SNEAK, SWIM, FLY, FAST_FLY = 4.5, 7.0, 1.5, 2.8, 12.0, 30.0
JUMP = 8.7
"""Clears one block and not two."""
LEAVE_WATER = 7.0
# How quickly velocity follows the intent, per second.
GROUND_GRIP, AIR_GRIP, WATER_GRIP, FLIGHT_GRIP = 20.0, 6.0, 7.0, 9.0
DOUBLE_TAP = 0.28
"""Seconds between two presses of the jump key that toggle flight."""
SNEAK_DROP = 0.3
EYE_EASING = 14.0
_STILL, _NEGLIGIBLE_SPEED = Vec3(), 1e-7


def movement(world: World, dt: float) -> None:
    step, bodies = world.resource(Time).step, world.resource(Bodies)
    for entity, (player, intent, body, state) in world.query(Player, Intent, Body, PlayerState):
        player.flying = player.may_fly and player.flying != _toggles_flight(state, step, dt)
        bodies.set_noclip(entity, is_noclipping(player))
        move = to_vec3(intent.move, f"The move of entity {entity}'s Intent")
        if not player.flying and not body.in_liquid:
            move.y = 0
        move /= max(math.hypot(*move), 1)
        climb = None if player.flying else _climb(world, entity, body, intent, move)
        state.climbing = climb is not None
        sneaking = intent.sneak and not (player.flying or body.in_liquid or state.climbing)
        if climb is None:
            _steer(player, intent, body, move, sneaking, dt)
        else:
            # The step that follows takes its gravity off again.
            body.velocity = climb + Vec3(0, body.gravity * dt, 0)
        if body.floats != player.flying:
            body.floats = player.flying
        body.holds_edge = sneaking
        state.eye_drop += body.stepped
        state.eye_drop += (SNEAK_DROP * sneaking - state.eye_drop) * (1 - math.exp(-EYE_EASING * dt))


def _climb(world: World, entity: Entity, body: Body, intent: Intent, move: Vec3) -> Vec3 | None:
    if (transform := world.try_get(entity, Transform)) is None:
        return None
    return climbing_velocity(world.resource(Solids), transform.position, body, intent, Vec3(move.x, 0, move.z))


def _steer(player: Player, intent: Intent, body: Body, move: Vec3, sneaking: bool, dt: float) -> None:
    speed, grip = _speed_and_grip(player, intent, body, sneaking)
    wish = move * speed
    rise = min(max(move.y + intent.jump - intent.sneak, -1), 1)
    wish.y = rise * speed if player.flying or (body.in_liquid and rise) else body.velocity.y
    # It comes to a true stop, and is then not written to, so that its body can sleep.
    if (change := wish - body.velocity) != _STILL:
        is_there = max(map(abs, change)) < _NEGLIGIBLE_SPEED
        body.velocity = wish if is_there else body.velocity + change * (1 - math.exp(-grip * dt))
    if intent.jump and not player.flying:
        if body.in_liquid and body.against_wall:
            body.velocity.y = LEAVE_WATER
        elif body.on_ground and not body.in_liquid:
            body.velocity.y = JUMP


def _toggles_flight(state: PlayerState, step: int, dt: float) -> bool:
    """Only key presses do, so a scripted player who jumps twice stays on the ground."""
    double_tap = False
    if state.jump_pressed_at == step:
        double_tap = step * dt - state.last_jump < DOUBLE_TAP
        state.last_jump = -math.inf if double_tap else step * dt
    return double_tap or state.fly_pressed_at == step


def _speed_and_grip(player: Player, intent: Intent, body: Body, sneaking: bool) -> tuple[float, float]:
    if player.flying:
        return FAST_FLY if intent.sprint else FLY, FLIGHT_GRIP
    if body.in_liquid:
        return SWIM * (1.4 if intent.sprint else 1.0), WATER_GRIP
    return SNEAK if sneaking else SPRINT if intent.sprint else WALK, GROUND_GRIP if body.on_ground else AIR_GRIP
