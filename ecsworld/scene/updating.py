"""Brings a scene's entities in line with another version of it, touching only what differs."""

import copy
import dataclasses
from collections.abc import Iterator
from typing import Any

from ecsworld.components import Name, Parent, Transform
from ecsworld.components.props import Fitting, Resting
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.resources.faults import Faults
from ecsworld.scene.family import Member
from ecsworld.scene.matching import matches
from ecsworld.scene.spawning import OpenScene, components_of, members, spawn_member, transform_of
from ecsworld.scene.spec import Scene

_KEYS_OF_FIELD = {
    "position": ("position", "parent"),
    "rotation": ("rotation", "direction"),
    "scale": ("scale", "height"),
}
CHECKED_ON_BUILDING = ("height", "variant", "animation", "hide")
"""The keys that only a prop's model can show to be wrong. Their faults' topic is (entity, key)."""


def update_scene(world: World, opened: OpenScene, scene: Scene) -> Iterator[None]:
    """Yields after each change, so that thousands can be spread over frames."""
    opened.scene = scene
    entities, old, new = list(opened.specs), list(opened.specs.values()), members(scene)
    found = matches(old, new)
    named: dict[str | None, Entity] = {}
    fresh: set[Entity | None] = set()
    for index, spec in enumerate(new):
        parent = None if spec.parent is None else named.get(spec.parent)
        entity, before = (entities[found[index]], old[found[index]]) if index in found else (None, None)
        if entity is not None and before is not None and parent not in fresh and _is_same(before, spec):
            # One that a plugin has despawned stays away, until its table changes.
            named[spec.name], opened.specs[entity] = entity, spec
            continue
        if spec.parent is not None and (parent is None or not world.alive(parent)):
            if entity is not None:
                _remove(world, opened, entity)
            continue
        if entity is not None and before is not None and world.alive(entity):
            if before.parent != spec.parent or parent in fresh:
                world.remove(entity, Parent) if parent is None else world.add(entity, Parent(parent))
            update_member(world, entity, before, spec)
        else:
            if entity is not None:
                _remove(world, opened, entity)
            entity = spawn_member(world, spec, parent)
        # Its name may have passed from another entity, whose children must then come over.
        if before is None or before.name != spec.name or entity not in opened.specs:
            fresh.add(entity)
        named[spec.name], opened.specs[entity] = entity, spec
        yield
    kept = set(found.values())
    for index, entity in enumerate(entities):
        if index not in kept:
            _remove(world, opened, entity)
            yield


def update_member(world: World, entity: Entity, old: Member, new: Member) -> None:
    """What a plugin has changed meanwhile stays, unless the file has changed the same thing."""

    def differs(*keys: str) -> bool:
        return any(getattr(old, key, None) != getattr(new, key, None) for key in keys)

    if differs("name"):
        world.remove(entity, Name) if new.name is None else world.add(entity, Name(new.name))
    for key in CHECKED_ON_BUILDING:
        if differs(key, "model") and not (key == "animation" and _same_clip(old, new)):
            world.resource(Faults).mend((entity, key))
    untouched = old.written.get("components") == new.written.get("components")
    if not untouched and getattr(new, "animation", None) is None:
        # The clip that was missing was one that a component asked for.
        world.resource(Faults).mend((entity, "animation"))
    moved = [name for name, keys in _KEYS_OF_FIELD.items() if differs(*keys)]
    _move(world, entity, transform_of(new), moved)
    before, after = ({type(each): each for each in components_of(spec)} for spec in (old, new))
    own = set(map(type, getattr(new, "components", ())))
    # A component that the file still gives is missing from the spec only while its plugin is disabled.
    spared = set(map(type, getattr(old, "components", ()))) if untouched else set()
    for kind in before.keys() - after.keys() - spared:
        world.remove(entity, kind)
    if Fitting not in after:
        world.remove(entity, Resting)
    for kind, component in after.items():
        if kind not in before or (kind is Fitting and moved):
            world.add(entity, component)
        elif not (untouched and kind in own):
            update_component(world, entity, before[kind], component)
    if differs("rotation", "scale", "height", "parent", "model"):
        refit_children(world, entity)


def refit_children(world: World, entity: Entity) -> None:
    """A child's height is in blocks, whatever its parent's size and tilt."""
    family = world.children(entity)
    for member in family:
        family += world.children(member)
        if (fitting := world.try_get(member, Fitting)) is not None:
            world.add(member, copy.copy(fitting))


def _is_same(old: Member, new: Member) -> bool:
    # The same words may name another file once a missing one is found, and a carried prop neither levels nor collides.
    alike = (getattr(old, key, None) == getattr(new, key, None) for key in ("model", "level_ground", "collider"))
    return old is new or (old.written == new.written and all(alike))


def _same_clip(old: Any, new: Any) -> bool:
    return bool(old.model == new.model and old.animation and new.animation and old.animation.clip == new.animation.clip)


def _remove(world: World, opened: OpenScene, entity: Entity) -> None:
    del opened.specs[entity]
    world.despawn(entity)
    for key in CHECKED_ON_BUILDING:
        world.resource(Faults).mend((entity, key))


def _move(world: World, entity: Entity, wanted: Transform, fields: list[str]) -> None:
    if fields and (transform := world.try_get(entity, Transform)) is not None:
        for name in fields:
            setattr(transform, name, getattr(wanted, name))


def update_component(world: World, entity: Entity, old: Any, new: Any) -> None:
    names = [field.name for field in dataclasses.fields(new) if field.init]
    derives = hasattr(new, "__post_init__")
    if derives:
        names = [field.name for field in dataclasses.fields(new)]
    changed = [name for name in names if not _equal(getattr(old, name, None), getattr(new, name, None))]
    if not changed:
        return
    live = world.try_get(entity, type(new))
    # Fields that the constructor works out would go stale.
    if live is None or derives or new.__dataclass_params__.frozen:
        world.add(entity, new)
    else:
        for name in changed:
            setattr(live, name, getattr(new, name))


def _equal(old: object, new: object) -> bool:
    try:
        return bool(old == new)
    except ValueError:  # Arrays compare by element.
        return repr(old) == repr(new)
