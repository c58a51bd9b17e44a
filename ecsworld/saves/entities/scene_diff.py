"""Compares the built-in components of a scene's prop with what the scene gives it.

Only what differs from the scene is saved, so all else goes on following the scene's file and the model.
"""

from collections.abc import Callable
from typing import Any

from ecsworld.components import Name, Parent, Transform
from ecsworld.components.props import Fitted
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.scene.entities.changes import KEYS_OF_FIELD
from ecsworld.scene.entities.moved_props import moved_fields
from ecsworld.scene.entities.spawning import built_in_components, transform_of
from ecsworld.scene.spec import ObjectSpec
from ecsworld.serialization.type_hints import saved_fields
from ecsworld.serialization.value_types import Fields

CHANGES = "$changes"
"""Marks a record that holds only some fields, of a component that the scene gives."""
UNFITTED = "$unfitted"
"""Marks a Transform that was moved before its prop had been placed on the ground."""

_KEYS_OF_COMPONENT = {
    "Name": ("name",),
    "Parent": ("parent",),
    "Collider": ("collider",),
    "Animation": ("animation", "model"),
    "Body": ("model", "scale", "height"),
    "Stroll": ("model", "scale", "height", "position", "parent"),
}


def given_components(spec: ObjectSpec, parent: Entity | None) -> dict[str, object]:
    given = [transform_of(spec), *built_in_components(spec)]
    given += [Name(spec.name)] if spec.name is not None and not spec.copied else []
    given += [Parent(parent)] if parent is not None else []
    return {type(each).__name__: each for each in given}


def difference(
    world: World, entity: Entity, spec: ObjectSpec, component: Any, given: Any, encode: Callable[[], Fields | None]
) -> Fields | None:
    """The record for a component. None if it is as the scene gives it."""
    if given is None:
        return encode()
    marks = {CHANGES: True}
    if type(component) is Transform:
        changed = moved_fields(world, entity, spec, component)
        marks |= {} if world.try_get(entity, Fitted) else {UNFITTED: True}
    else:
        changed = {name for name in saved_fields(type(given)) if getattr(component, name) != getattr(given, name)}
    if not changed or (fields := encode()) is None:
        return None
    return {name: value for name, value in fields.items() if name in changed or name[:1] == "$"} | marks


def without_scene_edits(name: str, fields: Fields, then: dict[str, Any], now: dict[str, Any]) -> Fields | None:
    """A record without the fields whose keys the scene has changed since the save. None if all of it is overruled."""

    def differs(*keys: str) -> bool:
        return any(then.get(key) != now.get(key) for key in keys)

    if differs(*_KEYS_OF_COMPONENT.get(name, ())):
        return None
    if name == "Material":
        then, now = (table if isinstance(table := each.get("material"), dict) else {} for each in (then, now))
    keys = KEYS_OF_FIELD if name == "Transform" else {"variant": ("variant", "model")}
    return {field: value for field, value in fields.items() if not differs(*keys.get(field, (field,)))}
