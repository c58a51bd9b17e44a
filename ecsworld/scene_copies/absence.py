"""Puts away the copies that an edit removes, and brings them back if it is undone."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from ecsworld.components import Parent, Player, Transform
from ecsworld.core.events import Stashing
from ecsworld.core.stash import EntityStash, with_descendants
from ecsworld.ecs.entity import Derived, Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.scene.entities.changes import update_object, values_equal
from ecsworld.scene.entities.detaching import detach_children, reattach_children
from ecsworld.scene.entities.removed import MAX_REMOVED
from ecsworld.scene_copies.groups import FIELDS, NOBODY, AbsentCopy, CopyGroup, as_copy, templates_of
from ecsworld.scene_copies.transforms import give_field, read_field

MAX_PLAIN_KEPT = 1000
"""If an edit removes more of a table's copies, those that the game has not touched return as new entities."""


def put_away(
    world: World, group: CopyGroup, rows: Array, is_scenes: Callable[[Entity], bool], linked: Collection[Entity]
) -> list[Entity]:
    """Takes rows out of a group, and returns the entities that are gone for good. linked is as in SceneCopies."""
    stash, templates = world.resource(EntityStash), templates_of(group.spec)
    entities, moved = group.entities[rows], np.zeros(len(rows), bool)
    for name in FIELDS:
        moved |= (read_field(world, entities, name) != group.given[name][rows]).any(axis=1)
    kept, dropped = [], []
    for row, entity, is_moved in zip(rows.tolist(), entities.tolist(), moved.tolist(), strict=True):
        has_data = world.alive(entity) and (is_moved or entity in linked or not _is_as_given(world, entity, templates))
        if has_data or (world.alive(entity) and len(rows) <= MAX_PLAIN_KEPT):
            children = detach_children(world, entity, lambda it: is_scenes(it) or world.try_get(it, Player) is not None)
            kept.append((row, entity, has_data, children))
        else:
            dropped.append(entity)
    world.emit(Stashing(tuple(each for _, entity, *_ in kept for each in with_descendants(world, entity))))
    for row, entity, has_data, children in kept:
        given, bundle = {name: group.given[name][row].copy() for name in FIELDS}, stash.pack(entity, saved=True)
        absent = AbsentCopy(entity, bundle, group.spec, given, group.parents.item(row), children, has_data)
        group.absent[int(group.ids[row])] = absent
    group.keep_rows(np.setdiff1d(np.arange(len(group.ids)), rows))
    world.despawn_many(entities.tolist())
    excess = max(len(group.absent) - max(MAX_REMOVED, len(kept)), 0)
    for number in sorted(group.absent, key=lambda number: group.absent[number].has_data)[:excess]:
        stash.discard(group.absent[number].bundle)
        dropped.append(group.absent.pop(number).entity)
    return dropped


def bring_back(world: World, group: CopyGroup, row: int, absent: AbsentCopy) -> None:
    """The group's row must have the entity already."""
    entity, parent = absent.entity, group.parents.item(row)
    world.resource(EntityStash).unpack(absent.bundle)
    if not world.alive(entity):
        return
    had = next((it.entity for it in absent.bundle.entities[entity] if type(it) is Parent), NOBODY)
    if had == absent.parent != parent:
        world.remove(entity, Parent) if parent == NOBODY else world.add(entity, Parent(parent))
    for name in FIELDS:
        wanted, group.given[name][row] = group.given[name][[row]], absent.given[name]
        give_field(world, group, np.array([row]), name, wanted, absent.spec)
    if looks_differ(absent.spec, group.spec):
        update_object(world, entity, as_copy(absent.spec), as_copy(group.spec))
    reattach_children(world, absent.detached)


def looks_differ(old: Any, new: Any) -> bool:
    """Whether two versions of a table give their copies different components."""
    if old is new:
        return False
    before, after = (
        {kind: it for kind, it in templates_of(spec).items() if kind not in map(type, getattr(spec, "components", ()))}
        for spec in (old, new)
    )
    return before != after or bool(old.raw_table.get("components") != new.raw_table.get("components"))


def _is_as_given(world: World, entity: Entity, templates: dict[type, Any]) -> bool:
    held = world.resource(Store).components[entity]
    own = [it for kind, it in held.items() if not (kind in (Transform, Parent) or isinstance(it, Derived))]
    if len(own) != len(templates) or not all(values_equal(it, templates.get(type(it))) for it in own):
        return False
    parts = world.resource(EntityStash).prop_children
    return len(world.children(entity)) <= (len(parts.shown(entity)) if parts else 0)
