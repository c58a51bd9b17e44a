"""Carries each body along with the prop that it stands on.

It runs once props and their nodes have their places for this frame, and before the eye is placed, so a rider
neither lags nor shakes at any frame rate.
"""

import math

import numpy as np
from pyglm import glm

from ecsworld.components import Body, Parent, Player, Transform
from ecsworld.components.player import Footing, Ride
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, heading
from ecsworld.physics.walking import walk
from ecsworld.props.colliders import Colliders
from ecsworld.props.placements import Placements
from ecsworld.props.surroundings import Surroundings
from ecsworld.render.prop_tables import PropTables
from ecsworld.voxel.layout import Array

FASTEST, LEAST_LEAP = 60.0, 1.5
"""A prop that goes faster than this, and further than that in a frame, has been put elsewhere, and goes alone."""
_STILL = 1e-7


def riding(world: World, dt: float) -> None:
    for entity, (transform, body, footing) in world.query(Transform, Body, Footing):
        if (ride := footing.ride) is None:
            continue
        placement, _ = world.resource(Placements).rows.at.get(ride.row, (None, None))
        if (
            placement is None
            or placement.entity != ride.prop
            or glm.distance(transform.position, footing.feet) > LEAST_LEAP
        ):
            footing.ride = None
        elif (change := _change(world, ride)) is not None:
            _carry(world, entity, transform, body, ride, change, max(FASTEST * dt, LEAST_LEAP))
            footing.feet = Vec3(transform.position)


def _change(world: World, ride: Ride) -> tuple[Array, Array] | None:
    """The part's matrix in the last frame and in this one, if they differ."""
    tables = world.resource(PropTables)
    before, now = tables.matrices[ride.row], _world_matrix(world, ride.prop) @ tables.offsets[ride.row]
    differ = np.abs(now - before)[:3, :3].max() > 1e-9 * np.abs(before[:3, :3]).max()
    moved = differ or np.abs(now - before)[:3, 3].max() > _STILL
    return (before, now) if moved and np.isfinite(now).all() else None


def _carry(
    world: World, entity: Entity, transform: Transform, body: Body, ride: Ride, change: tuple[Array, Array], most: float
) -> None:
    before, now = change
    feet = Vec3(transform.position)
    # A floor may be scaled to no thickness, so its matrix need not have an inverse.
    turn = np.identity(3) + (now - before)[:3, :3] @ np.linalg.pinv(before[:3, :3])
    motion = Vec3(*turn @ (tuple(feet) - before[:3, 3]) + now[:3, 3]) - feet
    if not glm.length(motion) <= most:
        return
    around = Surroundings(world, entity, body)
    # Whatever moves with the prop is still where it was in the last frame.
    around.ignore(world.resource(Colliders).lineage(ride.prop)[-1])
    space = around.space(around.near(feet, motion, abs(motion.y) + 0.1))
    transform.position = walk(space, feet, motion, 0.0, False, False).feet
    degrees = math.degrees(math.atan2(turn[0, 2] - turn[2, 0], turn[0, 0] + turn[2, 2]))
    if (player := world.try_get(entity, Player)) is not None:
        player.yaw += degrees
    elif degrees:
        transform.rotation = heading(degrees) * transform.rotation


def _world_matrix(world: World, entity: Entity | None) -> Array:
    """As the transforms system is about to find it."""
    matrix = glm.dmat4()
    while entity is not None and (local := world.try_get(entity, Transform)) is not None:
        turn = glm.mat4_cast(glm.normalize(local.rotation))
        matrix = glm.dmat4(glm.translate(local.position) * turn * glm.scale(local.scale) * matrix)
        parent = world.try_get(entity, Parent)
        entity = None if parent is None else parent.entity
    return np.array(matrix)
