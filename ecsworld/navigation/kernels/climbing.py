"""Takes an agent up or down a ladder."""

from ecsworld.jit import routine
from ecsworld.navigation.kernels.layout import ARRIVED, MOVING, NO_NODE, Agents, Graph
from ecsworld.physics.vectors import ZERO, Triple, flat_length, read

CLIMB_SPEED = 3.0
_NEAR = 0.05


@routine
def is_climbing(graph: Graph, agents: Agents, row: int, rise: float) -> bool:
    """One that stands at the foot of a ladder may only be walking past."""
    agent = agents.agents[row]
    if not agent.on_ladder:
        return False
    return not graph.body.on_ground[agent.body] or (rise > _NEAR and graph.nodes[agent.aim].climbs)


@routine
def climb(graph: Graph, agents: Agents, row: int, way: Triple, wish: Triple, dt: float) -> Triple:
    """Its velocity. way leads to its aim, and wish is the level velocity straight there, since it cannot step aside."""
    agent = agents.agents[row]
    height, speed = read(graph.crowd.feet, agent.body)[1], min(agent.speed, CLIMB_SPEED)
    has_aim = agent.state == MOVING and agent.length > 0 and agent.aim != NO_NODE and not agent.is_lost
    if agent.node == NO_NODE or not has_aim:
        # It holds on while it waits for a route, or beside its target. With nowhere to go, it comes down.
        holds = agent.node != NO_NODE and graph.nodes[agent.node].hangs and agent.state in (MOVING, ARRIVED)
        rise, speed, wish = 0.0 if holds else -CLIMB_SPEED * dt, CLIMB_SPEED, ZERO
    elif graph.nodes[agent.aim].climbs or flat_length(way) < _NEAR:
        rise = way[1]
    else:
        # It steps off at the height of the higher end of the link, where the way across was tested.
        rise = max(way[1], graph.nodes[agent.node].y - height)
        wish = wish if abs(rise) < _NEAR else ZERO
    return wish[0], min(max(rise / dt, -speed), speed) + graph.body.gravity[agent.body] * dt, wish[2]
