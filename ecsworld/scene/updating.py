"""Brings a scene's entities in line with another version of it, touching only what differs."""

import copy
import dataclasses
from collections.abc import Collection, Container, Iterable, Iterator
from typing import Any

from ecsworld.components import Name, Parent, Player, Transform
from ecsworld.components.props import Fitted, Fitting, Resting
from ecsworld.core.component_types import is_engine_class
from ecsworld.core.events import Stashing
from ecsworld.core.faults import Faults
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.stash import EntityStash, StashedEntities, family_of
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.scene.absence import MOST_PLACES, Absent
from ecsworld.scene.events import SceneUpdated
from ecsworld.scene.family import Member
from ecsworld.scene.matching import matches, stands_the_same
from ecsworld.scene.moves import moved_fields, pin
from ecsworld.scene.riders import pick_up, set_down
from ecsworld.scene.spawning import OpenScene, components_of, fill_member, members, transform_of
from ecsworld.scene.spec import Scene

KEYS_OF_FIELD = {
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
    absent, names = list(opened.absences.members.values()), {spec.name: entity for entity, spec in opened.specs.items()}
    found = matches(old, new, absent)
    named: dict[str | None, Entity] = {}
    fresh: set[Entity] = set()
    leaving = dict.fromkeys(entities)
    for index, spec in enumerate(new):
        parent = None if spec.parent is None else named.get(spec.parent)
        has_place = spec.parent is None or (parent is not None and world.alive(parent))
        entity, before = None, None
        if found.get(index, -1) >= len(old):
            if not has_place:
                continue
            entity = _bring_back(world, opened, absent[found[index] - len(old)], spec, parent)
            fresh.update(() if entity is None else (entity,))
        elif index in found:
            entity, before = entities[found[index]], old[found[index]]
            if before.parent is not None and names.get(before.parent) == parent and before.parent != spec.parent:
                before = dataclasses.replace(before, parent=spec.parent)  # The parent has only been renamed.
            link = world.try_get(entity, Parent)
            # The game may have taken it from its parent.
            follows = before.parent != spec.parent or (link and link.entity) == names.get(spec.parent)
            if world.alive(entity) and (has_place or not follows):
                del leaving[entity]
                reparent = before.parent != spec.parent or (parent in fresh and follows)
                if not reparent and _is_same(before, spec):
                    named[spec.name], opened.specs[entity] = entity, spec
                    continue
                _update(world, entity, before, spec, parent, reparent)
            elif not world.alive(entity):
                del leaving[entity]
                # One that the game has despawned stays away, until the scene moves it.
                if has_place and (parent in fresh or not stands_the_same(before, spec)):
                    _forget(world, opened, entity)
                    entity = None
            else:
                continue
        if entity is None:
            entity = world.spawn()
            fill_member(world, entity, spec, parent) if has_place else world.despawn(entity)
            fresh.add(entity)
        elif before is not None and names.get(spec.name, entity) != entity and spec.name is not None:
            # Its name has passed from another entity, whose children must come over.
            fresh.add(entity)
        named[spec.name], opened.specs[entity] = entity, spec
        world.emit(SceneUpdated(entity))
        yield
    opened.absences.edit += bool(leaving)
    while leaving:
        _take_out(world, opened, next(reversed(leaving)), leaving)
        yield
    opened.absences.forget_oldest(world.resource(EntityStash))


def _update(world: World, entity: Entity, old: Member, new: Member, parent: Entity | None, reparent: bool) -> None:
    if reparent:
        world.remove(entity, Parent) if parent is None else world.add(entity, Parent(parent))
    update_member(world, entity, old, new)


def _take_out(world: World, opened: OpenScene, root: Entity, leaving: dict[Entity, None]) -> None:
    """With those under it that are leaving too. Each goes into the stash by itself, as it may return by itself."""

    def stays(entity: Entity) -> bool:
        return (entity in opened.specs and entity not in leaving) or world.try_get(entity, Player) is not None

    riders = set_down(world, root, stays)
    world.emit(Stashing(family := family_of(world, root)))
    for entity in [member for member in reversed(family) if member in leaving]:
        del leaving[entity]
        spec, alive = opened.specs[entity], world.alive(entity)
        if world.try_get(entity, Fitted) is not None and (transform := world.try_get(entity, Transform)) is not None:
            pin(world, entity, moved_fields(world, entity, spec, transform))
        bundle = world.resource(EntityStash).pack(entity, saved=True) if alive else StashedEntities(saved=True)
        plain = all(is_engine_class(type(each)) for each in bundle.entities.get(entity, ()))
        has_data = bool(spec.written.get("components")) or not plain or len(bundle.entities) > 1
        if alive or has_data:
            gone = Absent(spec.key, spec.name, spec.written, entity, bundle, opened.absences.edit, spec, not alive)
            gone.has_data, gone.riders = has_data, riders
            opened.absences.members[entity] = gone
        del opened.specs[entity]
        world.despawn(entity)
        _mend_faults(world, entity)


def _bring_back(world: World, opened: OpenScene, absent: Absent, spec: Member, parent: Entity | None) -> Entity | None:
    """None if it has to be made anew."""
    entity = absent.entity
    del opened.absences.members[entity]
    if absent.despawned:
        world.resource(EntityStash).discard(absent.bundle)
        return entity if stands_the_same(absent, spec) else None
    opened.specs[entity] = absent.spec or spec
    if absent.spec is None:
        world.resource(EntityStash).discard(absent.bundle)
        world.resource(PluginRegistry).internals.revive(entity)
        fill_member(world, entity, spec, parent)
    else:
        world.resource(EntityStash).unpack(absent.bundle)
        if world.alive(entity):
            reparent = absent.spec.parent != spec.parent or (parent is not None and not world.try_get(entity, Parent))
            _update(world, entity, absent.spec, spec, parent, reparent)
            pick_up(world, absent.riders)
    return entity


def update_member(world: World, entity: Entity, old: Member, new: Member) -> None:
    """What a plugin has changed meanwhile stays, unless the file has changed the same thing."""

    def differs(*keys: str) -> bool:
        return any(getattr(old, key, None) != getattr(new, key, None) for key in keys)

    if differs("name"):
        world.remove(entity, Name) if new.name is None else world.add(entity, Name(new.name))
    for key in CHECKED_ON_BUILDING:
        if differs(key, "model") and not (key == "animation" and _same_clip(old, new)):
            world.resource(Faults).clear((entity, key))
    untouched = old.written.get("components") == new.written.get("components")
    if not untouched and getattr(new, "animation", None) is None:
        # The clip that was missing was one that a component asked for.
        world.resource(Faults).clear((entity, "animation"))
    moved = [name for name, keys in KEYS_OF_FIELD.items() if differs(*keys)]
    _move(world, entity, old, new, moved)
    before, after = ({type(each): each for each in components_of(spec)} for spec in (old, new))
    own = set(map(type, getattr(new, "components", ())))
    # A component that the file still gives is missing from the spec only while its plugin is disabled.
    spared = set(map(type, getattr(old, "components", ()))) if untouched else set()
    detached = world.resource(OpenScene).absences.components
    for kind in before.keys() - after.keys() - spared:
        if kind in map(type, getattr(old, "components", ())) and (live := world.try_get(entity, kind)) is not None:
            world.emit(Stashing((entity,)))
            detached.setdefault(entity, {})[kind.__name__] = [before[kind], world.resource(EntityStash).copy(live)]
        world.remove(entity, kind)
    if Fitting not in after:
        world.remove(entity, Resting)
    for kind, component in after.items():
        if kind not in before and kind in own:
            give_component(world, entity, component, keys_given(new, kind), detached.get(entity, {}))
        elif kind not in before or (kind is Fitting and moved):
            world.add(entity, component)
        elif not (untouched and kind in own):
            if world.try_get(entity, kind) is not None:
                update_component(world, entity, before[kind], component, keys_given(new, kind) if kind in own else None)
            elif _changed_fields(before[kind], component):
                world.add(entity, component)
    if differs("rotation", "scale", "height", "parent", "model"):
        refit_children(world, entity)


def give_component(
    world: World, entity: Entity, component: Any, keys: Collection[str], detached: dict[str, list[Any]]
) -> None:
    """What the game had in one of that class stays, but for the fields that the table sets or has changed."""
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


def keys_given(spec: Member, kind: type) -> Collection[str]:
    """The fields that a prop's table gives a component."""
    tables = spec.written.get("components", {}).items()
    return next((table for name, table in tables if name.rpartition(":")[2].casefold() == kind.__name__.casefold()), ())


def refit_children(world: World, entity: Entity) -> None:
    """A child's height is in blocks, whatever its parent's size and tilt."""
    for member in family_of(world, entity)[1:]:
        if (fitting := world.try_get(member, Fitting)) is not None:
            world.add(member, copy.copy(fitting))


def _is_same(old: Member, new: Member) -> bool:
    # The same words may name another file once a missing one is found, and a carried prop neither levels nor collides.
    alike = (getattr(old, key, None) == getattr(new, key, None) for key in ("model", "level_ground", "collider"))
    return old is new or (old.written == new.written and all(alike))


def _same_clip(old: Any, new: Any) -> bool:
    return bool(old.model == new.model and old.animation and new.animation and old.animation.clip == new.animation.clip)


def _forget(world: World, opened: OpenScene, entity: Entity) -> None:
    del opened.specs[entity]
    opened.absences.forget_details(entity)
    _mend_faults(world, entity)


def _mend_faults(world: World, entity: Entity) -> None:
    for key in CHECKED_ON_BUILDING:
        world.resource(Faults).clear((entity, key))


def _move(world: World, entity: Entity, old: Member, new: Member, fields: list[str]) -> None:
    """Taking an edit back returns the prop to where the game had put it."""
    if not fields or (transform := world.try_get(entity, Transform)) is None:
        return
    places, wanted = world.resource(OpenScene).absences.places, transform_of(new)
    played, overruled = moved_fields(world, entity, old, transform), places.pop(entity, {})
    for name in fields:
        before, after = ((name, *(getattr(spec, key, None) for key in KEYS_OF_FIELD[name])) for spec in (old, new))
        if name in played:
            overruled[before] = copy.copy(getattr(transform, name))
        setattr(transform, name, overruled.pop(after, getattr(wanted, name)))
    if overruled:
        places[entity] = dict(list(overruled.items())[-MOST_PLACES:])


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
    # What the constructor works out follows what it is given.
    names = [field.name for field in dataclasses.fields(new) if field.init or hasattr(new, "__post_init__")]
    return [name for name in names if not _equal(getattr(old, name, None), getattr(new, name, None))]


def _set_fields(world: World, entity: Entity, live: Any, source: Any, names: list[str]) -> None:
    if not (names and (source.__dataclass_params__.frozen or hasattr(source, "__post_init__"))):
        for name in names:
            setattr(live, name, getattr(source, name))
        return
    # A new object, so that hooks see the change, and what its constructor has set beyond the fields is fresh.
    for name in (field.name for field in dataclasses.fields(live) if field.name not in names):
        if hasattr(live, name):
            object.__setattr__(source, name, getattr(live, name))
    world.add(entity, source)


def _equal(old: object, new: object) -> bool:
    try:
        return bool(old == new)
    except ValueError:  # Arrays compare by element.
        return repr(old) == repr(new)
