"""Scales a prop to a height, and rests it on the ground."""

import math

import numpy as np

from ecsworld.components import Parent, Transform
from ecsworld.components.carving import Carves
from ecsworld.components.props import Fitting, Resting
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Array, Vec3, linear_part
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.voxel.layout import HEIGHT
from ecsworld.voxel.overlay.stamps import Carving
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.landscape import Landscape
from ecsworld.voxel.terrain.levelling import Pad

LARGEST_PAD = 512
"""Blocks across."""


def fit_prop(world: World, entity: Entity, prepared: PreparedModel, fitting: Fitting) -> None:
    transform = world.get(entity, Transform)
    # The prop is put on the ground even if scaling fails.
    try:
        if fitting.height is not None:
            basis = _parent_basis(world, entity) @ linear_part(transform.rotation, Vec3(1))
            transform.scale = Vec3(scale_for_height(prepared, basis, fitting.height))
    finally:
        world.remove(entity, Resting)
        if fitting.grounded:
            _rest_on_ground(world, entity, transform, prepared, fitting)


def _rest_on_ground(
    world: World, entity: Entity, transform: Transform, prepared: PreparedModel, fitting: Fitting
) -> None:
    x, _, z = transform.position
    carves = world.try_get(entity, Carves) is not None
    ground = ground_under(world.resource(VoxelStore).landscape, x, z, fitting.levels_ground, carves)
    if not fitting.levels_ground:
        world.add(entity, Resting(x, z, ground))
    lowest = prepared.span(linear_part(transform.rotation, transform.scale)[1])[0]
    transform.position.y = ground - lowest - fitting.sink


def ground_under(landscape: Landscape, x: float, z: float, levels_ground: bool, carves: bool = False) -> float:
    """It ignores edits, and for a prop that levels also other pads, so the order of loading cannot matter."""
    ground = landscape.surface(x, z, levelled=not levels_ground, carved=not carves)
    if ground is None:
        ground = landscape.terrain.spawn().position[1]
    return math.ceil(ground) if levels_ground else ground


def scale_for_height(prepared: PreparedModel, basis: Array, height: float) -> float:
    """The uniform scale that gives a model this height. basis is its world rotation and scale, without that one."""
    low, high = prepared.span(basis[1])
    if high - low <= 1e-6 * max(abs(low), abs(high), np.ptp(prepared.span(basis[0])), 1e-30):
        raise BadValueError("The model is flat, so no scale gives it that height. Use scale instead.")
    return height / (high - low)


def _parent_basis(world: World, entity: Entity) -> Array:
    basis = np.identity(3)
    while (parent := world.try_get(entity, Parent)) and (above := world.try_get(parent.entity, Transform)):
        entity, basis = parent.entity, linear_part(above.rotation, above.scale) @ basis
    return basis


def pad_under(prepared: PreparedModel, matrix: Array, sink: float) -> Pad | None:
    """The pad of level ground for a prop. None if the prop is too large, too high or too low to have one."""
    basis, origin = matrix[:3, :3], matrix[:3, 3]
    # The pad lies along whichever of the model's axes is the most nearly level.
    axis = basis[:, int(np.argmin(np.abs(basis[1]) / np.maximum(np.linalg.norm(basis, axis=0), 1e-30)))]
    angle = round(math.atan2(axis[2], axis[0]), 3)
    along, across = np.array([math.cos(angle), 0, math.sin(angle)]), np.array([-math.sin(angle), 0, math.cos(angle)])
    (back, front), (left, right) = prepared.span(along @ basis), prepared.span(across @ basis)
    x, _, z = (origin + along * (back + front) / 2 + across * (left + right) / 2).tolist()
    top = math.floor(origin[1] + prepared.span(basis[1])[0] + sink + 0.5) - 1
    if max(front - back, right - left) > LARGEST_PAD or not 0 <= top < HEIGHT - 1:
        return None
    return Pad(top, round(x, 1), round(z, 1), round((front - back) / 2, 1), round((right - left) / 2, 1), angle)


def carving_of(prepared: PreparedModel, matrix: Array, later_tables: int) -> Carving | None:
    """What a prop clears: its model's box, turned with it. None if that is too large."""
    spans = np.array([prepared.span(axis) for axis in np.identity(3)])
    too_large = not (np.ptp(spans, axis=1) * np.linalg.norm(matrix[:3, :3], axis=0)).max() <= LARGEST_PAD
    return None if too_large else Carving.of(matrix, spans, later_tables)
