"""Hunters notice players, chase them and strike."""

import math

from ecsworld.collision.colliders import Colliders
from ecsworld.components import Animation, Body, Creature, Health, Hunter, NavAgent, Player, Transform, Wander
from ecsworld.components.animals import Stroll
from ecsworld.components.creatures import Chase, Parked, Vanishing, WindUp
from ecsworld.components.navigation import Cautious
from ecsworld.core.time import Time
from ecsworld.creatures.api import Creatures
from ecsworld.creatures.errands import call_out, clip_named, release, show_clip, take_over
from ecsworld.creatures.population import feet_of, turn_of
from ecsworld.creatures.surroundings import Surroundings
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.health.events import Damage, Hurt
from ecsworld.maths import Vec3, heading

THINK_STEPS = 18
MEMORY = 6.0
"""Seconds for which it follows a player that it cannot see."""
_LOOK_SECONDS = 1.0
_GIVE_UP = 1.5
"""Times its sight."""
_LUNGE = 0.35
"""Blocks by which a strike outreaches the start of its wind-up, so that dodging takes a step and not a twitch."""
_RUN_SPEED = 2.5
_PERSON = Body()


def hunting(world: World, dt: float) -> None:
    holders = world.resource(Store).holders
    if Hunter not in holders:
        return
    now = world.resource(Time).elapsed
    for entity, (wind_up, hunter, chase) in world.query(WindUp, Hunter, Chase) if WindUp in holders else ():
        if now >= wind_up.strikes_at and world.remove(entity, WindUp) is not None:
            _strike(world, entity, hunter, chase, now)
    if rows := turn_of(world, world.query(Hunter, Transform, without=(Parked, Vanishing)), THINK_STEPS):
        players = world.query(Player, Health, Transform)
        prey = {entity: feet_of(world, entity) for entity, (_, health, _) in players if health.points > 0}
        for entity, (hunter, _) in rows:
            if not _can_act(world, entity):
                release(world, entity)
            elif (pursuit := world.try_get(entity, Chase)) is None:
                _look_for_prey(world, entity, hunter, prey, now)
            elif world.try_get(entity, WindUp) is None:
                _pursue(world, entity, hunter, pursuit, prey, now)


def hunter_removed(world: World, entity: Entity, _: Hunter) -> None:
    if world.try_get(entity, Chase) is not None and world.try_get(entity, Transform) is not None:
        release(world, entity)


def retaliate(world: World, hurt: Hurt) -> None:
    """A Hunter turns on a player who hurts it, seen or not."""
    entity, by = hurt.entity, hurt.by
    if by is None or by == entity or world.try_get(by, Player) is None or world.try_get(entity, Hunter) is None:
        return
    if all(world.try_get(entity, state) is None for state in (Chase, Parked, Vanishing)):
        world.add(entity, Chase(by, world.resource(Time).elapsed))


def _can_act(world: World, entity: Entity) -> bool:
    health, creature = world.try_get(entity, Health), world.try_get(entity, Creature)
    is_known = creature is None or creature.name in world.resource(Creatures)
    return world.alive(entity) and is_known and (health is None or health.points > 0)


def _look_for_prey(world: World, entity: Entity, hunter: Hunter, prey: dict[Entity, Vec3], now: float) -> None:
    agent, feet = world.try_get(entity, NavAgent), feet_of(world, entity)
    # One that has a Stroll has had its Wander taken away, and one with a target is on the game's patrol.
    if all(world.try_get(entity, part) is None for part in (Wander, Stroll)) and (not agent or agent.target is None):
        world.add(entity, Wander(radius=8, speed=min(hunter.speed, 1.0)))
    for distance, target in sorted((math.dist(feet, place), target) for target, place in prey.items()):
        if distance <= hunter.sight and target != entity and _sees(world, entity, target):
            world.add(entity, chase := Chase(target, now))
            call_out(world, entity)
            _pursue(world, entity, hunter, chase, prey, now)
            return


