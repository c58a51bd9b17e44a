"""Applies the keys of a table that an edit has changed to its entity."""

import copy
import dataclasses
from collections.abc import Collection, Container, Iterable
from typing import Any

from ecsworld.components import Name, Transform
from ecsworld.components.props import Fitting, Resting
from ecsworld.core.events import Stashing
from ecsworld.core.faults import Faults
from ecsworld.core.stash import EntityStash, with_descendants
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.scene.entities.moved_props import moved_fields
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.entities.removed import MAX_OVERRIDES
from ecsworld.scene.entities.spawning import components_of, transform_of
from ecsworld.scene.spec import ObjectSpec

KEYS_OF_FIELD = {
    "position": ("position", "parent"),
    "rotation": ("rotation", "direction"),
    "scale": ("scale", "height"),
}
"""The scene keys that decide each field of a Transform."""
MODEL_DEPENDENT_KEYS = ("height", "variant", "animation", "hide")
"""The keys that can only be checked once the model is loaded. Their errors are pinned under (entity, key)."""


def update_object(world: World, entity: Entity, old: ObjectSpec, new: ObjectSpec) -> None:
    """Applies the keys that differ. A plugin's changes stay, unless the file has changed the same field."""

    def differs(*keys: str) -> bool:
        return any(getattr(old, key, None) != getattr(new, key, None) for key in keys)

    if differs("name") and not new.copied:
        world.remove(entity, Name) if new.name is None else world.add(entity, Name(new.name))
    for key in MODEL_DEPENDENT_KEYS:
        if differs(key, "model") and not (key == "animation" and _same_clip(old, new)):
            world.resource(Faults).clear((entity, key))
    untouched = old.raw_table.get("components") == new.raw_table.get("components")
    if not untouched and getattr(new, "animation", None) is None:
        # The clip that was missing was one that a component asked for.
        world.resource(Faults).clear((entity, "animation"))
    moved = [name for name, keys in KEYS_OF_FIELD.items() if differs(*keys)]
    _update_transform(world, entity, old, new, moved)
    before, after = ({type(each): each for each in components_of(spec)} for spec in (old, new))
    listed = set(map(type, getattr(new, "components", ())))
    # A component that the file still gives is missing from the spec only while its plugin is disabled.
    kept = set(map(type, getattr(old, "components", ()))) if untouched else set()
    detached = world.resource(OpenScene).removed.components
    for kind in before.keys() - after.keys() - kept:
        if kind in map(type, getattr(old, "components", ())) and (live := world.try_get(entity, kind)) is not None:
            world.emit(Stashing((entity,)))
            detached.setdefault(entity, {})[kind.__name__] = [before[kind], world.resource(EntityStash).copy(live)]
        world.remove(entity, kind)
    if Fitting not in after:
        world.remove(entity, Resting)
    for kind, component in after.items():
        if kind not in before and kind in listed:
            add_component(world, entity, component, fields_in_table(new, kind), detached.get(entity, {}))
        elif kind not in before or (kind is Fitting and moved):
            world.add(entity, component)
        elif not (untouched and kind in listed):
            if world.try_get(entity, kind) is not None:
                update_component(
                    world, entity, before[kind], component, fields_in_table(new, kind) if kind in listed else None
                )
            elif _changed_fields(before[kind], component):
                world.add(entity, component)
    if differs("rotation", "scale", "height", "parent", "model"):
        refit_children(world, entity)


def add_component(
    world: World, entity: Entity, component: Any, keys: Collection[str], detached: dict[str, list[Any]]
) -> None:
    """Adds a component from the table. The game's values are kept in fields that the table has not set or changed."""
    kind = type(component)
    given, earlier = detached.pop(kind.__name__, (None, None))
    if (live := world.try_get(entity, kind)) is not None:
        _set_fields(
            world, entity, live, component, [each.name for each in dataclasses.fields(kind) if each.name in keys]
        )
    elif type(earlier) is kind:
        world.add(entity, earlier)
        update_component(world, entity, given, component, keys)
    else:
        world.add(entity, component)


def fields_in_table(spec: ObjectSpec, kind: type) -> Collection[str]:
    """The fields that a prop's table gives a component."""
    tables = spec.raw_table.get("components", {}).items()
    return next((table for name, table in tables if name.rpartition(":")[2].casefold() == kind.__name__.casefold()), ())


def refit_children(world: World, entity: Entity) -> None:
    """Fits the descendants again: a child's height is in blocks, whatever its parent's size and tilt."""
    for descendant in with_descendants(world, entity)[1:]:
        if (fitting := world.try_get(descendant, Fitting)) is not None:
            world.add(descendant, copy.copy(fitting))


def _same_clip(old: Any, new: Any) -> bool:
    return bool(old.model == new.model and old.animation and new.animation and old.animation.clip == new.animation.clip)


def _update_transform(world: World, entity: Entity, old: ObjectSpec, new: ObjectSpec, fields: list[str]) -> None:
    """Applies the changed fields. Undoing the edit returns the prop to where the game had put it."""
    if not fields or (transform := world.try_get(entity, Transform)) is None:
        return
    transforms, wanted = world.resource(OpenScene).removed.transforms, transform_of(new)
    changed_by_game, overridden = moved_fields(world, entity, old, transform), transforms.pop(entity, {})
    for name in fields:
        before, after = ((name, *(getattr(spec, key, None) for key in KEYS_OF_FIELD[name])) for spec in (old, new))
        if name in changed_by_game:
            overridden[before] = copy.copy(getattr(transform, name))
        setattr(transform, name, overridden.pop(after, getattr(wanted, name)))
    if overridden:
        transforms[entity] = dict(list(overridden.items())[-MAX_OVERRIDES:])


def update_component(world: World, entity: Entity, old: Any, new: Any, keys: Collection[str] | None = None) -> None:
    """Applies a change in the scene, from old to new, to the live component. keys are those that its table has now."""
    if (live := world.try_get(entity, type(new))) is not None:
        changed = _changed_fields(old, new)
        names = changed if keys is None else fields_the_scene_wins(changed, keys, _changed_fields(old, live))
        _set_fields(world, entity, live, new, names)


def fields_the_scene_wins(edited: Iterable[str], keys: Container[str], changed_in_game: Container[str]) -> list[str]:
    """Of the fields that an edit to the scene has changed, those that replace the game's value, live or saved.

    A field that the table does not name goes to its default only if the game has not changed it.
    """
    return [name for name in edited if name in keys or name not in changed_in_game]


def _changed_fields(old: Any, new: Any) -> list[str]:
    # Fields that __post_init__ computes change with the others.
    names = [field.name for field in dataclasses.fields(new) if field.init or hasattr(new, "__post_init__")]
    return [name for name in names if not values_equal(getattr(old, name, None), getattr(new, name, None))]


def _set_fields(world: World, entity: Entity, live: Any, source: Any, names: list[str]) -> None:
    if not (names and (source.__dataclass_params__.frozen or hasattr(source, "__post_init__"))):
        for name in names:
            setattr(live, name, getattr(source, name))
        return
    # A new object, so that hooks see the change, and attributes that its constructor computes are up to date.
    for name in (field.name for field in dataclasses.fields(live) if field.name not in names):
        if hasattr(live, name):
            object.__setattr__(source, name, getattr(live, name))
    world.add(entity, source)


def values_equal(old: object, new: object) -> bool:
    try:
        return bool(old == new)
    except ValueError:  # Arrays compare by element.
        return repr(old) == repr(new)
