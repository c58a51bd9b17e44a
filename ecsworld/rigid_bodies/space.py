"""One Rapier world, and the bodies in it. Rapier has 32 bits, so its positions count from an origin nearby."""

from __future__ import annotations

import numpy as np

from ecsworld.core.time import STEP
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import grown
from ecsworld.maths import Array
from ecsworld.rigid_bodies.library import rapier
from ecsworld.rigid_bodies.table import NO_SPAN, RigidTable, lengths, normalised

GRAVITY = 28.0
"""Blocks a second squared, as for a Body."""
SLOWEST_IMPACT = 1.0
"""Blocks a second. Anything gentler is resting or sliding."""
_CREEPING = 0.2
"""A round body that is slower than this goes to sleep. Rounding can keep a cylinder rolling for ever."""
_TO_RAPIER = [1, 2, 3, 0]
"""Its quaternions are x, y, z, w."""
_FLOATS, _FIELDS = 19, ([6, 7, 8], [5, 2, 3, 4], [11, 12, 13], [16, 17, 18])
"""Where the position, rotation, velocity and spin lie in the bytes of a pose and two vectors. Each has a header."""


def fixed_collider(shape: rapier.SharedShape) -> rapier.ColliderBuilder:
    """For blocks and props. With these rules, a contact has the friction and the bounce of the rigid body alone."""
    builder = rapier.Collider.new(shape).density(0.0).friction(1.0).restitution(0.0)
    return builder.friction_combine_rule(rapier.CoefficientCombineRule.MULTIPLY)


class RapierSpace:
    def __init__(self, table: RigidTable, origin: Array) -> None:
        self._table, self.origin = table, origin
        self.world = rapier.PhysicsWorld(gravity=(0.0, -GRAVITY, 0.0))
        self.world.set_num_threads(1)  # The other cores are loading chunks.
        settings = self.world.integration_parameters
        settings.dt = STEP
        settings.num_internal_pgs_iterations = 2  # With one, a box that lands flat slides sideways.
        settings.normalized_contact_recycle_distance = 0.005  # With more, a box creeps off a turntable.
        settings.contact_clustering = False  # It hides the contact points that Collided needs.
        self.bodies: dict[int, rapier.RigidBody] = {}
        """By row."""
        self.props: dict[int, Entity] = {}
        """The props that are obstacles, by the index of their Rapier body."""
        self.row_of = np.full(2, -1)
        """By the index of a Rapier body. -1 for an obstacle."""
        self._handles: dict[int, rapier.RigidBodyHandle] = {}

    def local(self, point: Array) -> list[float]:
        relative: list[float] = (point - self.origin).tolist()
        return relative

    def add(self, row: int) -> None:
        table = self._table
        shape, mass, (friction, bounce) = table.shapes[row], table.masses.item(row), table.surfaces[row]
        collider = (
            rapier.Collider.new(shape.solid)
            .rotation(shape.turn)
            .mass_properties(shape.mass_properties(mass))
            .friction(friction)
            .restitution(bounce)
            .restitution_combine_rule(rapier.CoefficientCombineRule.MAX)
            .active_events(rapier.ActiveEvents.CONTACT_FORCE_EVENTS)
            .contact_force_event_threshold(mass * SLOWEST_IMPACT / STEP)
        )
        body = rapier.RigidBody.dynamic().position(self._pose(row))
        handle = self._handles[row] = self.world.add_body(body, [collider])
        self.bodies[row] = self.world.rigid_bodies[handle]
        if shape.rolls:
            activation = self.bodies[row].activation
            activation.linear_threshold = _CREEPING
            self.bodies[row].activation = activation
        self._register(handle, row)
        table.waiting[row], table.is_wet[row], table.is_fast[row], table.spin_damping[row] = False, False, False, 0.0
        table.span_codes[row] = NO_SPAN
        self.send_velocity(row)

    def remove(self, row: int) -> None:
        del self.bodies[row]
        self.world.remove_body(self._handles.pop(row))

    def add_obstacle(
        self, prop: Entity, shape: rapier.SharedShape, pose: rapier.Isometry3
    ) -> tuple[rapier.RigidBodyHandle, rapier.RigidBody]:
        handle = self.world.add_body(rapier.RigidBody.fixed().position(pose), [fixed_collider(shape)])
        self._register(handle, -1)
        self.props[handle.index] = prop
        return handle, self.world.rigid_bodies[handle]

    def remove_obstacle(self, handle: rapier.RigidBodyHandle) -> None:
        del self.props[handle.index]
        self.world.remove_body(handle)

    def send_pose(self, row: int) -> None:
        self.bodies[row].position = self._pose(row)

    def send_velocity(self, row: int) -> None:
        body = self.bodies[row]
        body.linvel, body.angvel = self._table.velocities.values[row].tolist(), self._table.spins.values[row].tolist()

    def set_waiting(self, row: int, waits: bool) -> None:
        """One that waits is fixed, so that others can still rest on it."""
        self._table.waiting[row] = waits
        self.bodies[row].body_type = rapier.RigidBodyType.FIXED if waits else rapier.RigidBodyType.DYNAMIC
        if not waits:
            self.send_velocity(row)
            self.bodies[row].wake_up()

    def sweep_if_fast(self, rows: Array) -> None:
        """Rapier sweeps every body against fixed things, and one that asks for it also against those that do not."""
        table = self._table
        x, y, z = table.halves.take(rows, axis=0).T
        is_fast = lengths(table.velocities.values.take(rows, axis=0)) * STEP > np.minimum(np.minimum(x, y), z)
        changed = is_fast != table.is_fast[rows]
        for row, value in zip(rows[changed].tolist(), is_fast[changed].tolist(), strict=True):
            self.bodies[row].ccd_enabled = table.is_fast[row] = value

    def awake_rows(self) -> Array:
        rows: Array = self.row_of[[handle.index for handle in self.world.active_bodies()]]
        rows = np.sort(rows[rows >= 0])
        return rows.compress(~self._table.waiting[rows])

    def read(self, rows: Array) -> None:
        """Copies the poses and velocities of some bodies into the table."""
        # As bytes, since making 13 Python floats for each body would cost more than the step.
        data = bytearray()
        for body in map(self.bodies.__getitem__, rows.tolist()):
            data += body.position.to_bytes()
            data += body.linvel.to_bytes()
            data += body.angvel.to_bytes()
        state = np.frombuffer(data, np.float32).reshape(len(rows), _FLOATS)
        middles, rotations, velocities, spins = (state.take(each, axis=1).astype(np.float64) for each in _FIELDS)
        self._table.set_poses(rows, middles + self.origin, normalised(rotations))
        self._table.set_velocities(rows, velocities, spins)

    def _pose(self, row: int) -> rapier.Isometry3:
        return rapier.Isometry3(self.local(self._table.middles[row]), self._table.rotations[row, _TO_RAPIER].tolist())

    def _register(self, handle: rapier.RigidBodyHandle, row: int) -> None:
        if handle.index >= len(self.row_of):
            self.row_of = grown(self.row_of, 2 * handle.index)
        self.row_of[handle.index] = row
