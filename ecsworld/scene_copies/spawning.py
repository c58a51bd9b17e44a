"""Spawns a table's copies."""

import copy

import numpy as np

from ecsworld.components import Parent, Transform
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.ecs.bulk import collector_paused
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.scene_copies.groups import FIELDS, NOBODY, CopyGroup, templates_of
from ecsworld.scene_copies.transforms import to_value, write_fields


def spawn_rows(world: World, group: CopyGroup, rows: Array, owners: dict[int, CopyGroup]) -> None:
    """Fills in their entities, and notes them in owners. Add hooks run once all are in their places."""
    templates, stripped = templates_of(group.spec), group.removed.stripped
    reserved = group.removed.reserved
    alone = (group.parents[rows] != NOBODY) | np.isin(group.ids[rows], [*stripped, *reserved])
    together = rows[~alone]
    with collector_paused(), world.resource(PluginRegistry).internals.deferring_hooks():
        group.entities[together] = world.spawn_many(len(together), Transform(), *templates.values())
        write_fields(world, group.entities[together], {name: group.given[name][together] for name in FIELDS})
        for row in rows[alone].tolist():
            without, parent = stripped.pop(group.ids.item(row), ()), group.parents.item(row)
            components = copy.deepcopy([it for kind, it in templates.items() if kind not in without])
            transform = Transform(*(to_value(group.given[name][row]) for name in FIELDS))
            components = [transform, *[Parent(parent)] * world.alive(parent), *components]
            group.entities[row] = _spawn_as(world, reserved.pop(group.ids.item(row), None), components)
        group.rows_changed()
        owners.update(dict.fromkeys(group.entities[rows].tolist(), group))


def _spawn_as(world: World, reserved: Entity | None, components: list[object]) -> Entity:
    if reserved is None:
        return world.spawn(*components)
    world.resource(Store).revive(reserved)
    world.add(reserved, *components)
    return reserved
