"""Gives each NavAgent a Body, a route and a velocity."""

from ecsworld.bodies.fitting import body_for
from ecsworld.collision.bodies import Bodies
from ecsworld.compiling import COMPILING
from ecsworld.components import Body, NavAgent, Transform
from ecsworld.core.faults import Faults
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.navigation.agent_table import AgentTable
from ecsworld.navigation.kernels.limits import MAX_HEIGHT, MAX_WIDTH
from ecsworld.navigation.navigator import Navigator


def navigation(world: World, dt: float) -> None:
    table = world.resource(AgentTable)
    if not table.is_watching and NavAgent not in world.resource(Store).holders:
        return
    for entity, (_, transform) in world.query(NavAgent, Transform, without=Body):
        if (body := body_for(world, entity, transform, slim=True)) is not None:
            world.add(entity, body)
    if "navigation" in COMPILING and not world.resource(Time).lockstep:
        return
    bodies = world.resource(Bodies)
    bodies.update()
    broken = table.update()
    if len(table):
        world.resource(Navigator).step(dt)
    for row in table.show_states():
        entity = bodies.entity(table.agents["body"][row])
        if (body := world.get(entity, Body)).width > MAX_WIDTH or body.height > MAX_HEIGHT:
            limit = f"{MAX_WIDTH:g} wide and {MAX_HEIGHT:g} high"
            world.resource(Faults).error(f"Entity {entity} is blocked, because a NavAgent's Body is at most {limit}.")
    if broken:
        raise BadValueError(f"The target of entity {broken[0]}'s NavAgent holds NaN, or lies outside the world.")


def agent_removed(world: World, entity: Entity, _: NavAgent) -> None:
    if (body := world.try_get(entity, Body)) is not None:
        body.velocity.x = body.velocity.z = 0.0
