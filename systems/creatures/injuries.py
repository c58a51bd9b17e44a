"""A creature that is hurt flashes, is knocked back and may flee. One that has died falls over and puffs away."""

import math
from functools import partial
from random import Random

from pyglm import glm

from ecsworld.components import Animation, Body, Creature, Health, Hunter, Material, NavAgent, Transform, Wander
from ecsworld.components.creatures import Flash, Fleeing, Parked, Vanishing
from ecsworld.core.time import Time
from ecsworld.creatures.api import Creatures
from ecsworld.creatures.errands import call_out, release, show_clip, take_over, vanish
from ecsworld.creatures.population import Kill, Kills, feet_of, turn_of
from ecsworld.creatures.surroundings import Surroundings
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.health.events import Died, Hurt
from ecsworld.maths import Vec3, heading
from ecsworld.particles.particles import Particles
from ecsworld.props.placement import Placement

FLASH_SECONDS, FLEE_SECONDS = 0.25, 4.0
FALL_SECONDS, VANISH_SECONDS = 0.3, 0.8
KNOCKBACK, HOP = 9.0, 4.5
"""Blocks a second, for a body no larger than a sheep's."""
_SHEEP_VOLUME = 1.0
_FLEE_STEPS, _FLEE_BLOCKS = 10, 9
_FLEE_PACE, _FASTEST_FLIGHT = 4.5, 4.0
"""Times its walking speed; and blocks a second, which a player can just outwalk."""


def flinch(world: World, hurt: Hurt) -> None:
    entity = hurt.entity
    is_creature = any(world.try_get(entity, part) is not None for part in (Creature, Hunter))
    if not is_creature or world.try_get(entity, Transform) is None:
        return
    now, feet = world.resource(Time).elapsed, feet_of(world, entity)
    _flash(world, entity, now)
    threat = feet if hurt.by is None or world.try_get(hurt.by, Transform) is None else feet_of(world, hurt.by)
    away, body = Vec3(feet.x - threat.x, 0, feet.z - threat.z), world.try_get(entity, Body)
    if body is not None and (distance := math.hypot(away.x, away.z)) > 1e-6:
        share = (_SHEEP_VOLUME / max(body.width**2 * body.height, _SHEEP_VOLUME)) ** 0.5
        body.velocity = away * (KNOCKBACK * share / distance) + Vec3(0, HOP * share if body.on_ground else 0, 0)
    is_free = all(world.try_get(entity, part) is None for part in (Hunter, Parked, Vanishing))
    if is_free and world.try_get(entity, Wander) is not None:
        world.add(entity, Fleeing(threat, now + FLEE_SECONDS))
        _run_from(world, entity, threat)
    call_out(world, entity, pitch=1.25)


def creature_died(world: World, died: Died) -> None:
    entity, now = died.entity, world.resource(Time).elapsed
    creature, health = world.try_get(entity, Creature), world.try_get(entity, Health)
    # An earlier handler may have healed it.
    if creature is None or (health is not None and health.points > 0) or world.try_get(entity, Transform) is None:
        return
    if creature.wild and (kind := world.resource(Creatures).find(creature.name)) is not None:
        feet = feet_of(world, entity)
        world.resource(Kills).add(Kill(kind.name, feet.x, feet.z, now + kind.respawn), now)
    if world.try_get(entity, Vanishing) is None:
        vanish(world, entity, falls=True)


def creature_injuries(world: World, dt: float) -> None:
    holders, now = world.resource(Store).holders, world.resource(Time).elapsed
    for entity, (flash,) in world.query(Flash) if Flash in holders else ():
        if now >= flash.until:
            world.remove(entity, Flash)
    for entity, (vanishing, transform) in world.query(Vanishing, Transform) if Vanishing in holders else ():
        _show_vanishing(world, entity, vanishing, transform, now - vanishing.since)
    fleeing = world.query(Fleeing, NavAgent, Transform) if Fleeing in holders else []
    for entity, (flight, agent, _) in turn_of(world, fleeing, _FLEE_STEPS):
        if now >= flight.until or world.try_get(entity, Wander) is None:
            release(world, entity)
        elif agent.state != "moving":
            _run_from(world, entity, flight.threat)


def flash_removed(world: World, entity: Entity, flash: Flash) -> None:
    for primitive, material in flash.materials.items():
        if world.alive(primitive):
            world.remove(primitive, Material) if material is None else world.add(primitive, material)


def _flash(world: World, entity: Entity, now: float) -> None:
    """It tints the primitives and not the prop, whose Material would be saved."""
    world.remove(entity, Flash)
    if (placement := world.try_get(entity, Placement)) is not None:
        before = {primitive: world.try_get(primitive, Material) for primitive in placement.primitives}
        for primitive in before:
            world.add(primitive, Material("#ff6a5c", emissive=(0.33, 0.02, 0.02)))
        world.add(entity, Flash(now + FLASH_SECONDS, before))


def _run_from(world: World, entity: Entity, threat: Vec3) -> None:
    """Of a few ways, it takes the one that gets furthest."""
    land, feet = world.resource(Surroundings), feet_of(world, entity)
    random, away = Random(hash((world.resource(Time).step, feet.x))), Vec3(feet.x - threat.x, 0, feet.z - threat.z)
    angle = math.atan2(away.x, away.z) + random.uniform(-0.4, 0.4) if any(away) else random.uniform(0, math.tau)
    ways = (Vec3(math.sin(angle + turn), 0, math.cos(angle + turn)) for turn in (0, -1.2, 1.2))
    goal = max((land.walk_towards(feet, feet + way * _FLEE_BLOCKS) for way in ways), key=partial(math.dist, threat))
    agent, wander = take_over(world, entity), world.get(entity, Wander)
    agent.target, agent.stop_distance = goal, 0.8
    agent.speed = max(min(_FLEE_PACE * wander.speed, _FASTEST_FLIGHT), wander.speed, 0)
    runs = agent.speed > 0 and math.dist(goal, feet) > agent.stop_distance
    if runs:
        # A wanderer turns too slowly to get away.
        world.get(entity, Transform).rotation = heading(math.degrees(math.atan2(goal.x - feet.x, goal.z - feet.z)))
    show_clip(world, entity, *(("run", "walk") if runs else ("idle",)))


def _show_vanishing(world: World, entity: Entity, vanishing: Vanishing, transform: Transform, age: float) -> None:
    body = world.try_get(entity, Body)
    if age >= VANISH_SECONDS:
        if (particles := world.try_resource(Particles)) is not None:
            height = 1.0 if body is None else min(body.height, 3.0)
            middle, color = feet_of(world, entity) + Vec3(0, 0.3, 0), "#f2efe8" if vanishing.falls else "#6b6478"
            particles.burst(middle, 18, color=color, soft=True, speed=1.6, size=0.45 * height, life=0.7, spread=0.4)
        world.despawn(entity)
    elif vanishing.falls:
        tilt = math.radians(88) * min(age / FALL_SECONDS, 1.0) ** 2
        transform.rotation = vanishing.rotation * glm.angleAxis(tilt, Vec3(0, 0, 1))
        if (animation := world.try_get(entity, Animation)) is not None:
            animation.speed = 0
    else:
        transform.scale = vanishing.scale * max(1 - (age / VANISH_SECONDS) ** 2, 0.05)
