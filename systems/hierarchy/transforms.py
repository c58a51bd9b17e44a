"""Turns Transforms and their hierarchy into world matrices."""

from operator import itemgetter

import numpy as np
from pyglm import glm

from ecsworld.components import Parent, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.hierarchy.transforms import TransformLink, Transforms
from ecsworld.maths import Array
from ecsworld.physics.matrices import ROTATION, SCALE, update_matrices

_FIELD_GETTERS = itemgetter("position"), itemgetter("rotation"), itemgetter("scale")
SLEEP_EVERY = 32
"""Each poll tries to put one in this many of the awake Transforms to sleep."""


def transforms(world: World, dt: float) -> None:
    table = world.resource(Transforms)
    if table.awake:
        rows = np.fromiter(table.awake, np.int64, len(table.awake))
        changed = _poll(table, rows)
        table.polls += 1
        for row in rows[~changed & (rows % SLEEP_EVERY == table.polls % SLEEP_EVERY)].tolist():
            if table.awake[row]._sleep():
                del table.awake[row]
    update_matrices(table.local, table.parents, table.dirty, table.matrices, table.states[: table.end], table.chain)


def transform_added(world: World, entity: Entity, transform: Transform) -> None:
    table = world.resource(Transforms)
    row = table.row_of[entity] = table.claim()
    table.local[row] = (*transform.position, *transform.rotation, *transform.scale)
    transform._links[entity], table.awake[row] = TransformLink(table, row), transform
    for member in (entity, *world.children(entity)):
        relink(world, member)


def transform_removed(world: World, entity: Entity, transform: Transform) -> None:
    table = world.resource(Transforms)
    transform._links.pop(entity, None)
    if entity in table.row_of:
        row = table.row_of.pop(entity)
        table.parents[row], table.dirty[row] = -1, False
        table.awake.pop(row, None)
        table.release(row)
        for child in world.children(entity):
            relink(world, child)


def relink(world: World, entity: Entity, _: object = None) -> None:
    """Updates parent rows. The children of an entity with no Transform, such as a group, link to its parent."""
    table, pending = world.resource(Transforms), [entity]
    while pending:
        if (member := pending.pop()) not in table.row_of:
            pending += world.children(member)
            continue
        parent, row = world.try_get(member, Parent), table.row_of[member]
        while parent is not None and parent.entity not in table.row_of:
            parent = world.try_get(parent.entity, Parent)
        table.parents[row], table.dirty[row] = -1 if parent is None else table.row_of[parent.entity], True


def _poll(table: Transforms, rows: Array) -> Array:
    """Copies the awake Transforms into the table. Returns which of them had changed."""
    fields = list(map(vars, table.awake.values()))
    local = np.concatenate([np.asarray(glm.array(list(map(part, fields)))) for part in _FIELD_GETTERS], axis=1)
    changed: Array = (local != table.local.take(rows, axis=0)).any(axis=1)
    has_rotation = local[:, ROTATION:SCALE].any(axis=1)
    if not (has_rotation.all() and np.isfinite(local).all()):
        raise BadValueError(table.reset_bad()[0])
    table.local[rows], table.dirty[rows[changed]] = local, True
    return changed
