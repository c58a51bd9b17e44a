"""Pushes: those of Physics.push, and those of a Body that walks into a rigid body."""

import numpy as np
from pyglm import glm

from ecsworld.collision.impulses import RigidImpulses
from ecsworld.components import RigidBody
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.rigid_bodies.rigid_bodies import RigidBodies
from ecsworld.rigid_bodies.table import rotation_matrices


class RigidPushes(RigidImpulses):
    def __init__(self, world: World) -> None:
        self._world = world

    def mass(self, entity: Entity) -> float:
        bodies = self._world.resource(RigidBodies)
        return 0.0 if (row := bodies.measured_row(entity)) is None else bodies.table.masses.item(row)

    def push(self, entity: Entity, impulse: Vec3, at: Vec3 | None) -> None:
        bodies = self._world.resource(RigidBodies)
        if (row := bodies.measured_row(entity)) is None:
            return
        table, rigid = bodies.table, self._world.get(entity, RigidBody)
        change = impulse / table.masses.item(row)
        rigid.velocity += change
        if at is not None:
            shape, (turn,) = table.shapes[row], rotation_matrices(table.rotations[row : row + 1])
            arm = Vec3(*np.array(at) - table.middles[row] - turn @ shape.centre_of_mass)
            rigid.spin += Vec3(*turn @ shape.inverse_inertia @ turn.T @ np.array(glm.cross(arm, change)))
