"""Brings a change to the landscape into the loaded chunks, and moves the props that rest there."""

import math
from collections.abc import Collection

from ecsworld.components import Transform
from ecsworld.components.carving import Carves
from ecsworld.components.props import Resting
from ecsworld.ecs.world import World
from ecsworld.voxel.layout import Key
from ecsworld.voxel.storage.store import VoxelStore


def land_changed(world: World, chunks: Collection[Key]) -> None:
    """The chunks follow within the next frames, since there may be hundreds."""
    if chunks:
        world.resource(VoxelStore).regenerate(chunks, at_once=False)
        follow_ground(world, chunks)


def follow_ground(world: World, chunks: Collection[Key]) -> None:
    landscape = world.resource(VoxelStore).landscape
    for entity, (resting, transform) in world.query(Resting, Transform):
        if (math.floor(resting.x) >> 4, math.floor(resting.z) >> 4) not in chunks:
            continue
        ground = landscape.surface(resting.x, resting.z, carved=world.try_get(entity, Carves) is None)
        # A prop that has been moved since it was put on the ground is left where it is.
        is_unmoved = (transform.position.x, transform.position.z) == (resting.x, resting.z)
        if is_unmoved and ground is not None and ground != resting.ground:
            transform.position.y += ground - resting.ground
            resting.ground = ground
