"""Takes the local player to a place on the map."""

import math

from ecsworld.blocks.solids import Solids
from ecsworld.bodies.teleport import teleport
from ecsworld.components import Body, Controlled, Parent, Player, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import WORLD_LIMIT, Vec3
from ecsworld.player.local import local_player
from ecsworld.voxel.block_types.liquids import burns
from ecsworld.voxel.storage.store import VoxelStore


def traveller(world: World) -> Entity | None:
    """A game that forbids flying would not want travel either, nor would a cutscene."""
    if (entity := local_player(world)) is None:
        return None
    walks = world.try_get(entity, Body) is not None and world.try_get(entity, Controlled) is not None
    return entity if walks and world.get(entity, Player).may_fly else None


def ground_at(world: World, x: int, z: int) -> Vec3:
    """The middle of the top of a column, on ground, water or a roof, and under any tree."""
    if max(abs(x + 0.5), abs(z + 0.5)) > WORLD_LIMIT:
        raise BadValueError(f"The world ends {WORLD_LIMIT:,} blocks from its middle.")
    if (y := world.resource(Solids).surface(x + 0.5, z + 0.5, 0.0)) is None:
        raise BadValueError("There is nothing to stand on there.")
    if burns(world.resource(VoxelStore).state((x, math.floor(y), z))):
        raise BadValueError("It is not safe to stand there.")
    return Vec3(x + 0.5, y, z + 0.5)


def travel(world: World, entity: Entity, feet: Vec3) -> None:
    """If blocks are there, to the nearest room."""
    if world.try_get(entity, Parent) is not None:
        raise BadValueError("You are attached to something. Get off it first.")
    body = world.get(entity, Body)
    teleport(world.get(entity, Transform), body, world.resource(Solids).free_place(feet, body.width, body.height))
