"""Moves bodies out of blocks that appear on them. Players have a system of their own."""

from ecsworld.bodies.unburying import ground_is_ready, unbury
from ecsworld.components import Body, Player, Transform
from ecsworld.ecs.world import World
from ecsworld.maths import to_cell
from ecsworld.voxel.storage.store import VoxelStore


def unbury_bodies(world: World, dt: float) -> None:
    if not ground_is_ready(world) or not (changed := world.resource(VoxelStore).changed):
        return
    for entity, (transform, body) in world.query(Transform, Body):
        x, _, z = to_cell(transform.position)
        if changed.get((x >> 4, z >> 4)) and not body.floats and world.try_get(entity, Player) is None:
            unbury(world, entity, transform, body)
