"""Looks at each creature once a second: despawns the wild ones that are not wanted, and parks the far ones."""

import math
from functools import partial
from random import Random

from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.components import Creature, Health, Hunter, Label, Parent, Transform
from ecsworld.components.animals import Stroll
from ecsworld.components.creatures import Errand, Parked, PoseRate, Vanishing
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.creatures.api import Creatures
from ecsworld.creatures.built_places import BuiltPlaces
from ecsworld.creatures.errands import call_out, release, stand_still, vanish
from ecsworld.creatures.habitats import PLAIN_VIEW
from ecsworld.creatures.kinds import CreatureKind
from ecsworld.creatures.population import RANGE, feet_of, is_allowed, is_night, level_distance, turn_of, watchers
from ecsworld.creatures.surroundings import Surroundings
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, to_cell

UPKEEP_STEPS = 60
WAKE_STEPS = 20
DAYLIGHT = 10
"""The sky light that drives off a creature of the night. The ground under a tree has more."""
_CLOSE, _FAR = 14.0, 32.0
_CROWD = 48
_PROWL_SPEED = 0.15
_CALL_CHANCE, _HEARD_WITHIN = 1 / 25, 32.0
_TURNOVER_CHANCE = 1 / 30
"""That a far creature of the dark goes in a given second, so that those in empty caves do not use up the numbers."""


def creature_upkeep(world: World, dt: float) -> None:
    holders = world.resource(Store).holders
    # No chunk is wanted before the first tick has ended.
    if Creature not in holders or not world.resource(ChunkMap).wanted:
        return
    if Parked in holders and world.resource(Time).step % WAKE_STEPS == 0:
        _wake(world)
    if rows := turn_of(world, world.query(Creature, Transform, without=(Parked, Vanishing)), UPKEEP_STEPS):
        players = [player.feet for player in watchers(world)]
        for entity, (creature, _) in rows:
            if world.alive(entity):
                _look_after(world, entity, creature, players)


def _look_after(world: World, entity: Entity, creature: Creature, players: list[Vec3]) -> None:
    kind, feet = world.resource(Creatures).find(creature.name), feet_of(world, entity)
    is_simulated = world.resource(Surroundings).is_simulated(feet.x, feet.z)
    if (health := world.try_get(entity, Health)) is not None and health.points <= 0:
        vanish(world, entity, falls=True)  # The world was saved as it fell, or its points were assigned.
        return
    chance = Random(hash((world.resource(StartOptions).seed, world.resource(Time).step, feet.x))).random()
    if kind is not None and creature.wild and players:
        is_far = min(level_distance(feet, player) for player in players) > RANGE
        is_lost = is_far or feet.y < 0 or not (is_simulated or _is_wanted(world, feet))
        is_unwelcome = not is_lost and _is_unwelcome(world, kind, feet)
        is_spare = kind.when == "dark" and chance < _TURNOVER_CHANCE and world.try_get(entity, Errand) is None
        is_spare = is_spare and min(math.dist(feet, player) for player in players) > PLAIN_VIEW
        if (is_lost or is_unwelcome or is_spare) and not _is_kept(world, entity, kind, feet):
            vanish(world, entity, falls=False) if is_unwelcome else world.despawn(entity)
            return
    if kind is None or not (is_simulated or world.try_get(entity, Parent) is not None):
        stand_still(world, entity)
        world.remove(entity, PoseRate)
        world.add(entity, Parked())
        return
    if creature.wild and kind.nature.hunts and players:
        _prowl(world, entity, min(players, key=partial(math.dist, feet)))
    nearest = min(math.dist(feet, place) for place in (world.resource(View).eye, *players))
    _set_pose_rate(world, entity, kind, nearest)
    if chance > 1 - _CALL_CHANCE and nearest < _HEARD_WITHIN:
        call_out(world, entity, 0.7)


def _set_pose_rate(world: World, entity: Entity, kind: CreatureKind, distance: float) -> None:
    holders = world.resource(Store).holders
    if distance < _CLOSE and len(holders[Creature]) - len(holders.get(Parked, ())) <= _CROWD:
        world.remove(entity, PoseRate)
        return
    period, rate = 2 if distance < _FAR else 4, world.try_get(entity, PoseRate)
    if rate is None or rate.period != period:
        world.add(entity, PoseRate(period, list(world.resource(Creatures).kinds).index(kind.name)))


def _prowl(world: World, entity: Entity, player: Vec3) -> None:
    """Its strolls drift towards a player, so that one who stands still is found in the end."""
    if (stroll := world.try_get(entity, Stroll)) is not None and (
        away := math.dist(stroll.home, player)
    ) > _PROWL_SPEED:
        stroll.home = stroll.home + (player - stroll.home) * (_PROWL_SPEED / away)


def _is_wanted(world: World, feet: Vec3) -> bool:
    """Whether its chunk is on its way."""
    return (math.floor(feet.x) >> 4, math.floor(feet.z) >> 4) in world.resource(ChunkMap).wanted


def _is_unwelcome(world: World, kind: CreatureKind, feet: Vec3) -> bool:
    if not is_allowed(world, kind):
        return True
    if kind.when not in ("night", "dark") or is_night(world):
        return False
    light = world.resource(Surroundings).light(*to_cell(feet + Vec3(0, 0.5, 0)))
    return light is not None and light[0] >= DAYLIGHT


def _is_kept(world: World, entity: Entity, kind: CreatureKind, feet: Vec3) -> bool:
    """Whether a player has named it, penned it or is carrying it."""
    label = world.try_get(entity, Label)
    if (label is not None and label.text and not kind.nature.is_labelled) or world.try_get(entity, Parent) is not None:
        return True
    if world.try_get(entity, Hunter) is not None or feet.y < 0:
        return False
    if penned := world.resource(BuiltPlaces).is_penned(to_cell(feet + Vec3(0, 0.5, 0))):
        world.get(entity, Creature).wild = False
    return penned is not False


def _wake(world: World) -> None:
    with world.columns(Transform, Parked) as (entities, (transforms, _)):
        keys = (transforms.position[:, ::2] // 16).astype(int).tolist()
    wanted, creatures, land = world.resource(ChunkMap).wanted, world.resource(Creatures), world.resource(Surroundings)
    for entity in [entity for entity, (x, z) in zip(entities.tolist(), keys, strict=True) if (x, z) in wanted]:
        creature, feet = world.try_get(entity, Creature), feet_of(world, entity)
        if creature is None or (creatures.find(creature.name) is not None and land.is_simulated(feet.x, feet.z)):
            world.remove(entity, Parked)
            release(world, entity)
