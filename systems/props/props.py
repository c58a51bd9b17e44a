"""Builds props as their models arrive, and applies changes to their components."""

from itertools import islice
from time import perf_counter

from ecsworld.components import Parent
from ecsworld.components.mesh import Mesh
from ecsworld.core.faults import Faults
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.workers import Workers
from ecsworld.ecs.bulk import collector_paused
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.props.assets import ModelAsset, Models
from ecsworld.props.builder import PropBuilder
from ecsworld.props.events import PropFailed
from ecsworld.props.meshes import MeshAsset
from ecsworld.props.placement import Placement
from ecsworld.props.table import PrimitiveTable

MAX_MESH_PROPS_AT_ONCE = 200
"""Fewer props of one Mesh than this are all built in one frame, whatever the time budget."""
MAX_BUILD_FRAMES = 40
"""Every prop is built within this many frames. Each one slows the frame, so at a fixed rate the wait would be
quadratic.
"""
MAX_BATCH = 2048
"""Props. The objects of a larger batch would leave the processor's cache between two steps."""


def props(world: World, dt: float) -> None:
    builder, models = world.resource(PropBuilder), world.resource(Models)
    builder.announce_rest()
    if builder.changed or builder.waiting:
        with collector_paused():
            builder.refresh(list(builder.changed))
            deadline = world.resource(Workers).deadline(dt, shares=3)
            quota = sum(asset.users for asset in models.assets.values()) // MAX_BUILD_FRAMES
            for asset, waiting in list(builder.waiting.items()):
                if waiting and models.is_ready(asset):
                    quota -= _build_some(world, asset, quota, deadline)
                if not waiting:
                    del builder.waiting[asset]
    models.drop_unused()
    world.resource(PendingWork)["props"] = sum(map(len, builder.waiting.values())) + len(builder.changed)


def _build_some(world: World, asset: ModelAsset, quota: int, deadline: float) -> int:
    """Builds at least the quota of a model's props, and more until the deadline. Returns how many it took."""
    builder, taken = world.resource(PropBuilder), 0
    waiting = builder.waiting[asset]
    queue = iter(list(waiting))
    # Each batch is as large as all before it, so the last one overruns the deadline by no more than they took.
    while batch := list(islice(queue, min(max(quota - taken if taken < quota else taken, 1), MAX_BATCH))):
        builder.build(asset, [entity for entity in batch if _can_build(world, entity)])
        taken += len(batch)
        # Props whose shared mesh has just been replaced would flicker if some were left for later.
        would_flicker = isinstance(asset, MeshAsset) and len(waiting) < MAX_MESH_PROPS_AT_ONCE
        if taken >= quota and perf_counter() > deadline and not would_flicker:
            break
    return taken


def _can_build(world: World, entity: Entity) -> bool:
    """Fitting a child takes its parent's size, and must not wait for that on the main thread."""
    while (parent := world.try_get(entity, Parent)) and (placement := world.try_get(parent.entity, Placement)):
        entity = parent.entity
        if not world.resource(Models).is_ready(placement.asset):
            return False
    return True


def prop_bounds(world: World, dt: float) -> None:
    world.resource(PropBuilder).shape_cache.clear()
    table = world.resource(PrimitiveTable)
    if len(table) and (world.resource(Transforms).any_changed or table.dirty[: table.end].any()):
        table.update()


def report_failure(world: World, event: PropFailed) -> None:
    """Only in an app with no scene part, which gives a fuller message."""
    if "ecsworld.scene" not in world.resource(PluginRegistry):
        world.resource(Faults).error(event.message)


def reject_mesh_component(world: World, entity: Entity, _: Mesh) -> None:
    """A Mesh that is added as a component would silently show nothing."""
    world.remove(entity, Mesh)
    raise BadValueError("A Mesh is a model, not a component. Show it with Prop(mesh).")


def props_removed(world: World, entities: list[Entity], _: object) -> None:
    world.resource(PropBuilder).replace(entities, None)


def primitives_removed(world: World, entities: list[Entity], _: object) -> None:
    world.resource(PrimitiveTable).remove_primitives(entities)


def transforms_swapped(world: World, entities: list[Entity]) -> None:
    for entity in world.resource(Store).having(Placement, entities):
        world.resource(PrimitiveTable).link_transform(world.get(entity, Placement))


def refit(world: World, entity: Entity, _: object) -> None:
    world.resource(PropBuilder).changed[entity] = None
