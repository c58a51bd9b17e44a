"""Keeps a pad of level ground under each prop that asks for one, and moves what stands there with the ground."""

from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Transform
from ecsworld.components.props import Fitting, LevelsGround
from ecsworld.core.pending_work import PendingWork
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.ground.removed_pads import RemovedPads
from ecsworld.ground.reshaping import follow_ground
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.props.builder import PropBuilder
from ecsworld.props.events import PropFailed
from ecsworld.props.fitting import LARGEST_PAD, pad_under
from ecsworld.props.placement import Placement
from ecsworld.voxel.layout import Key
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.levelling import Pad

_NO_PAD = f"Ground is levelled under props up to {LARGEST_PAD} blocks across, whose base is within y = 1..255."


def levelling(world: World, dt: float) -> None:
    removed, transforms = world.resource(RemovedPads), world.resource(Transforms)
    pads: dict[Entity, Pad | None] = dict.fromkeys(removed)
    removed.clear()
    loading = False
    for entity, (levels, fitting) in world.query(LevelsGround, Fitting):
        placement, row = world.try_get(entity, Placement), transforms.row_of.get(entity)
        loading |= entity in world.resource(PropBuilder).changed if placement is None else not placement.built
        if placement is None or row is None:
            pads[entity] = levels.measured = None
        elif placement.built and (placement.asset.prepared is not levels.measured or transforms.states[row]):
            levels.measured = placement.asset.prepared
            pads[entity] = pad_under(placement.asset.prepared, transforms.matrix(row), fitting.sink)
            if pads[entity] is None:
                world.emit(PropFailed(entity, "level_ground", _NO_PAD))
    world.resource(PendingWork)["levelling"] = bool(pads) and _apply_pads(world, pads)
    awaited = world.resource(VoxelStore).awaited
    awaited.add("levelling") if loading else awaited.discard("levelling")


def fitting_added(world: World, entity: Entity, fitting: Fitting) -> None:
    if fitting.levels_ground:
        world.add(entity, LevelsGround())
        world.resource(VoxelStore).awaited.add("levelling")


def fitting_removed(world: World, entity: Entity, fitting: Fitting) -> None:
    if world.remove(entity, LevelsGround):
        world.resource(RemovedPads).append(entity)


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
    follow_ground(world, touched)
    return True
