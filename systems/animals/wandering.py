"""Walks each prop that has a Wander from one spot near its home to another, with a rest between."""

import math
from collections.abc import Sequence
from random import Random

from pyglm import glm

from ecsworld.blocks.solids import Solids
from ecsworld.components import Animation, Body, Transform
from ecsworld.components.animals import Stroll, Wander
from ecsworld.components.bodies import LARGEST_BODY
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, linear_part
from ecsworld.props.measuring import model_of

TURN_SPEED = math.radians(130)
"""Radians a second."""
HOP_SPEED = 8.4
"""Enough to clear one block."""
SWIM_UP_SPEED = 1.5
ARRIVAL_DISTANCE = 0.4
CLIP_FADE = 0.45
_UP, _FORWARD = Vec3(0, 1, 0), Vec3(0, 0, 1)


def wandering(world: World, dt: float) -> None:
    solids = world.resource(Solids)
    for entity, (wander, transform) in world.query(Wander, Transform):
        stroll, body = world.try_get(entity, Stroll), world.try_get(entity, Body)
        if stroll is None or body is None:
            _start_wandering(world, entity, transform)
        elif solids.is_loaded(transform.position.x, transform.position.z):
            body.velocity.x = body.velocity.z = 0.0
            stroll.remaining -= dt
            if stroll.goal is not None and not _walk(
                solids, transform, body, stroll.goal, stroll.nose, wander.speed, dt
            ):
                stroll.remaining = 0.0
            if stroll.remaining <= 0:
                _play(world, entity, _next_activity(wander, stroll, *_clips(world, entity, wander)))
            if body.in_liquid:
                body.velocity.y = max(body.velocity.y, SWIM_UP_SPEED)


def wander_removed(world: World, entity: Entity, _: Wander) -> None:
    if (stroll := world.try_get(entity, Stroll)) is not None:
        stroll.goal, stroll.remaining = None, 0.0
    if (body := world.try_get(entity, Body)) is not None:
        body.velocity.x = body.velocity.z = 0.0


def _start_wandering(world: World, entity: Entity, transform: Transform) -> None:
    """Adds a Body and a Stroll once the model is built. Until then the prop has no size, and is not on the ground."""
    if (prepared := model_of(world, entity)) is None:
        return
    spans = list(map(prepared.span, linear_part(glm.dquat(), transform.scale)))
    if world.try_get(entity, Body) is None:
        width, height, length = (max(high - low, 0.1) for low, high in spans)
        world.add(entity, Body(width=min(width, length, LARGEST_BODY), height=min(height, LARGEST_BODY)))
    if world.try_get(entity, Stroll) is None:
        # It starts as if at the end of a walk, so that it rests first.
        world.add(entity, Stroll(Vec3(transform.position), goal=Vec3(transform.position), nose=spans[2][1]))


def _clips(world: World, entity: Entity, wander: Wander) -> tuple[str | None, Sequence[str | None]]:
    """The walk clip and the rest clips. None means the model's rest pose."""
    prepared = model_of(world, entity)
    clip_matching = prepared.clip_matching if prepared else lambda _: None
    walk = clip_matching("walk") if wander.walk is None else wander.walk
    return walk, (clip_matching("idle"),) if wander.rests is None else wander.rests


def _next_activity(wander: Wander, stroll: Stroll, walk: str | None, rests: Sequence[str | None]) -> str | None:
    """Starts a rest after a walk, and a walk after a rest. Returns the clip for it."""
    stroll.choices += 1
    random = Random(f"{stroll.home.x:.2f} {stroll.home.z:.2f} {stroll.choices}").random
    if stroll.goal is not None or wander.speed <= 0:
        stroll.goal, stroll.remaining = None, 0.5 + 5 * random()
        return rests[int(random() * len(rests))] if rests else walk
    angle, distance = math.tau * random(), wander.radius * math.sqrt(random())
    stroll.goal = stroll.home + Vec3(math.cos(angle), 0, math.sin(angle)) * distance
    stroll.remaining = 2 + 2 * wander.radius / wander.speed
    return walk


def _play(world: World, entity: Entity, clip: str | None) -> None:
    if clip is None:
        world.remove(entity, Animation)
    elif (animation := world.try_get(entity, Animation)) is None:
        world.add(entity, Animation(clip, fade=CLIP_FADE))
    else:
        animation.clip, animation.fade = clip, CLIP_FADE


def _walk(solids: Solids, transform: Transform, body: Body, goal: Vec3, nose: float, speed: float, dt: float) -> bool:
    """Returns whether the walk goes on."""
    to_goal, facing = goal - transform.position, transform.rotation * _FORWARD
    if math.hypot(to_goal.x, to_goal.z) < ARRIVAL_DISTANCE:
        return False
    heading = math.atan2(facing.x, facing.z)
    error = math.remainder(math.atan2(to_goal.x, to_goal.z) - heading, math.tau)
    turn = min(max(error, -TURN_SPEED * dt), TURN_SPEED * dt)
    transform.rotation = glm.angleAxis(heading + turn, _UP)
    facing = transform.rotation * _FORWARD
    # While it is still turning, what lies ahead is not in its way: it only waits.
    on_course = abs(error) < 0.1
    ahead = transform.position + facing * (body.width * 0.75 + 0.1)
    if body.on_ground and not body.in_liquid and not _has_ground(solids, ahead):
        return not on_course
    # The Body is only as long as it is wide, so the head would enter a wall before the Body hit it.
    tip = transform.position + facing * nose
    if _has_blocks(solids, tip, 0.5, 0.5) and not _can_hop(solids, tip, body):
        return not on_course
    if body.against_wall and on_course and (body.on_ground or body.in_liquid):
        if not _can_hop(solids, ahead, body):
            return False
        body.velocity.y = HOP_SPEED
    pace = speed * max(math.cos(error), 0.0)
    body.velocity.x, body.velocity.z = facing.x * pace, facing.z * pace
    return True


def _has_ground(solids: Solids, spot: Vec3) -> bool:
    """Whether there is dry ground there, no further down than it can hop back from."""
    for drop in (-0.5, 0.5, 1.5):
        if solids.liquid_at(spot.x, spot.y - drop, spot.z) is not None:
            return False
        if _has_blocks(solids, spot, -drop, -drop):
            return True
    return False


def _can_hop(solids: Solids, spot: Vec3, body: Body) -> bool:
    """Only blocks count, so that a fence keeps it in."""
    return _has_blocks(solids, spot, 0.5, 0.5) and not _has_blocks(solids, spot, 1.3, 1 + body.height)


def _has_blocks(solids: Solids, spot: Vec3, low: float, high: float) -> bool:
    return bool(solids.boxes((spot.x, spot.y + low, spot.z, spot.x, spot.y + high, spot.z)))
