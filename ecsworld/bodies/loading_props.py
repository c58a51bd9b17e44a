"""Whether a prop that is still loading may turn out to be under a falling body."""

from collections.abc import Iterator
from itertools import chain, compress, islice, repeat

import numpy as np

from ecsworld.collision.colliders import Colliders
from ecsworld.components import Player, Prop
from ecsworld.components.player import FollowsPlayer
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.props.builder import PropBuilder
from ecsworld.props.placement import Placement

UNKNOWN_REACH = 128.0
"""How far from its origin a prop may reach, before scaling, while its size is not known."""
MAP_DISTANCE = 50_000.0
"""A prop whose origin is this far away may be in map coordinates, and so be drawn anywhere."""
_AT_ONCE = 1024


def may_be_above_loading_prop(world: World, entities: Array, feet: Array) -> Array:
    """For each of these bodies."""
    builder, transforms, colliders = world.resource(PropBuilder), world.resource(Transforms), world.resource(Colliders)
    components = world.resource(Store).components
    fresh = (it for it in builder.changed if Prop in (held := components.get(it, ())) and Placement not in held)
    waits = np.zeros(len(entities), np.bool_)
    for prop in _within_reach(transforms, chain(fresh, *builder.waiting.values()), feet):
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


def _within_reach(transforms: Transforms, props: Iterator[Entity], feet: Array) -> Iterator[Entity]:
    """Leaves out the props that are too far from all of the feet. A scatter may have 100,000 waiting."""
    low, high = feet[:, ::2].min(axis=0), feet[:, ::2].max(axis=0)
    while some := list(islice(props, _AT_ONCE)):
        rows = np.fromiter(map(transforms.row_of.get, some, repeat(-1)), np.int64, len(some))
        places = transforms.origins[rows, ::2]
        nearest = np.hypot(*(places - places.clip(low, high)).T)
        furthest = np.hypot(*np.maximum(np.abs(places - low), np.abs(places - high)).T)
        reach = UNKNOWN_REACH * np.maximum(np.abs(transforms.bases[rows]).max(axis=(1, 2)), 1.0)
        is_unknown = (rows < 0) | transforms.dirty[rows]
        yield from compress(some, (is_unknown | (nearest <= reach) | (furthest >= MAP_DISTANCE)).tolist())
