"""Steps the rigid bodies, and keeps them and their components in step."""

from ecsworld.collision.bodies import Bodies
from ecsworld.collision.colliders import Colliders
from ecsworld.components import Body, RigidBody
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.props.events import PropsBuilt
from ecsworld.rigid_bodies.events import Collided
from ecsworld.rigid_bodies.pushing import push_by_walking
from ecsworld.rigid_bodies.rigid_bodies import RigidBodies


def rigid_bodies(world: World, dt: float) -> None:
    if (bodies := world.resource(RigidBodies)).is_empty:
        return
    for walker, prop, point, lost in world.resource(Bodies).pushes():
        if world.try_get(walker, Body) is not None:
            push_by_walking(world, walker, world.resource(Colliders).lineage(prop)[-1], point, lost)
    # Finding the hits costs more than the step, so it is done only for a game that handles them.
    for hit in bodies.step(reports=bool(world.resource(PluginRegistry).internals.handlers.of(Collided))):
        if world.alive(hit.a) and (hit.b is None or world.alive(hit.b)):  # A handler may have despawned one.
            world.emit(hit)


def rigid_body_poses(world: World, dt: float) -> None:
    world.resource(RigidBodies).show(world.resource(Time).blend)


def rigid_body_changes(world: World, dt: float) -> None:
    world.resource(RigidBodies).end_frame(dt)


def rigid_body_added(world: World, entity: Entity, rigid: RigidBody) -> None:
    if world.try_get(entity, RigidBody) is rigid:
        world.resource(RigidBodies).add(entity, rigid)


def rigid_body_removed(world: World, entity: Entity, _: RigidBody) -> None:
    world.resource(RigidBodies).remove(entity)


def props_built(world: World, event: PropsBuilt) -> None:
    for prop in world.resource(Store).having(RigidBody, event.props):
        world.resource(RigidBodies).touch(prop)