def _pursue(world: World, entity: Entity, hunter: Hunter, chase: Chase, prey: dict[Entity, Vec3], now: float) -> None:
    if not world.alive(entity):
        return
    feet = feet_of(world, entity)
    distance = math.dist(feet, prey[chase.target]) if chase.target in prey else math.inf
    if distance > _GIVE_UP * hunter.sight or now - chase.seen_at > MEMORY:
        release(world, entity)
        return
    if now - chase.seen_at > _LOOK_SECONDS:
        nearest = min(prey, key=lambda player: math.dist(feet, prey[player]))
        if (seen := next((it for it in {nearest: 0, chase.target: 0} if _sees(world, entity, it)), None)) is not None:
            chase.target, chase.seen_at = seen, now
    agent = take_over(world, entity)
    world.remove(entity, Cautious)
    if (
        now >= chase.ready_at
        and _gap(world, entity, chase.target) <= hunter.reach
        and _sees(world, entity, chase.target)
    ):
        _wind_up(world, entity, hunter, chase, now)
        return
    if agent.target != chase.target or agent.speed != hunter.speed:
        widths = _body(world, entity).width + _body(world, chase.target).width
        agent.target, agent.speed, agent.stop_distance = chase.target, hunter.speed, widths / 2 + 0.7 * hunter.reach
    gaits = ("run", "walk") if hunter.speed > _RUN_SPEED else ("walk", "run")
    show_clip(world, entity, *(gaits if agent.state == "moving" else ("idle",)))


def _wind_up(world: World, entity: Entity, hunter: Hunter, chase: Chase, now: float) -> None:
    way = feet_of(world, chase.target) - feet_of(world, entity)
    world.get(entity, NavAgent).target = None
    world.get(entity, Transform).rotation = heading(math.degrees(math.atan2(way.x, way.z)))
    world.add(entity, WindUp(now + hunter.wind_up))
    if (clip := clip_named(world, entity, "attack")) is not None:
        if (animation := world.try_get(entity, Animation)) is None:
            world.add(entity, animation := Animation())
        animation.fade = 0.1
        animation.play(clip, then=clip_named(world, entity, "idle"))


def _strike(world: World, entity: Entity, hunter: Hunter, chase: Chase, now: float) -> None:
    chase.ready_at, target = now + hunter.cooldown, chase.target
    if not _can_act(world, entity) or any(world.try_get(it, Transform) is None for it in (entity, target)):
        return
    if _gap(world, entity, target) <= hunter.reach + _LUNGE and _sees(world, entity, target):
        creature = world.try_get(entity, Creature)
        world.emit(Damage(target, hunter.damage, by=entity, cause="attack" if creature is None else creature.name))


def _body(world: World, entity: Entity) -> Body:
    return world.try_get(entity, Body) or _PERSON


def _gap(world: World, entity: Entity, target: Entity) -> float:
    """Between their bodies."""
    own, other, way = _body(world, entity), _body(world, target), feet_of(world, target) - feet_of(world, entity)
    across = math.hypot(way.x, way.z) - (own.width + other.width) / 2
    return math.hypot(max(across, 0), max(way.y - own.height, -way.y - other.height, 0))


def _sees(world: World, entity: Entity, target: Entity) -> bool:
    """Whether its head has a clear line to the target's head or waist. Props that have a Body hide nothing."""
    eye = feet_of(world, entity) + Vec3(0, 0.8 * _body(world, entity).height, 0)
    feet, height = feet_of(world, target), _body(world, target).height
    ignored = world.resource(Store).holders.get(Body, set())
    if entity not in ignored or target not in ignored:
        ignored = ignored | {entity, target}
    for point in (feet + Vec3(0, 0.9 * height, 0), feet + Vec3(0, 0.45 * height, 0)):
        if point == eye:
            return True
        is_clear = world.resource(Surroundings).is_clear(eye, point)
        if is_clear and world.resource(Colliders).ray(eye, point - eye, ignored, False) is None:
            return True
    return False
