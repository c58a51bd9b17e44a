"""The state of every rigid body, in arrays."""

import numpy as np

from ecsworld.components.rigid_bodies import Motion
from ecsworld.ecs.packed.table import PackedTable
from ecsworld.ecs.rows import Rows, column
from ecsworld.errors import BadValueError
from ecsworld.maths import Array
from ecsworld.rigid_bodies.shapes import BodyShape

NO_ROWS = np.zeros(0, np.int64)
NO_REGION = -1
NO_SPAN = 31
"""No real span has this code, since none is so long."""
MAX_SPEED = 400.0
"""Blocks a second: Rapier's own limit."""
MAX_SPIN = 180.0


def rotation_matrices(rotations: Array) -> Array:
    """(n, 3, 3), from unit quaternions in the order w, x, y, z."""
    # Not as one matrix product, for which numpy would start threads that then spin on the other cores.
    w, x, y, z = np.ascontiguousarray(rotations.T)
    xx, yy, zz, xy, xz, yz, wx, wy, wz = x * x, y * y, z * z, x * y, x * z, y * z, w * x, w * y, w * z
    halves = np.array(
        [[0.5 - yy - zz, xy - wz, xz + wy], [xy + wz, 0.5 - xx - zz, yz - wx], [xz - wy, yz + wx, 0.5 - xx - yy]]
    )
    return np.ascontiguousarray(2 * halves.transpose(2, 0, 1))


def rotated(matrices: Array, vectors: Array) -> Array:
    turned: Array = np.einsum("nij,nj->ni", matrices, vectors)
    return turned


def lengths(vectors: Array) -> Array:
    found: Array = np.sqrt(np.einsum("ni,ni->n", vectors, vectors))
    return found


def normalised(rotations: Array) -> Array:
    unit: Array = rotations / lengths(rotations)[:, None]
    return unit


class RigidTable(Rows):
    """More columns for the packed Motions: a rigid body has the same row in both."""

    transform_rows = column(np.int64, fill=-1)
    """-1 unless it has a shape."""
    regions = column(np.int64, fill=NO_REGION)
    sectors = column(np.int64, 3)
    waiting = column(np.bool_)
    """Whether it is held where it is, keeping its velocity."""
    started = column(np.bool_)
    """Whether it has taken a step."""
    # From its shape and its RigidBody:
    offsets = column(np.float64, 3)
    """From its Transform's origin to the middle of its shape, before it is turned."""
    halves = column(np.float64, 3)
    is_sphere = column(np.bool_)
    rolls = column(np.bool_)
    masses = column(np.float64)
    volumes = column(np.float64)
    # Its pose after the last step, and before it:
    middles = column(np.float64, 3)
    rotations = column(np.float64, 4)
    boxes = column(np.float64, 6)
    last_middles = column(np.float64, 3)
    last_rotations = column(np.float64, 4)
    last_boxes = column(np.float64, 6)
    reaches = column(np.float64, 6)
    """The box that its next step stays within."""
    span_codes = column(np.int64)
    """The span of tiles that its reach touches, or NO_SPAN if those have to be looked at again."""
    surroundings = column(np.uint8)
    """What those tiles hold."""
    # What its Transform held when it was last read or written. Any other value is the game's doing.
    shown_positions = column(np.float64, 3)
    shown_rotations = column(np.float64, 4)
    shown_scales = column(np.float64, 3)
    # What Rapier was last told:
    is_wet = column(np.bool_)
    is_fast = column(np.bool_)
    spin_damping = column(np.float64)

    def __init__(self) -> None:
        super().__init__()
        self.motions = PackedTable(Motion)
        self.motions.extension = self
        self.velocities, self.spins, self.edits = self.motions.arrays
        self.shapes: dict[int, BodyShape] = {}
        """Of the rows that can be simulated."""
        self.surfaces: dict[int, tuple[float, float]] = {}
        """Their friction and bounce."""

    def has_edits(self) -> bool:
        return bool(np.count_nonzero(self.edits.changed))

    def has_new_velocities(self) -> bool:
        """Whether the game has written a velocity or a spin."""
        for _ in self.motions.collect():
            raise BadValueError("A RigidBody's velocity or spin was changed to NaN or infinity. That has been undone.")
        return bool(np.count_nonzero(self.velocities.changed) or np.count_nonzero(self.spins.changed))

    def release(self, row: int) -> None:
        self.clear_shape(row)
        self.started[row] = False

    def set_shape(self, row: int, shape: BodyShape, mass: float, transform_row: int) -> None:
        self.shapes[row], self.transform_rows[row] = shape, transform_row
        self.offsets[row], self.halves[row] = shape.middle, shape.half
        self.masses[row], self.volumes[row] = mass, shape.volume
        self.is_sphere[row], self.rolls[row] = shape.kind == "sphere", shape.rolls

    def clear_shape(self, row: int) -> None:
        self.shapes.pop(row, None)
        self.transform_rows[row] = -1

    def set_poses(self, rows: Array, middles: Array, rotations: Array) -> None:
        halves = self.halves.take(rows, axis=0)
        extents = rotated(np.abs(rotation_matrices(rotations)), halves)
        np.copyto(extents, halves, where=self.is_sphere[rows, None])
        self.middles[rows], self.rotations[rows] = middles, rotations
        self.boxes[rows] = np.hstack([middles - extents, middles + extents])

    def forget_motion(self, rows: Array) -> None:
        """Makes the pose before the last step the same as that after it."""
        self.last_middles[rows] = self.middles.take(rows, axis=0)
        self.last_rotations[rows] = self.rotations.take(rows, axis=0)
        self.last_boxes[rows] = self.boxes.take(rows, axis=0)

    def set_velocities(self, rows: Array, velocities: Array, spins: Array) -> None:
        """It sets no change flags, so those that are set are the game's."""
        unflagged = np.zeros(len(rows), np.bool_)
        self.velocities.scatter(rows, velocities.copy(), unflagged)
        self.spins.scatter(rows, spins.copy(), unflagged)

    def limit_velocities(self, rows: Array) -> None:
        limited = []
        for array, limit in (self.velocities, MAX_SPEED), (self.spins, MAX_SPIN):
            values = array.gather(rows).clip(-1e30, 1e30)
            limited.append(values * (limit / np.maximum(lengths(values), limit))[:, None])
        self.set_velocities(rows, *limited)
