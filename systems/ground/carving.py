"""Keeps the blocks inside each carving prop's box cleared."""

import numpy as np

from ecsworld.components.carving import Carves
from ecsworld.core.pending_work import PendingWork
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.ground.carvers import Carvers
from ecsworld.ground.reshaping import land_changed
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.props.builder import PropBuilder
from ecsworld.props.events import PropFailed, PropsBuilt
from ecsworld.props.fitting import LARGEST_PAD, carving_of
from ecsworld.props.placement import Placement
from ecsworld.voxel.layout import Key
from ecsworld.voxel.storage.store import VoxelStore

_TOO_LARGE = f"A prop carves only if it is at most {LARGEST_PAD} blocks across."


def prop_carving(world: World, dt: float) -> None:
    carvers, transforms, store = world.resource(Carvers), world.resource(Transforms), world.resource(VoxelStore)
    if transforms.any_changed and len(carvers.table):
        carvers.changed.update(carvers.table[transforms.states[carvers.table[:, 1]] != 0, 0].tolist())
    changed, carvers.changed, touched = carvers.changed, set(), set[Key]()
    for entity in changed:
        placement, row, box = world.try_get(entity, Placement), transforms.row_of.get(entity), None
        carvers.transform_rows.pop(entity, None)
        if (carves := world.try_get(entity, Carves)) is not None:
            if entity in world.resource(PropBuilder).changed if placement is None else not placement.built:
                carvers.changed.add(entity)
                continue
            if placement is not None and row is not None and placement.asset.prepared.parts:
                carvers.transform_rows[entity] = row
                if (box := carving_of(placement.asset.prepared, transforms.matrix(row), carves.later_tables)) is None:
                    world.emit(PropFailed(entity, "carve", _TOO_LARGE))
        touched |= store.landscape.overlay.set_carving(entity, box)
    if changed:
        carvers.table = np.array(list(carvers.transform_rows.items()), np.int64).reshape(-1, 2)
    store.awaited.add("prop_carving") if carvers.changed else store.awaited.discard("prop_carving")
    world.resource(PendingWork)["prop_carving"] = bool(touched)
    land_changed(world, touched)


def carver_changed(world: World, entity: Entity, _: Carves) -> None:
    world.resource(Carvers).changed.add(entity)
    world.resource(VoxelStore).awaited.add("prop_carving")


def carvers_built(world: World, event: PropsBuilt) -> None:
    carvers = world.resource(Carvers)
    carvers.changed.update(carvers.transform_rows.keys() & event.props)
