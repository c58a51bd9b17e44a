"""Gives each NavAgent a Body, a route and a velocity."""

from ecsworld.bodies.fitting import body_for
from ecsworld.collision.bodies import Bodies
from ecsworld.compiling import COMPILING
from ecsworld.components import Body, NavAgent, Transform
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.navigation.agent_table import AgentTable
from ecsworld.navigation.navigator import Navigator


def navigation(world: World, dt: float) -> None:
    if NavAgent not in world.resource(Store).holders:
        return
    for entity, (_, transform) in world.query(NavAgent, Transform, without=Body):
        if (body := body_for(world, entity, transform)) is not None:
            world.add(entity, body)
    if "navigation" in COMPILING and not world.resource(Time).lockstep:
        return
    world.resource(Bodies).update()
    table = world.resource(AgentTable)
    broken = table.update()
    if len(table):
        world.resource(Navigator).step(dt)
    if broken:
        raise BadValueError(f"The target of entity {broken[0]}'s NavAgent holds NaN, or lies outside the world.")


def agent_removed(world: World, entity: Entity, _: NavAgent) -> None:
    if (body := world.try_get(entity, Body)) is not None:
        body.velocity.x = body.velocity.z = 0.0
