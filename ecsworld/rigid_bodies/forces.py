"""What acts on a body besides gravity and contacts: the lift and drag of liquids, and rolling resistance."""

import numpy as np

from ecsworld.core.time import STEP
from ecsworld.maths import Array
from ecsworld.rigid_bodies.block_mesh import SOLID
from ecsworld.rigid_bodies.land import BlockTiles
from ecsworld.rigid_bodies.space import GRAVITY, RapierSpace
from ecsworld.rigid_bodies.table import RigidTable, lengths, rotation_matrices
from ecsworld.voxel.layout import SIZE

LIQUID_DENSITY = 1000.0
"""Kilograms in a block."""
_LIGHTEST = 0.1
"""Beside the liquid. A lighter body floats as this one would, since more lift would throw it out in one step."""
_DRAG, _LEVELLING = 3.5, 0.8
_SHALLOWEST = 0.15
"""The least depth over which lift sets in, so that a thin body does not flutter on the surface."""
_SPIN_DAMPING, _ROLLING_DAMPING, _STOPPING_DAMPING = 0.05, 0.7, 6.0
_STOPPING_SPEED = 0.6
"""Rapier has no rolling resistance, so a ball slower than this is braked. It would never sleep otherwise."""
_OCTANTS = np.array(list(np.ndindex(2, 2, 2))) - 0.5


def apply_forces(table: RigidTable, space: RapierSpace, land: BlockTiles, rows: Array, near_liquid: Array) -> None:
    """rows are the bodies that are awake, and near_liquid is a mask of them."""
    damping, wet = _dry_damping(table, rows), np.zeros(len(rows), np.bool_)
    if near_liquid.any():
        drag = _float(table, space, land, rows[near_liquid])
        damping[near_liquid] += drag
        wet[near_liquid] = drag > 0
    for row in rows[table.is_wet[rows] & ~wet].tolist():
        space.bodies[row].reset_forces(False)
        space.bodies[row].reset_torques(False)
    changed = damping != table.spin_damping[rows]
    for row, value in zip(rows[changed].tolist(), damping[changed].tolist(), strict=True):
        space.bodies[row].angular_damping = value
    table.is_wet[rows], table.spin_damping[rows] = wet, damping


def _dry_damping(table: RigidTable, rows: Array) -> Array:
    damping, rolls = np.full(len(rows), _SPIN_DAMPING), table.rolls[rows]
    if rolls.any():
        rows = rows[rolls]
        rim_speeds = lengths(table.spins.values[rows]) * table.halves[rows].min(axis=1)
        is_slow = np.maximum(lengths(table.velocities.values[rows]), rim_speeds) < _STOPPING_SPEED
        damping[rolls] = np.where(is_slow, _STOPPING_DAMPING, _ROLLING_DAMPING)
    return damping


def _float(table: RigidTable, space: RapierSpace, land: BlockTiles, rows: Array) -> Array:
    """Lifts each eighth of a body by how much of it is submerged, which also rights it. Returns each one's drag."""
    halves, axes = table.halves[rows], rotation_matrices(table.rotations[rows]).transpose(0, 2, 1)
    arms = _OCTANTS * halves[:, None] @ axes
    arms[table.is_sphere[rows]] = _OCTANTS * table.halves[rows[table.is_sphere[rows]], None]
    heights = np.maximum((table.boxes[rows, 4] - table.boxes[rows, 1]) / 2, _SHALLOWEST)
    points, spins = table.middles[rows, None] + arms, table.spins.values[rows]
    # Where each will be after the step. Lift that lagged behind would keep a light body rocking.
    rises = table.velocities.values[rows, 1:2] + spins[:, 2:] * arms[..., 0] - spins[:, :1] * arms[..., 2]
    points[..., 1] += np.clip(rises * STEP, -0.5, 0.5)
    points = points.reshape(-1, 3)
    shares = _submerged(land, points, heights.repeat(len(_OCTANTS))).reshape(len(rows), -1) / len(_OCTANTS)
    masses, submerged = table.masses[rows], shares.sum(axis=1)
    densities = np.maximum(masses / table.volumes[rows] / LIQUID_DENSITY, _LIGHTEST)
    lifts = shares * (masses * GRAVITY / densities)[:, None]
    drag = _DRAG * submerged / np.minimum(densities, 1.0)
    forces = table.velocities.values[rows] * (masses * np.expm1(-drag * STEP) / STEP)[:, None]
    forces[:, 1] += lifts.sum(axis=1)
    moments = np.einsum("ns,nsi->ni", lifts, arms)
    # Eight points also balance a box on its corner, so its flattest side is pulled level.
    flattest = axes[np.arange(len(rows)), np.argmax(np.abs(axes[..., 1]) / halves, axis=1)]
    pull = _LEVELLING * lifts.sum(axis=1) * (1 - submerged) * halves.min(axis=1) * ~table.rolls[rows]
    moments += flattest * np.copysign(pull, flattest[:, 1])[:, None]
    torques, wet = np.cross(moments, (0, 1, 0)), drag > 0
    for row, force, torque in zip(rows[wet].tolist(), forces[wet].tolist(), torques[wet].tolist(), strict=True):
        # Forces, unlike impulses, balance gravity all through a step. So a body that floats can sleep.
        body = space.bodies[row]
        body.reset_forces(False)
        body.reset_torques(False)
        body.add_force(force, False)
        body.add_torque(torque, False)
    return np.asarray(drag)


def _submerged(land: BlockTiles, points: Array, heights: Array) -> Array:
    """The part of an upright line about each point that is in a liquid."""
    bottoms, tops = points[:, 1] - heights / 2, points[:, 1] + heights / 2
    cells, depths = np.column_stack([points[:, 0], np.floor(bottoms), points[:, 2]]), np.zeros(len(points))
    left = np.arange(len(points))
    while len(left):
        fills, floors = land.fills_at(cells[left]), cells[left, 1]
        surfaces = floors + np.where(fills == SOLID, 0, fills) / SIZE
        depths[left] += np.maximum(np.minimum(surfaces, tops[left]) - np.maximum(floors, bottoms[left]), 0)
        cells[left, 1] += 1
        left = left[floors + 1 < tops[left]]
    return np.asarray(depths / heights)
