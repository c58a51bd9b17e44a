"""Pushes: those of Physics.push, and those of a Body that walks into a rigid body."""

import numpy as np
from pyglm import glm

from ecsworld.collision.impulses import Impulses, RigidImpulses
from ecsworld.components import Body, RigidBody
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.rigid_bodies.rigid_bodies import RigidBodies
from ecsworld.rigid_bodies.table import RigidTable, rotation_matrices

_STRENGTH = 2.0
"""A Body that walks pushes as if it weighed this many times more, since it also pushes against the ground."""


class RigidPushes(RigidImpulses):
    def __init__(self, world: World) -> None:
        self._world = world

    def mass(self, entity: Entity) -> float:
        bodies = self._world.resource(RigidBodies)
        return 0.0 if (row := bodies.measured_row(entity)) is None else bodies.table.masses.item(row)

    def push(self, entity: Entity, impulse: Vec3, at: Vec3 | None) -> None:
        bodies = self._world.resource(RigidBodies)
        if (row := bodies.measured_row(entity)) is not None:
            rigid = self._world.get(entity, RigidBody)
            rigid.velocity += impulse / bodies.table.masses.item(row)
            if at is not None:
                rigid.spin += _lever(bodies.table, row, impulse, at)[1]

    def in_ball(self, centre: Vec3, radius: float) -> dict[Entity, float]:
        if (bodies := self._world.resource(RigidBodies)).is_empty:
            return {}
        entities, _, boxes = bodies.swept_boxes()
        distances = np.linalg.norm(np.clip(tuple(centre), boxes[:, :3], boxes[:, 3:]) - tuple(centre), axis=1)
        inside = distances <= radius
        return dict(zip(entities[inside].tolist(), distances[inside].tolist(), strict=True))


def push_by_walking(world: World, walker: Entity, prop: Entity, point: Vec3, lost: Vec3) -> None:
    """A prop has stopped a Body, which lost that velocity. If the prop is rigid, the two go on at one speed."""
    bodies = world.resource(RigidBodies)
    if (row := bodies.measured_row(prop)) is None:
        return
    table, rigid, way = bodies.table, world.get(prop, RigidBody), Vec3(glm.normalize(lost))
    arm, spin = _lever(table, row, way, point)
    speed = glm.dot(rigid.velocity + glm.cross(rigid.spin, arm), way)
    if table.waiting[row] or speed >= glm.length(lost):
        return
    # The speed that an impulse of 1 gives to each, at the point.
    prop_gain = 1 / table.masses.item(row) + glm.dot(glm.cross(spin, arm), way)
    walker_gain = 1 / (_STRENGTH * Impulses(world).mass(walker))
    impulse = (glm.length(lost) - speed) / (prop_gain + walker_gain)
    rigid.velocity += way * (impulse / table.masses.item(row))
    rigid.spin += spin * impulse
    world.get(walker, Body).velocity += way * max(speed + impulse * prop_gain, 0.0)


def _lever(table: RigidTable, row: int, impulse: Vec3, at: Vec3) -> tuple[Vec3, Vec3]:
    """From a body's centre of mass to a point, and the spin that an impulse there gives it."""
    shape, (turn,) = table.shapes[row], rotation_matrices(table.rotations[row : row + 1])
    arm = Vec3(*np.array(at) - table.middles[row] - turn @ shape.centre_of_mass)
    spin = turn @ shape.inverse_inertia @ turn.T @ np.array(glm.cross(arm, impulse)) / table.masses[row]
    return arm, Vec3(*spin)
