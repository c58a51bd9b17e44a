"""Keeps a pad of level ground under each prop that asks for one, and moves what stands there with the ground."""

import math

from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Transform
from ecsworld.components.props import Fitting, Resting
from ecsworld.core.pending_work import PendingWork
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.ground.levelling_props import LevellingProps
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.physics.matrices import MOVED
from ecsworld.props.events import PropFailed
from ecsworld.props.fitting import LARGEST_PAD, pad_under
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.props.placements import Placements
from ecsworld.voxel.layout import Key
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.levelling import Pad


def levelling(world: World, dt: float) -> None:
    props, placements, transforms = (
        world.resource(LevellingProps),
        world.resource(Placements),
        world.resource(Transforms),
    )
    pads: dict[Entity, Pad | None] = dict.fromkeys(props.removed)
    props.removed.clear()
    loading = False
    for entity, measured in props.models.items():
        placement, row = placements.of.get(entity), transforms.row_of.get(entity)
        loading |= entity in placements.changed if placement is None else not placement.built
        if placement is None or row is None:
            pads[entity] = props.models[entity] = None
        elif placement.built and (placement.asset.prepared is not measured or transforms.states[row] == MOVED):
            props.models[entity] = placement.asset.prepared
            pads[entity] = _pad_under(world, entity, placement.asset.prepared, transforms.matrices[row])
    world.resource(PendingWork)["levelling"] = bool(pads) and _apply_pads(world, pads)
    world.resource(VoxelStore).landscape.awaits_pads = loading


def fitting_added(world: World, entity: Entity, fitting: Fitting) -> None:
    if fitting.levels_ground:
        world.resource(LevellingProps).models[entity] = None
        world.resource(VoxelStore).landscape.awaits_pads = True


def fitting_removed(world: World, entity: Entity, fitting: Fitting) -> None:
    if fitting.levels_ground:
        props = world.resource(LevellingProps)
        props.models.pop(entity, None)
        props.removed.append(entity)


def _pad_under(world: World, entity: Entity, prepared: PreparedModel, matrix: Array) -> Pad | None:
    pad = pad_under(prepared, matrix, world.get(entity, Fitting).sink)
    if pad is None:
        message = f"Ground is levelled under props up to {LARGEST_PAD} blocks across, whose base is within y = 1..255."
        world.emit(PropFailed(entity, "level_ground", message))
    return pad


def _apply_pads(world: World, pads: dict[Entity, Pad | None]) -> bool:
    """Returns whether the ground changed."""
    store, solids = world.resource(VoxelStore), world.resource(Solids)
    bodies = [
        (transform.position, body.width, solids.surface(transform.position.x, transform.position.z, body.width))
        for _, (body, transform) in world.query(Body, Transform)
    ]
    touched: set[Key] = set().union(*(store.landscape.set_pad(entity, pad) for entity, pad in pads.items()))
    if not touched:
        return False
    store.regenerate(touched)
    for position, width, before in bodies:
        after = solids.surface(position.x, position.z, width)
        # It stood on the old ground, or would be buried by the new.
        if before is not None and after is not None and before - 0.01 < position.y < max(before + 0.01, after):
            position.y = after
    for entity, (resting,) in world.query(Resting):
        if (math.floor(resting.x) >> 4, math.floor(resting.z) >> 4) in touched:
            _follow_ground(world, entity, resting, store.landscape.surface(resting.x, resting.z))
    return True


def _follow_ground(world: World, entity: Entity, resting: Resting, ground: float | None) -> None:
    if ground is None or ground == resting.ground:
        return
    transform = world.try_get(entity, Transform)
    # A prop that has been moved since it was put on the ground is left where it is.
    if transform is not None and (transform.position.x, transform.position.z) == (resting.x, resting.z):
        transform.position.y += ground - resting.ground
        resting.ground = ground
