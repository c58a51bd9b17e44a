"""Moving platforms: carries each body along with the prop that it stands on.

It runs once props and their nodes have their positions for this frame, and before the camera is placed, so a rider
neither lags nor jitters at any frame rate.
"""

import math

import numpy as np
from pyglm import glm

from ecsworld.collision.colliders import Colliders
from ecsworld.collision.nearby_props import NearbyProps
from ecsworld.components import Body, Parent, Player, Transform
from ecsworld.components.bodies import BodyState, Platform, PlatformTriangle
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Array, Vec3, heading
from ecsworld.physics.platforms import triangle_frames
from ecsworld.physics.shapes import CollisionShape, CollisionShapes
from ecsworld.physics.space import UP
from ecsworld.physics.walking import walk
from ecsworld.props.table import PrimitiveTable

MAX_SPEED, MIN_TELEPORT = 60.0, 1.5
"""A prop that exceeds both this speed and this distance in a frame has teleported, and leaves its riders."""
_STILL = 1e-7
_LIFT = 0.05
"""A sweep ignores what it starts in, so the search for a foothold starts above the feet."""


def footholds(world: World, dt: float) -> None:
    """Before poses change, records the triangle under each rider of a skinned or morphed part, which has no single
    motion.
    """
    colliders = world.resource(Colliders)
    for _, (transform, body, state) in world.query(Transform, Body, BodyState):
        ride, last, state.foothold = state.ride, state.foothold, None
        if ride is None or not _exists(world, ride) or (shape := colliders.deformed(ride.row)) is None:
            continue
        # During a jump it keeps the triangle that it left.
        vertices = last.vertices if last is not None and last.ride == ride else None
        if body.on_ground or vertices is None or max(vertices) >= len(shape.forest.points):
            above, down = transform.position + UP * _LIFT, UP * -(2 * _LIFT + body.step_height)
            contact = CollisionShapes([shape]).sweep(above, body.width, body.height, down)
            vertices = None if contact is None else tuple(shape.forest.triangles[contact.triangle].tolist())
        if vertices is not None:
            state.foothold = PlatformTriangle(ride, vertices, _corners(shape, vertices))


def riding(world: World, dt: float) -> None:
    for entity, (transform, body, state) in world.query(Transform, Body, BodyState):
        if (ride := state.ride) is None:
            continue
        if not _exists(world, ride) or glm.distance(transform.position, state.feet) > MIN_TELEPORT:
            state.ride = None
        elif (change := _platform_motion(world, ride, state.foothold, transform.position)) is not None:
            _carry(world, entity, transform, body, ride, change, max(MAX_SPEED * dt, MIN_TELEPORT))
            state.feet = Vec3(transform.position)


def body_removed(world: World, entity: Entity, _: Body) -> None:
    world.remove(entity, BodyState)


def _exists(world: World, ride: Platform) -> bool:
    placement, _ = world.resource(PrimitiveTable).owners.get(ride.row, (None, None))
    return placement is not None and placement.entity == ride.prop


def _corners(shape: CollisionShape, vertices: tuple[int, ...]) -> tuple[Vec3, ...]:
    placed = shape.forest.points[list(vertices)] @ shape.matrix[:3, :3].T + shape.matrix[:3, 3]
    return tuple(Vec3(*corner) for corner in placed.tolist())


def _platform_motion(
    world: World, ride: Platform, foothold: PlatformTriangle | None, feet: Vec3
) -> tuple[Array, Array] | None:
    """The platform's matrix in the last frame and in this one. None if it has not moved, or has vanished."""
    table, colliders = world.resource(PrimitiveTable), world.resource(Colliders)
    before, now = table.matrix(ride.row), _world_matrix(world, ride.prop) @ table.offsets[ride.row]
    if not np.isfinite(now).all() or colliders.is_shrunk(ride.row, now):
        return None
    if foothold is not None and (shape := colliders.deformed(ride.row, now)) is not None:
        if (frames := triangle_frames(foothold.corners, _corners(shape, foothold.vertices), feet)) is None:
            return None
        before, now = frames
    differ = np.abs(now - before)[:3, :3].max() > 1e-9 * np.abs(before[:3, :3]).max()
    moved = differ or np.abs(now - before)[:3, 3].max() > _STILL
    return (before, now) if moved else None


def _carry(
    world: World,
    entity: Entity,
    transform: Transform,
    body: Body,
    ride: Platform,
    change: tuple[Array, Array],
    max_distance: float,
) -> None:
    before, now = change
    feet = Vec3(transform.position)
    # A floor may be scaled to no thickness, so its matrix need not have an inverse.
    turn = np.identity(3) + (now - before)[:3, :3] @ np.linalg.pinv(before[:3, :3])
    motion = Vec3(*turn @ (tuple(feet) - before[:3, 3]) + now[:3, 3]) - feet
    if not glm.length(motion) <= max_distance:
        return
    around = NearbyProps(world, entity, body)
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
    """The matrix that the transforms system is about to compute."""
    matrix = glm.dmat4()
    while entity is not None and (local := world.try_get(entity, Transform)) is not None:
        turn = glm.mat4_cast(glm.normalize(local.rotation))
        matrix = glm.dmat4(glm.translate(local.position) * turn * glm.scale(local.scale) * matrix)
        parent = world.try_get(entity, Parent)
        entity = None if parent is None else parent.entity
    return np.array(matrix)
