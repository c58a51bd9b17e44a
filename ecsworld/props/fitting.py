"""Scales a prop to a height, and rests it on the ground."""

import math

import numpy as np

from ecsworld.components import Parent, Transform
from ecsworld.components.props import Fitting, Resting
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Vec3, linear_part
from ecsworld.models.prepared import Prepared
from ecsworld.voxel.layout import Array
from ecsworld.voxel.store import VoxelStore


def fit_prop(world: World, entity: Entity, prepared: Prepared, fitting: Fitting) -> None:
    transform = world.get(entity, Transform)
    # Grounding comes after sizing, but is worth doing even when sizing fails.
    try:
        if fitting.height is not None:
            turn = _inherited(world, entity) @ linear_part(transform.rotation, Vec3(1))
            transform.scale = Vec3(scale_for_height(prepared, turn, fitting.height))
    finally:
        world.remove(entity, Resting)
        if fitting.grounded:
            _rest_on_ground(world, entity, transform, prepared, fitting)


def _rest_on_ground(world: World, entity: Entity, transform: Transform, prepared: Prepared, fitting: Fitting) -> None:
    """Edits play no part, and a prop that levels ignores other pads, so the order of loading cannot matter."""
    landscape, (x, _, z) = world.resource(VoxelStore).landscape, transform.position
    ground = landscape.surface(x, z, levelled=not fitting.levels_ground)
    if ground is None:
        ground = landscape.terrain.spawn().position[1]
    if fitting.levels_ground:
        ground = math.ceil(ground)
    else:
        world.add(entity, Resting(x, z, ground))
    lowest = prepared.span(linear_part(transform.rotation, transform.scale)[1])[0]
    transform.position.y = ground - lowest - fitting.sink


def scale_for_height(prepared: Prepared, turn: Array, height: float) -> float:
    """turn takes the model to the world, but for the scale that is sought."""
    low, high = prepared.span(turn[1])
    if high - low <= 1e-6 * max(abs(low), abs(high), np.ptp(prepared.span(turn[0])), 1e-30):
        raise BadValueError("The model is flat, so no scale gives it that height. Use scale instead.")
    return height / (high - low)


def _inherited(world: World, entity: Entity) -> Array:
    turn = np.identity(3)
    while (parent := world.try_get(entity, Parent)) and (above := world.try_get(parent.entity, Transform)):
        entity, turn = parent.entity, linear_part(above.rotation, above.scale) @ turn
    return turn
