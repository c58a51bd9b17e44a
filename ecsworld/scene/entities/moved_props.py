"""Finds the Transform fields in which the game has moved a prop away from what its table gives."""

from dataclasses import replace

import numpy as np

from ecsworld.components import Transform
from ecsworld.components.props import Fitted, Fitting, Resting
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, linear_part
from ecsworld.scene.entities.spawning import transform_of
from ecsworld.scene.spec import ObjectSpec

_ROUNDING = 1e-6


def moved_fields(world: World, entity: Entity, spec: ObjectSpec, now: Transform) -> set[str]:
    given = transform_of(spec)
    fitting, fitted = world.try_get(entity, Fitting), world.try_get(entity, Fitted)
    moved = set()
    if len(spec.position) == 2 and (fitting is None or not fitting.grounded):
        moved.add("position")
    elif len(spec.position) == 2:
        resting = world.try_get(entity, Resting)
        y = now.position.y if fitted is None else fitted.y + (resting.ground if resting else 0)
        given.position.y = now.position.y if abs(now.position.y - y) < _ROUNDING else y
    if getattr(spec, "height", None) is not None and (fitting is None or fitting.height is None):
        moved.add("scale")
    elif getattr(spec, "height", None) is not None:
        given.scale = now.scale if fitted is None else Vec3(fitted.scale)
    moved.update(name for name in ("position", "rotation", "scale") if getattr(now, name) != getattr(given, name))
    if moved and fitted is not None:
        # It has been tilted or resized, so fitting it again would change its height.
        ups = (linear_part(each.rotation, each.scale)[1] for each in (now, given))
        if not np.allclose(*ups):
            moved.update(("position", "scale"))
    return moved


def stop_fitting(world: World, entity: Entity, fields: set[str]) -> None:
    """Stops those fields of its Transform from being fitted again when its model is built."""
    if (fitting := world.try_get(entity, Fitting)) is not None:
        grounded, height = fitting.grounded and "position" not in fields, None if "scale" in fields else fitting.height
        if (pinned := replace(fitting, grounded=grounded, height=height)) != fitting:
            world.add(entity, pinned)
