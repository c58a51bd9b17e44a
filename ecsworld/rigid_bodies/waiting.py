"""Which bodies must wait: for a prop that may turn out to be under them, or because they have left the world."""

import numpy as np

from ecsworld.bodies.loading_props import MAP_DISTANCE, UNKNOWN_REACH
from ecsworld.collision.colliders import Colliders
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import WORLD_LIMIT, Array
from ecsworld.props.builder import PropBuilder
from ecsworld.props.table import PrimitiveTable
from ecsworld.rigid_bodies.table import RigidTable, lengths

VOID = 256.0
"""How far below y = 0, and below the lowest prop, a body stops falling."""
_AT_REST = 0.2
_SAMPLED_PROPS = 64


def is_lost(world: World, table: RigidTable, rows: Array) -> Array:
    """A mask of the bodies that are falling with nothing below them, or have crossed the world's edge."""
    middles = table.middles.take(rows, axis=0)
    lost: Array = (middles[:, 1] < -VOID) & (table.velocities.values[rows, 1] <= 0)
    if lost.any():
        props = world.resource(PrimitiveTable)
        is_obstacle = ~np.isin(props.transform_rows[: props.end], table.transform_rows)
        lost &= middles[:, 1] < props.boxes[: props.end, 1][is_obstacle].min(initial=0) - VOID
    if np.abs(middles).max(initial=0) > WORLD_LIMIT:
        lost |= np.abs(middles).max(axis=1) > WORLD_LIMIT
    return lost


def awaits_prop(world: World, table: RigidTable, rows: Array) -> Array:
    """A mask of the bodies near a solid prop that is not built yet. One that is already on its way goes on."""
    waits = np.zeros(len(rows), np.bool_)
    if not (groups := world.resource(PropBuilder).waiting):
        return waits
    colliders, transforms = world.resource(Colliders), world.resource(Transforms)
    solid = (prop for group in groups.values() for prop in group if colliders.shape_of(prop) != "none")
    at = np.array([transforms.row_of[prop] for prop in solid if prop in transforms.row_of], np.int64)
    reaches = UNKNOWN_REACH * np.maximum(np.abs(transforms.bases[at]).max(axis=(1, 2)), 1.0)
    middles = table.middles[rows][:, ::2]
    # In a crowd, a few props stand for all.
    for index in range(0, len(at), len(at) // _SAMPLED_PROPS + 1):
        distances = np.abs(middles - transforms.origins[at[index], ::2]).max(axis=1)
        waits |= distances <= reaches[index]
        if np.abs(transforms.origins[at[index]]).max() > MAP_DISTANCE:
            waits |= distances >= MAP_DISTANCE
    is_still = ~table.started[rows] | table.waiting[rows] | (lengths(table.velocities.values[rows]) < _AT_REST)
    return np.asarray(waits & is_still)
