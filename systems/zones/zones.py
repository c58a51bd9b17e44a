"""Emits Entered and Left."""

import numpy as np

from ecsworld.components import Zone
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.zones.events import Entered, Left
from ecsworld.zones.occupancy import Occupancy


def zones(world: World, dt: float) -> None:
    occupancy = world.resource(Occupancy)
    if not occupancy.reported and Zone not in world.resource(Store).holders:
        return
    crossings = occupancy.crossings()
    keys = _key(crossings["zone"], crossings["entity"])
    inside = np.sort(keys[crossings["inside"]])
    if len(inside) == len(keys) and np.array_equal(inside, occupancy.inside):
        return
    before, occupancy.inside = occupancy.inside, inside
    for key in np.setdiff1d(before, inside, assume_unique=True).tolist():
        _leave(world, occupancy, Entity(key >> 32), Entity(key & 0xFFFFFFFF))
    new = crossings[~np.isin(keys, before)]
    for zone, entity, _, stays in new[np.lexsort((new["entity"], new["zone"], new["enter"]))].tolist():
        # An earlier handler may have despawned either.
        if world.alive(entity) and world.try_get(zone, Zone) is not None:
            occupancy.reported.add((zone, entity))
            world.emit(Entered(zone, entity))
            if not stays:
                _leave(world, occupancy, zone, entity)


def _key(zones: Array, entities: Array) -> Array:
    keys: Array = zones << 32 | entities
    return keys


def _leave(world: World, occupancy: Occupancy, zone: Entity, entity: Entity) -> None:
    if (zone, entity) in occupancy.reported:
        occupancy.reported.remove((zone, entity))
        world.emit(Left(zone, entity))
