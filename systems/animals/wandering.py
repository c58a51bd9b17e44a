"""Walks each prop that has a Wander from one spot near its home to another, with a rest between."""

import math
from collections.abc import Callable, Sequence
from random import Random

from ecsworld.blocks.solids import Solids
from ecsworld.bodies.fitting import body_for, model_spans
from ecsworld.components import Animation, Body, Creature, NavAgent, Transform
from ecsworld.components.animals import Stroll, Wander
from ecsworld.components.creatures import Errand, Parked
from ecsworld.components.navigation import Cautious
from ecsworld.core.time import Time
from ecsworld.creatures.surroundings import Surroundings
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import WORLD_LIMIT, Vec3
from ecsworld.props.events import AnimationFinished
from ecsworld.props.gaits import is_held
from ecsworld.props.measuring import model_of

ARRIVAL_DISTANCE = 0.4
CLIP_FADE = 0.45
_SHORT_REST = 1.0
_FORWARD = Vec3(0, 0, 1)
_NEEDED = Stroll, Body, NavAgent, Cautious
_BUSY = Errand, Parked
_EACH_STEP, _MOST_STEPS = 8, 15
"""More wanderers than the first take turns, and each has one in at most that many steps."""


def wandering(world: World, dt: float) -> None:
    if Wander not in world.resource(Store).holders:
        return
    for kind in _NEEDED:
        for entity, (_, transform) in world.query(Wander, Transform, without=(kind, *_BUSY)):
            _start_wandering(world, entity, transform)
    solids = world.resource(Solids)
    rows = world.query(Wander, Transform, Stroll, Body, NavAgent, without=_BUSY)
    steps = min(len(rows) // _EACH_STEP + 1, _MOST_STEPS)
    for entity, (wander, transform, stroll, body, agent) in rows[world.resource(Time).step % steps :: steps]:
        stroll.remaining -= dt * steps
        if stroll.goal is not None and not _keeps_walking(world, entity, transform.position, body, stroll, agent):
            stroll.remaining = 0.0
        if stroll.remaining <= 0 and solids.is_loaded(transform.position.x, transform.position.z):
            _next_activity(wander, stroll, transform.position)
            if world.try_get(entity, Creature) is not None:
                _keep_within_reach(world, stroll, transform.position)
            _show_activity(world, entity, wander, stroll)
        if agent.target != stroll.goal or agent.speed != wander.speed:
            agent.target, agent.speed, agent.stop_distance = stroll.goal, max(wander.speed, 0), ARRIVAL_DISTANCE
            agent.state = "idle" if stroll.goal is None else "moving"


def resume_clips(world: World, event: AnimationFinished) -> None:
    wander, stroll = world.try_get(event.prop, Wander), world.try_get(event.prop, Stroll)
    animation = world.try_get(event.prop, Animation)
    if wander is not None and stroll is not None and animation is not None and animation.once:
        _show_activity(world, event.prop, wander, stroll)


def wander_removed(world: World, entity: Entity, wander: Wander) -> None:
    """A NavAgent that has been given another target stays."""
    stroll, agent = world.try_get(entity, Stroll), world.try_get(entity, NavAgent)
    world.remove(entity, Cautious)
    animation = world.try_get(entity, Animation)
    if stroll is not None:
        if agent is not None and agent.target == stroll.goal:
            world.remove(entity, NavAgent)
        elif agent is not None and animation is not None and not animation.once:
            # The agent picks the clips from here on, and would take a rest for one that the game had chosen.
            animation.clip = "" if animation.clip in (wander.rests or ()) else animation.clip
        stroll.goal, stroll.remaining = None, 0.0


def _start_wandering(world: World, entity: Entity, transform: Transform) -> None:
    if (spans := model_spans(world, entity, transform)) is None:
        return
    # It starts as if at the end of a walk, so that it rests first.
    stroll = Stroll(Vec3(transform.position), goal=Vec3(transform.position), nose=spans[2][1])
    for component in (stroll, body_for(world, entity, transform), NavAgent(), Cautious()):
        if world.try_get(entity, type(component)) is None:
            world.add(entity, component)


def _clips(world: World, entity: Entity, wander: Wander) -> tuple[str | None, Sequence[str | None]]:
    """The walk clip and the rest clips. None means the model's rest pose."""
    prepared = model_of(world, entity)
    clip_matching = prepared.clip_matching if prepared else lambda _: None
    walk = clip_matching("walk") if wander.walk is None else wander.walk
    return walk, (clip_matching("idle"),) if wander.rests is None else wander.rests


def _dice(stroll: Stroll) -> Callable[[], float]:
    return Random(f"{stroll.home.x:.2f} {stroll.home.z:.2f} {stroll.choices}").random


def _next_activity(wander: Wander, stroll: Stroll, feet: Vec3) -> None:
    """Starts a rest after a walk, and a walk after a rest."""
    stroll.choices += 1
    random = _dice(stroll)
    if stroll.goal is not None or wander.speed <= 0:
        stroll.goal, stroll.remaining = None, 0.5 + 5 * random()
        return
    angle, distance = math.tau * random(), wander.radius * math.sqrt(random())
    x, _, z = stroll.home + Vec3(math.cos(angle), 0, math.sin(angle)) * distance
    stroll.goal = Vec3(min(max(x, -WORLD_LIMIT), WORLD_LIMIT), feet.y, min(max(z, -WORLD_LIMIT), WORLD_LIMIT))
    stroll.remaining = 2 + 2 * wander.radius / wander.speed


def _keep_within_reach(world: World, stroll: Stroll, feet: Vec3) -> None:
    """A creature lives on rough land, where many spots cannot be walked to."""
    if stroll.goal is not None and (land := world.try_resource(Surroundings)) is not None:
        stroll.goal = land.walk_towards(feet, stroll.goal)
        if stroll.goal == feet:
            stroll.goal, stroll.remaining = None, _SHORT_REST


def _show_activity(world: World, entity: Entity, wander: Wander, stroll: Stroll) -> None:
    animation = world.try_get(entity, Animation)
    if animation is not None and is_held(animation, moving=stroll.goal is not None):
        return
    (clip, rests), random = _clips(world, entity, wander), _dice(stroll)
    if stroll.goal is None and rests:
        random()  # The first number was the length of the rest.
        clip = rests[int(random() * len(rests))]
    if animation is not None and animation.once:
        animation.switch(clip or "")
    elif clip is None:
        world.remove(entity, Animation)
    elif animation is None:
        world.add(entity, Animation(clip, fade=CLIP_FADE))
    else:
        animation.clip, animation.fade = clip, CLIP_FADE


def _keeps_walking(world: World, entity: Entity, feet: Vec3, body: Body, stroll: Stroll, agent: NavAgent) -> bool:
    if stroll.goal is None or agent.state == "arrived":
        return False
    distance = math.dist(feet, stroll.goal)
    if agent.state == "blocked":
        # Or one in a small pen would seldom pick a spot that it can reach.
        stroll.goal = (feet + stroll.goal) / 2
        return distance > 4 * ARRIVAL_DISTANCE
    if distance > stroll.nose + 1:
        return True
    # The Body is only as long as it is wide, so it would come to rest with its head in a wall.
    x, y, z = feet + world.resource(Transforms).rotation(entity) * _FORWARD * (stroll.nose + 0.05)
    solids = world.resource(Solids)
    return not all(solids.boxes((x, y + up, z, x, y + up, z)) for up in (0.5, max(body.height, 1.3)))
