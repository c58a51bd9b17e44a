"""Moves a body out of the blocks that it is inside."""

import numpy as np

from ecsworld.blocks.solids import Solids
from ecsworld.bodies.kernels.burial import find_buried
from ecsworld.collision.bodies import Bodies
from ecsworld.components import Body, Parent, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Array, Vec3, to_position
from ecsworld.voxel.storage.store import VoxelStore


def ground_is_ready(world: World) -> bool:
    """Until its prop is loaded, a levelled floor or a carved room is still under the old ground."""
    return world.try_resource(Solids) is not None and not world.resource(VoxelStore).is_reshaping


def unbury_rows(world: World, rows: Array) -> None:
    """For any number of bodies, of which few are buried."""
    bodies, buried = world.resource(Bodies), np.zeros(len(rows), np.bool_)
    while len(rows):
        find_buried(bodies.crowd(), bodies.space.arrays(), rows, buried)
        if not bodies.space.fill_misses():
            break
    for entity in [bodies.entity(row) for row in rows[buried].tolist()]:
        unbury(world, entity, world.get(entity, Transform), world.get(entity, Body))


def unbury(world: World, entity: Entity, transform: Transform, body: Body) -> None:
    if world.try_get(entity, Parent) is not None:
        return
    feet = to_position(transform.position, f"The position of entity {entity}")
    if (free := world.resource(Solids).free_place(feet, body.width, body.height)) != feet:
        transform.position, body.moved, body.stepped = free, Vec3(), 0.0
        if free.y != feet.y:
            body.velocity.y = 0.0
