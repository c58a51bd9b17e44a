"""Moving platforms: carries each body along with the prop that it stands on.

It runs once props and their nodes have their positions for this frame, and before the camera is placed, so a rider
neither lags nor jitters at any frame rate.
"""

import math

import numpy as np
from pyglm import glm

from ecsworld.bodies.stepper import carry
from ecsworld.collision.bodies import Bodies, Foothold
from ecsworld.collision.colliders import Colliders
from ecsworld.collision.kernels.layout import DEFORMED
from ecsworld.components import Body, Hunter, Parent, Player, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array, Vec3, heading
from ecsworld.physics.platforms import triangle_frames
from ecsworld.physics.shapes import CollisionShape, CollisionShapes
from ecsworld.props.table import PrimitiveTable

MAX_SPEED, MIN_TELEPORT = 60.0, 1.5
"""A prop that exceeds both this speed and this distance in a frame has teleported, and leaves its riders."""
_STILL = 1e-7
_LIFT = 0.05
"""A sweep ignores what it starts in, so the search for a foothold starts above the feet."""


def footholds(world: World, dt: float) -> None:
    """Before poses change, records the triangle under each rider of a skinned or morphed part."""
    bodies = world.resource(Bodies)
    (rows, platforms), last, bodies.footholds = _riders(bodies), bodies.footholds, {}
    if not len(rows):
        return
    deformed = bodies.space.props.shapes["kind"][platforms] == DEFORMED
    for row, platform in zip(rows[deformed].tolist(), platforms[deformed].tolist(), strict=True):
        if not _exists(bodies, row, platform) or (shape := world.resource(Colliders).deformed(platform)) is None:
            continue
        entity = bodies.entity(row)
        body, old = world.get(entity, Body), last.get(entity)
        # During a jump it keeps the triangle that it left.
        vertices = old.vertices if old is not None and old.platform == platform else None
        if body.on_ground or vertices is None or max(vertices) >= len(shape.forest.points):
            above, down = Vec3(*bodies.feet[row]) + Vec3(0, _LIFT, 0), Vec3(0, -2 * _LIFT - body.step_height, 0)
            contact = CollisionShapes([shape]).sweep(above, body.width, body.height, down)
            vertices = None if contact is None else tuple(shape.forest.triangles[contact.triangle].tolist())
        if vertices is not None:
            bodies.footholds[entity] = Foothold(platform, vertices, _corners(shape, vertices))


def riding(world: World, dt: float) -> None:
    bodies = world.resource(Bodies)
    rows, platforms = _riders(bodies)
    if not len(rows) or not (moving := _about_to_move(world, bodies, platforms)).any():
        return
    carried, turns, changes = {}, {}, dict[int, tuple[Array, Array] | None]()
    for row, platform in zip(rows[moving].tolist(), platforms[moving].tolist(), strict=True):
        entity = bodies.entity(row)
        transform, foothold = world.try_get(entity, Transform), bodies.footholds.get(entity)
        feet = Vec3(math.inf) if transform is None else Vec3(transform.position)
        if not _exists(bodies, row, platform) or math.dist(feet, bodies.feet[row]) > MIN_TELEPORT:
            bodies.rides[row] = -1
            continue
        if world.try_get(Entity(int(bodies.states["ride_prop"][row])), Hunter) is not None:
            continue  # It would spin the view of a player who has stepped onto it in a fight.
        if foothold is not None or platform not in changes:
            changes[platform] = _platform_motion(world, platform, foothold, feet)
        if (change := changes[platform]) is not None:
            turn, shift = change
            motion = turn @ tuple(feet) + shift - tuple(feet)
            if math.hypot(*motion) <= max(MAX_SPEED * dt, MIN_TELEPORT):
                carried[row], turns[entity] = motion, turn
                bodies.transform_rows[row] = bodies.transforms.row_of[entity]  # It may have been replaced.
    if carried:
        carry(world, np.array(list(carried), np.int64), np.array(list(carried.values())))
    for entity, turn in turns.items():
        _turn_rider(world, entity, math.degrees(math.atan2(turn[0, 2] - turn[2, 0], turn[0, 0] + turn[2, 2])))


def _riders(bodies: Bodies) -> tuple[Array, Array]:
    """The rows of the bodies that stand on props, and of the parts that they stand on."""
    rides = bodies.rides[: bodies.table.end]
    rows = (rides >= 0).nonzero()[0]
    return rows, rides[rows]


def _exists(bodies: Bodies, row: int, platform: int) -> bool:
    placement, _ = bodies.space.table.owners.get(platform, (None, None))
    return placement is not None and bool(placement.entity == bodies.states["ride_prop"][row])


def _about_to_move(world: World, bodies: Bodies, platforms: Array) -> Array:
    """Which of these parts have a new pose, or a Transform or an ancestor that has been written to."""
    table, transforms = bodies.space.table, world.resource(Transforms)
    moving, chain = table.dirty[platforms], table.transform_rows[platforms]
    for array in bodies.transforms.arrays:
        array.collect()
    while len(linked := (chain >= 0).nonzero()[0]):
        rows = chain[linked]
        position, rotation, scale = (array.changed[rows] for array in bodies.transforms.arrays)
        moving[linked] |= transforms.dirty[rows] | ((position | rotation | scale) != 0)
        chain[linked] = transforms.parents[rows]
    return moving


def _corners(shape: CollisionShape, vertices: tuple[int, ...]) -> tuple[Vec3, ...]:
    placed = shape.forest.points[list(vertices)] @ shape.matrix[:3, :3].T + shape.matrix[:3, 3]
    return tuple(Vec3(*corner) for corner in placed.tolist())


def _platform_motion(world: World, row: int, foothold: Foothold | None, feet: Vec3) -> tuple[Array, Array] | None:
    """The matrix and the shift that take a point on it from the last frame to this one. None if it is still or gone."""
    table, colliders = world.resource(PrimitiveTable), world.resource(Colliders)
    before, now = table.matrix(row), _world_matrix(world, table.owners[row][0].entity) @ table.offsets[row]
    if not np.isfinite(now).all() or colliders.is_shrunk(row, now):
        return None
    if foothold is not None and (shape := colliders.deformed(row, now)) is not None:
        if (frames := triangle_frames(foothold.corners, _corners(shape, foothold.vertices), feet)) is None:
            return None
        before, now = frames
    turned = np.abs(now - before)[:3, :3].max() > 1e-9 * np.abs(before[:3, :3]).max()
    if not (turned or np.abs(now - before)[:3, 3].max() > _STILL):
        return None
    # A floor may be scaled to no thickness, so its matrix need not have an inverse.
    turn = np.identity(3) + ((now - before)[:3, :3] @ np.linalg.pinv(before[:3, :3]) if turned else 0)
    return turn, now[:3, 3] - turn @ before[:3, 3]


def _turn_rider(world: World, entity: Entity, degrees: float) -> None:
    if (player := world.try_get(entity, Player)) is not None:
        player.yaw += degrees
    elif degrees:
        transform = world.get(entity, Transform)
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
