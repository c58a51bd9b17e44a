"""Moves players out of blocks, however they came to be there, and other bodies out of blocks that appear on them."""

from dataclasses import dataclass

from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Parent, Player, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, to_cell, to_position
from ecsworld.voxel.storage.store import VoxelStore


@dataclass(slots=True)
class Unburying:
    started: bool = False
    """Whether the place where the players start has been checked."""


def unbury_players(world: World, dt: float) -> None:
    state = world.resource(Unburying)
    # Settling for a picture takes no time, and leaves the eye exactly where it was put.
    if (state.started and not dt) or not _ground_is_ready(world):
        return
    state.started = True
    for entity, (_, transform, body) in world.query(Player, Transform, Body):
        _unbury(world, entity, transform, body)


def unbury_bodies(world: World, dt: float) -> None:
    if not _ground_is_ready(world) or not (changed := world.resource(VoxelStore).changed):
        return
    for entity, (transform, body) in world.query(Transform, Body):
        x, _, z = to_cell(transform.position)
        if changed.get((x >> 4, z >> 4)) and not body.floats and world.try_get(entity, Player) is None:
            _unbury(world, entity, transform, body)


def _ground_is_ready(world: World) -> bool:
    """Until its prop is loaded, a levelled floor is still under the old ground."""
    return world.try_resource(Solids) is not None and not world.resource(VoxelStore).landscape.awaits_pads


def _unbury(world: World, entity: Entity, transform: Transform, body: Body) -> None:
    if world.try_get(entity, Parent) is not None:
        return
    feet = to_position(transform.position, f"The position of entity {entity}")
    if (free := world.resource(Solids).free_place(feet, body.width, body.height)) != feet:
        transform.position, body.moved, body.stepped = free, Vec3(), 0.0
        if free.y != feet.y:
            body.velocity.y = 0.0
