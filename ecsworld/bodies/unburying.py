"""Moves a body out of the blocks that it is inside."""

from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Parent, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, to_position
from ecsworld.voxel.storage.store import VoxelStore


def ground_is_ready(world: World) -> bool:
    """Until its prop is loaded, a levelled floor is still under the old ground."""
    return world.try_resource(Solids) is not None and not world.resource(VoxelStore).landscape.awaits_pads


def unbury(world: World, entity: Entity, transform: Transform, body: Body) -> None:
    if world.try_get(entity, Parent) is not None:
        return
    feet = to_position(transform.position, f"The position of entity {entity}")
    if (free := world.resource(Solids).free_place(feet, body.width, body.height)) != feet:
        transform.position, body.moved, body.stepped = free, Vec3(), 0.0
        if free.y != feet.y:
            body.velocity.y = 0.0
