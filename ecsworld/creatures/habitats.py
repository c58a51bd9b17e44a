"""Finds where a kind of creature may spawn."""

import math
from functools import partial
from random import Random

from ecsworld.blocks.api import Blocks
from ecsworld.components import Body, Creature, Light, Transform
from ecsworld.core.faults import Faults
from ecsworld.creatures.built_places import BuiltPlaces
from ecsworld.creatures.kinds import CreatureKind
from ecsworld.creatures.population import Watcher, is_night
from ecsworld.creatures.surroundings import Surroundings
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell, Vec3, heading
from ecsworld.props.builder import PropBuilder
from ecsworld.props.table import PrimitiveTable
from ecsworld.voxel.block_types.states import BlockState

NEAREST = 16.0
"""Blocks from any player, within which nothing spawns."""
PLAIN_VIEW = 32.0
"""Within this, nothing spawns where a player is looking."""
DARK = 3
"""The most light, of the sky by day or of blocks, that counts as dark."""
_CAVE_REACH = 14
"""Blocks above and below a player."""
_VIEW_COSINE = math.cos(math.radians(65))
_PROP_MARGIN = 3.0


def find_height(world: World, kind: CreatureKind, x: int, z: int, near: float, random: Random) -> int | None:
    """Of a floor in a simulated column: the surface, or for a kind that lives in caves too, one near that height."""
    land = world.resource(Surroundings)
    top = land.surface(x, z)
    if kind.when != "dark" and kind.heights is None:
        return top
    low, high = kind.heights or (-math.inf, math.inf)
    floors = land.floors(x, z, int(max(low, near - _CAVE_REACH)), int(min(high, near + _CAVE_REACH)))
    if top is not None and low <= top <= high and (kind.when != "dark" or is_night(world)):
        # From the surface, what is under it would only use up the numbers.
        floors = [top] if near > top - _CAVE_REACH / 2 else floors
    return random.choice(floors) if floors else None


def may_spawn(world: World, kind: CreatureKind, cell: Cell, players: list[Watcher], *, in_view: bool) -> bool:
    """Whether an open cell on a floor suits. The cheap tests come first."""
    (x, y, z), land, builds = cell, world.resource(Surroundings), world.resource(BuiltPlaces)
    feet, is_ground = Vec3(x + 0.5, y, z + 0.5), partial(_is_named, world, kind)
    if kind.heights is not None and not kind.heights[0] <= y <= kind.heights[1]:
        return False
    if any(math.dist(feet, player.feet) < NEAREST for player in players):
        return False
    if (floor := land.state(x, y - 1, z)) is None or not land.has_room(cell, *kind.nature[:2]):
        return False
    if builds.is_built_floor(x, y - 1, z) if kind.on is None else not is_ground(floor):
        return False
    if not in_view and is_in_plain_view(world, feet + Vec3(0, kind.nature.height, 0), players):
        return False
    if builds.is_by_a_build(cell, is_ground) or _is_by_a_prop(world, feet, kind):
        return False
    if kind.when != "dark" and not kind.nature.hunts:
        return True
    if (light := land.light(x, y, z)) is None or light[1] > DARK or _is_by_a_lamp(world, feet):
        return False
    return kind.when != "dark" or light[0] <= DARK or is_night(world)


def is_in_plain_view(world: World, point: Vec3, players: list[Watcher]) -> bool:
    for _, player, feet in players:
        eye = feet + Vec3(0, player.eye_height, 0)
        way, ahead = point - eye, heading(player.yaw) * Vec3(0, 0, -1)
        is_ahead = way.x * ahead.x + way.z * ahead.z > _VIEW_COSINE * math.hypot(way.x, way.z)
        if is_ahead and math.dist(point, eye) < PLAIN_VIEW and world.resource(Surroundings).is_clear(eye, point):
            return True
    return False


def _is_named(world: World, kind: CreatureKind, state: BlockState) -> bool:
    """Whether a block is one of those that a kind spawns on."""
    blocks = world.resource(Blocks)
    block = blocks[state.type.name]
    for name in kind.on or ():
        try:
            if name[1:] in block.groups if name[0] == "#" else blocks[name].name == block.name:
                return True
        except BadValueError as error:
            # Not in add, since a plugin that is set up later may define the block.
            world.resource(Faults).error(f"Creature {kind.name!r}: {error}")
    return False


def _is_by_a_prop(world: World, feet: Vec3, kind: CreatureKind) -> bool:
    table, reach = world.resource(PrimitiveTable), kind.nature.width / 2
    world.resource(PropBuilder).update_boxes()

    def props_within(margin: float) -> set[Entity]:
        low, high = feet - Vec3(margin, 0, margin), feet + Vec3(margin, kind.nature.height, margin)
        return {table.owners[row][0].entity for row in table.within((*low, *high)).tolist()} if len(table) else set()

    moving = (Creature, Body)
    return bool(props_within(reach)) or any(
        all(world.try_get(prop, part) is None for part in moving) for prop in props_within(reach + _PROP_MARGIN)
    )


def _is_by_a_lamp(world: World, feet: Vec3) -> bool:
    return any(
        light.intensity > 0 and math.dist(transform.world_matrix[3].xyz, feet) < light.range
        for _, (light, transform) in world.query(Light, Transform, without=Creature)
    )
