"""Whether a prop that is still loading may turn out to be under a falling body."""

from itertools import chain

import numpy as np

from ecsworld.collision.colliders import Colliders
from ecsworld.components import Player, Prop
from ecsworld.components.player import FollowsPlayer
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.props.builder import PropBuilder
from ecsworld.props.placement import Placement

UNKNOWN_REACH = 128.0
"""How far from its origin a prop may reach, before scaling, while its size is not known."""
MAP_DISTANCE = 50_000.0
"""A prop whose origin is this far away may be in map coordinates, and so be drawn anywhere."""


def may_be_above_loading_prop(world: World, entities: Array, feet: Array) -> Array:
    """For each of these bodies."""
    builder, transforms, colliders = world.resource(PropBuilder), world.resource(Transforms), world.resource(Colliders)
    fresh = (it for it in builder.changed if world.try_get(it, Prop) and not world.try_get(it, Placement))
    waits = np.zeros(len(entities), np.bool_)
    for prop in chain(fresh, *builder.waiting.values()):
        if colliders.shape_of(prop) == "none":
            continue
        owners = colliders.lineage(prop)
        if any(world.try_get(owner, FollowsPlayer) for owner in owners):
            owners += [player for player, _ in world.query(Player)]
        below = (entities[:, None] != owners).all(axis=1)
        row = transforms.row_of.get(prop)
        if row is not None and not transforms.dirty[row]:
            distance = np.hypot(*(feet - transforms.origins[row]).T[::2])
            reach = UNKNOWN_REACH * max(np.abs(transforms.bases[row]).max(), 1.0)
            below &= (distance <= reach) | (distance >= MAP_DISTANCE)
        waits |= below
        if waits.all():
            break
    return waits
