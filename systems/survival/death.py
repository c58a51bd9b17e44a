"""A survivor with no health leaves a grave, and wakes at home."""

import math

from ecsworld import Creatures, Died, Time, Vec3, World, send_home
from ecsworld.components import Body, Controlled, Creature, Health, Home, Hunter, Inventory, Player, Transform
from ecsworld.survival.components import FULL_BREATH, Survivor
from ecsworld.survival.graves import bury
from ecsworld.survival.players import play, tell

BANNER_SECONDS = 5.0
CLEAR_RADIUS = 24.0
"""Blocks around a player who wakes, from which wild hunters go. Otherwise one death would lead to the next."""
_OBITUARIES = {"fall": "You fell too far", "lava": "You burned in lava", "drowning": "You drowned"}


def note_cause(world: World, event: Died) -> None:
    if (survivor := world.try_get(event.entity, Survivor)) is not None:
        survivor.killed_by = event.cause


def respawn(world: World, dt: float) -> None:
    """A system and not a handler, so that every handler of Died finds the player where it fell."""
    for entity, (survivor, health, inventory, transform, _, _) in world.query(
        Survivor, Health, Inventory, Transform, Player, Body
    ):
        if health.points > 0:
            continue
        grave = bury(world, inventory, transform.position)
        send_home(world, entity)
        health.points, survivor.breath, survivor.woke_at = health.most, FULL_BREATH, world.resource(Time).elapsed
        _clear_hunters(world, transform.position)
        play(world, "die", transform.position)
        where = "at the start" if world.try_get(entity, Home) is None else "at home"
        things = "" if grave is None else " Your things are in a grave at {}, {}, {}. See the map.".format(*grave)
        tell(world, entity, f"You wake {where}.{things}", 15)


def obituary(world: World) -> str | None:
    for _, (survivor, _) in world.query(Survivor, Controlled):
        if world.resource(Time).elapsed - survivor.woke_at < BANNER_SECONDS:
            return _describe(world, survivor.killed_by)
    return None


def _describe(world: World, cause: str) -> str:
    creatures = world.try_resource(Creatures)
    if cause in _OBITUARIES or creatures is None or cause not in creatures:
        return _OBITUARIES.get(cause, "You died")
    name = cause.rpartition(":")[2].replace("_", " ")
    return f"{'An' if name[0] in 'aeiou' else 'A'} {name} killed you"


def _clear_hunters(world: World, place: Vec3) -> None:
    for entity, (creature, _, transform) in world.query(Creature, Hunter, Transform):
        if creature.wild and math.dist(transform.position, place) < CLEAR_RADIUS:
            world.despawn(entity)
