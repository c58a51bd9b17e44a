"""Turns Transforms and their hierarchy into world matrices.

A Transform can be changed in place, which only polling can notice. But only one that has been handed to a
caller can have been changed, so those alone are polled.
"""

from collections.abc import Collection
from operator import attrgetter

import numpy as np
from pyglm import glm

from ecsworld.components import Parent, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import HandedOut, World
from ecsworld.errors import BadValueError
from ecsworld.physics.hierarchy import ROTATION, SCALE, update_matrices
from ecsworld.resources.transforms import Transforms
from ecsworld.voxel.layout import Array

_PARTS = attrgetter("position"), attrgetter("rotation"), attrgetter("scale")


def transforms(world: World, dt: float) -> None:
    table, handed_out = world.resource(Transforms), world.resource(HandedOut)[Transform]
    if handed_out:
        if table.polled is None or len(table.polled) != len(handed_out):
            table.polled = np.array([table.row_of[entity] for entity in handed_out])
        _store(table, table.polled, handed_out.keys(), handed_out.values())
    end = table.end
    update_matrices(table.local, table.parents, table.dirty, table.matrices, table.states[:end], table.chain)


def transform_added(world: World, entity: Entity, transform: Transform) -> None:
    table = world.resource(Transforms)
    row = table.row_of[entity] = table.claim()
    table.store(entity, transform)
    table.polled = None

    def read_world() -> glm.dmat4 | None:
        return None if table.dirty[row] else glm.dmat4(*table.matrices[row].T.ravel().tolist())

    transform._read_world = read_world
    for member in (entity, *world.children(entity)):
        relink(world, member)


def transform_removed(world: World, entity: Entity, transform: Transform) -> None:
    table = world.resource(Transforms)
    transform._read_world = None
    if entity in table.row_of:
        row = table.row_of.pop(entity)
        table.parents[row], table.dirty[row], table.polled = -1, False, None
        table.release(row)
        for child in world.children(entity):
            relink(world, child)


def relink(world: World, entity: Entity, _: object = None) -> None:
    table = world.resource(Transforms)
    if entity in table.row_of:
        parent, row = world.try_get(entity, Parent), table.row_of[entity]
        table.parents[row] = -1 if parent is None else table.row_of.get(parent.entity, -1)
        table.dirty[row] = True


def _store(table: Transforms, rows: Array, entities: Collection[Entity], found: Collection[Transform]) -> None:
    local = np.hstack([np.asarray(glm.array(list(map(part, found)))) for part in _PARTS])
    changed = (local != table.local[rows]).any(axis=1)
    local, rows = local[changed], rows[changed]
    usable = np.isfinite(local).all(axis=1) & local[:, ROTATION:SCALE].any(axis=1)
    if not usable.all():
        place = np.flatnonzero(changed)[np.argmin(usable)]
        raise BadValueError(
            f"The Transform of entity {list(entities)[place]} holds NaN, infinity or a zero rotation:"
            f" {list(found)[place]}. Normalising a zero vector is the usual cause."
        )
    table.local[rows], table.dirty[rows] = local, True
