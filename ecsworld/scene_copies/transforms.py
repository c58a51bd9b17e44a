"""Reads and writes the Transforms of a table's copies, as arrays."""

from typing import Any

import numpy as np

from ecsworld.components import Transform
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Array, Quat, Vec3
from ecsworld.scene.entities.changes import KEYS_OF_FIELD
from ecsworld.scene.entities.removed import MAX_OVERRIDES
from ecsworld.scene.spec import ObjectSpec
from ecsworld.scene_copies.groups import CopyGroup

_FEW = 64
"""Writing this many one at a time is faster than opening the columns of a large world."""


def to_value(row: Array) -> Any:
    return (Quat if len(row) == 4 else Vec3)(*row.tolist())


def read_field(world: World, entities: Array, name: str) -> Array:
    """NaN for one that has no Transform."""
    table = world.resource(Store).table(Transform)
    assert table is not None
    rows = np.array([table.row_of.get(entity, -1) for entity in entities.tolist()], np.int64)
    values = np.full((len(rows), *table.by_name[name].spec.type.shape), np.nan)
    values[rows >= 0] = table.by_name[name].gather(rows[rows >= 0])
    return values


def write_fields(world: World, entities: Array, fields: dict[str, Array]) -> None:
    """Each entity must have a Transform."""
    if len(entities) <= _FEW:
        for name, values in fields.items():
            for entity, value in zip(entities.tolist(), values, strict=True):
                setattr(world.get(entity, Transform), name, to_value(value))
        return
    with world.columns(Transform) as (everyone, (transforms,)):
        rows = everyone.searchsorted(entities)
        for name, values in fields.items():
            getattr(transforms, name)[rows] = values


def give_field(world: World, group: CopyGroup, rows: Array, name: str, values: Array, old: ObjectSpec) -> None:
    """Changes what the scene gives some copies. The game's own values stay, unless the table's key has been edited.

    Undoing that edit then brings them back.
    """
    before, after = ((name, *(getattr(it, key, None) for key in KEYS_OF_FIELD[name])) for it in (old, group.spec))
    changed = (values != group.given[name][rows]).any(axis=1)
    rows, values = rows[changed], values[changed]
    now = read_field(world, group.entities[rows], name)
    present = ~np.isnan(now[:, 0])
    by_game = present & (now != group.given[name][rows]).any(axis=1)
    group.given[name][rows] = values
    if before == after:
        present &= ~by_game
    else:
        if by_game.any():
            group.overridden[before] = dict(zip(group.ids[rows[by_game]].tolist(), now[by_game], strict=True))
        if earlier := group.overridden.pop(after, None):
            for place in np.flatnonzero(np.isin(group.ids[rows], list(earlier))).tolist():
                values[place] = earlier[int(group.ids[rows[place]])]
        group.overridden = dict(list(group.overridden.items())[-MAX_OVERRIDES:])
    write_fields(world, group.entities[rows[present]], {name: values[present]})
