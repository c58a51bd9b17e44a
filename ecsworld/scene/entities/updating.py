"""Updates a scene's entities to match another version of it, changing only what differs."""

import dataclasses
from collections.abc import Iterator

from ecsworld.components import Parent, Player, Transform
from ecsworld.components.props import Fitted
from ecsworld.core.events import Stashing
from ecsworld.core.faults import Faults
from ecsworld.core.stash import EntityStash, StashedEntities, with_descendants
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.scene.entities.changes import MODEL_DEPENDENT_KEYS, update_object
from ecsworld.scene.entities.detaching import detach_children, reattach_children
from ecsworld.scene.entities.moved_props import moved_fields, stop_fitting
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.entities.removed import RemovedObject
from ecsworld.scene.entities.spawning import add_spec_components
from ecsworld.scene.entities.standing import stand_on_ground
from ecsworld.scene.events import LeavingScene, SceneUpdated
from ecsworld.scene.matching import match_objects, same_position
from ecsworld.scene.spec import ObjectSpec, Scene
from ecsworld.serialization.type_hints import is_engine_class


def update_scene(world: World, opened: OpenScene, scene: Scene) -> Iterator[None]:
    """Yields after each change, so that thousands can be spread over frames."""
    opened.scene, opened.updating = scene, True
    entities, old, new = list(opened.specs), list(opened.specs.values()), scene.objects
    removed, names = list(opened.removed.objects.values()), {spec.name: entity for entity, spec in opened.specs.items()}
    found = match_objects(old, new, removed)
    named: dict[str | None, Entity] = {}
    new_parents: set[Entity] = set()
    leaving = dict.fromkeys(entities)
    for index, spec in enumerate(new):
        parent = None if spec.parent is None else named.get(spec.parent)
        can_place = spec.parent is None or (parent is not None and world.alive(parent))
        entity, before = None, None
        if found.get(index, -1) >= len(old):
            if not can_place:
                continue
            entity = _restore(world, opened, removed[found[index] - len(old)], spec, parent)
            new_parents.update(() if entity is None else (entity,))
        elif index in found:
            entity, before = entities[found[index]], old[found[index]]
            if before.parent is not None and names.get(before.parent) == parent and before.parent != spec.parent:
                before = dataclasses.replace(before, parent=spec.parent)  # The parent has only been renamed.
            link = world.try_get(entity, Parent)
            # The game may have detached it from its parent.
            follows = before.parent != spec.parent or (link and link.entity) == names.get(spec.parent)
            if world.alive(entity) and (can_place or not follows):
                del leaving[entity]
                reparent = before.parent != spec.parent or (parent in new_parents and follows)
                if not reparent and _is_same(before, spec):
                    named[spec.name], opened.specs[entity] = entity, spec
                    continue
                _update(world, entity, before, spec, parent, reparent)
            elif not world.alive(entity):
                del leaving[entity]
                # One that the game has despawned stays despawned, until the scene moves it.
                if can_place and (parent in new_parents or not same_position(before, spec)):
                    _forget(world, opened, entity)
                    entity = None
            else:
                continue
        if entity is None:
            opened.specs[entity := world.spawn()] = spec
            add_spec_components(world, entity, spec, parent) if can_place else world.despawn(entity)
            new_parents.add(entity)
        elif before is not None and names.get(spec.name, entity) != entity and spec.name is not None:
            # Its name has passed from another entity, whose children must be reparented.
            new_parents.add(entity)
        named[spec.name], opened.specs[entity] = entity, spec
        world.emit(SceneUpdated(entity))
        yield
    opened.removed.edit_count += bool(leaving)
    world.emit(LeavingScene(frozenset(leaving)))
    while leaving:
        _remove(world, opened, next(reversed(leaving)), leaving)
        yield
    opened.removed.forget_oldest(world.resource(EntityStash))
    opened.updating = False


def _update(
    world: World, entity: Entity, old: ObjectSpec, new: ObjectSpec, parent: Entity | None, reparent: bool
) -> None:
    if reparent:
        world.remove(entity, Parent) if parent is None else world.add(entity, Parent(parent))
    update_object(world, entity, old, new)


def _remove(world: World, opened: OpenScene, root: Entity, leaving: dict[Entity, None]) -> None:
    """Removes root and its leaving descendants. Each is stashed separately, since each may return alone."""

    def stays(entity: Entity) -> bool:
        return (entity in opened.specs and entity not in leaving) or world.try_get(entity, Player) is not None

    children = detach_children(world, root, stays)
    world.emit(Stashing(family := with_descendants(world, root)))
    for entity in [descendant for descendant in reversed(family) if descendant in leaving]:
        del leaving[entity]
        spec, alive = opened.specs[entity], world.alive(entity)
        if world.try_get(entity, Fitted) is not None and (transform := world.try_get(entity, Transform)) is not None:
            stop_fitting(world, entity, moved_fields(world, entity, spec, transform))
        bundle = world.resource(EntityStash).pack(entity, saved=True) if alive else StashedEntities(saved=True)
        only_built_in = all(is_engine_class(type(each)) for each in bundle.entities.get(entity, ()))
        has_data = (
            bool(spec.copied or spec.raw_table.get("components")) or not only_built_in or len(bundle.entities) > 1
        )
        if alive or has_data:
            gone = RemovedObject(
                spec.key, spec.name, spec.raw_table, entity, bundle, opened.removed.edit_count, spec, not alive
            )
            gone.has_data, gone.detached, gone.copied = has_data, children, spec.copied
            opened.removed.objects[entity] = gone
        del opened.specs[entity]
        world.despawn(entity)
        _clear_faults(world, entity)


def _restore(
    world: World, opened: OpenScene, removed: RemovedObject, spec: ObjectSpec, parent: Entity | None
) -> Entity | None:
    """Restores a removed object. Returns None if it has to be spawned afresh."""
    entity = removed.entity
    del opened.removed.objects[entity]
    if removed.despawned:
        world.resource(EntityStash).discard(removed.bundle)
        return entity if same_position(removed, spec) else None
    opened.specs[entity] = removed.spec or spec
    if removed.spec is None:
        world.resource(EntityStash).discard(removed.bundle)
        world.resource(Store).revive(entity)
        add_spec_components(world, entity, spec, parent)
    else:
        world.resource(EntityStash).unpack(removed.bundle)
        if world.alive(entity):
            stand_on_ground(world, entity)
            reparent = removed.spec.parent != spec.parent or (parent is not None and not world.try_get(entity, Parent))
            _update(world, entity, removed.spec, spec, parent, reparent)
            reattach_children(world, removed.detached)
    return entity


def _is_same(old: ObjectSpec, new: ObjectSpec) -> bool:
    # The same table may name another file once a missing one is found, and a dragged prop neither levels nor collides.
    keys = "model", "level_ground", "carve", "later_tables", "collider"
    alike = (getattr(old, key, None) == getattr(new, key, None) for key in keys)
    return old is new or (old.raw_table == new.raw_table and all(alike))


def _forget(world: World, opened: OpenScene, entity: Entity) -> None:
    del opened.specs[entity]
    opened.removed.forget_details(entity)
    _clear_faults(world, entity)


def _clear_faults(world: World, entity: Entity) -> None:
    for key in MODEL_DEPENDENT_KEYS:
        world.resource(Faults).clear((entity, key))
