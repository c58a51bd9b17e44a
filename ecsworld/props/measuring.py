"""A prop's matrix and bounds, as of the last TRANSFORM stage."""

from itertools import product

import numpy as np

from ecsworld.components import Parent
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.props.placement import Placement


def world_matrix(world: World, entity: Entity | None) -> Array:
    transforms = world.resource(Transforms)
    if entity is None or entity not in transforms.row_of:
        return np.identity(4)
    return transforms.matrix(transforms.row_of[entity])


def parent_matrix(world: World, entity: Entity) -> Array:
    parent = world.try_get(entity, Parent)
    return world_matrix(world, None if parent is None else parent.entity)


def model_of(world: World, entity: Entity) -> PreparedModel | None:
    placement = world.try_get(entity, Placement)
    return placement.asset.prepared if placement is not None and placement.built else None


def relative_bounds(world: World, entity: Entity) -> Array:
    """The low and high corners of the box around a prop, from its origin, along the world's axes."""
    if (prepared := model_of(world, entity)) is None:
        return np.zeros((2, 3))
    basis = world_matrix(world, entity)[:3, :3]
    corners = np.array(list(product(*prepared.bounds.T))) @ basis.T
    box = np.array([corners.min(axis=0), corners.max(axis=0)])
    box[:, 1] = prepared.span(basis[1])
    return box
