"""Builds props as their models arrive, and applies changes to their components."""

from time import perf_counter

from ecsworld.components import Parent, Primitive, Prop
from ecsworld.components.watched import Watched
from ecsworld.core.faults import Faults
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.workers import Workers
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.props.assets import Models
from ecsworld.props.events import PropFailed
from ecsworld.props.meshes import MeshAsset
from ecsworld.props.placements import Placements
from ecsworld.props.table import PrimitiveTable

MAX_MESH_PROPS_AT_ONCE = 200
"""Fewer props of one Mesh than this are all built in one frame, whatever the time budget."""
MAX_BUILD_FRAMES = 100
"""Every prop is built within this many frames. Each one slows the frame, so at a fixed rate the wait would be
quadratic.
"""


def props(world: World, dt: float) -> None:
    placements, models = world.resource(Placements), world.resource(Models)
    for entity in list(placements.changed):
        if entity in placements.changed:
            placements.refresh(entity)
    deadline, quota = world.resource(Workers).deadline(dt, shares=3), len(placements.of) // MAX_BUILD_FRAMES
    for asset, waiting in list(placements.waiting.items()):
        for entity in list(waiting) if waiting and models.is_ready(asset) else ():
            if entity in waiting and _can_build(world, placements, entity):
                placements.ensure_built(entity)
            quota -= 1
            # Props whose shared mesh has just been replaced would flicker if some were left for later.
            would_flicker = isinstance(asset, MeshAsset) and len(waiting) < MAX_MESH_PROPS_AT_ONCE
            if quota <= 0 and perf_counter() > deadline and not would_flicker:
                break
        if not waiting:
            del placements.waiting[asset]
    models.drop_unused()
    world.resource(PendingWork)["props"] = sum(map(len, placements.waiting.values())) + len(placements.changed)


def _can_build(world: World, placements: Placements, entity: Entity) -> bool:
    """Fitting a child takes its parent's size, and must not wait for that on the main thread."""
    while (parent := world.try_get(entity, Parent)) is not None and parent.entity in placements.of:
        entity = parent.entity
        if not world.resource(Models).is_ready(placements.of[entity].asset):
            return False
    return True


def prop_bounds(world: World, dt: float) -> None:
    world.resource(Placements).shape_cache.clear()
    table = world.resource(PrimitiveTable)
    if len(table):
        table.update()


def report_failure(world: World, event: PropFailed) -> None:
    """Only in an app with no scene part, which gives a fuller message."""
    if "ecsworld.scene" not in world.resource(PluginRegistry):
        world.resource(Faults).error(event.message)


def watch(world: World, entity: Entity, component: Watched) -> None:
    changed = component._watchers[entity] = world.resource(Placements).changed
    changed[entity] = None


def unwatch(world: World, entity: Entity, component: Watched) -> None:
    component._watchers.pop(entity, None)
    placements = world.resource(Placements)
    placements.changed[entity] = None
    if isinstance(component, Primitive):
        placements.table.remove_primitive(entity)
    elif isinstance(component, Prop):
        placements.replace(entity, None)


def transform_swapped(world: World, entity: Entity, _: object) -> None:
    placements = world.resource(Placements)
    if entity in placements.of:
        placements.table.link_transform(placements.of[entity])


def refit(world: World, entity: Entity, _: object) -> None:
    world.resource(Placements).changed[entity] = None
