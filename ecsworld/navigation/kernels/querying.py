"""The two ends of one search that a program asks for: where it starts, and the corners of what it finds."""

from ecsworld.collision.kernels.layout import Space
from ecsworld.jit import kernel, signed
from ecsworld.jit_pointers import by_reference
from ecsworld.navigation.kernels.goals import put_on_ground
from ecsworld.navigation.kernels.graph import is_open_line, locate
from ecsworld.navigation.kernels.layout import A_POINT, MOVING, Agents, Graph
from ecsworld.navigation.kernels.spots import pack_size
from ecsworld.physics.vectors import Triple, write

_MAX_LEG = 128
"""Nodes."""


@kernel
def begin_query(
    arrays: Graph, world: Space, agents: Agents, start: Triple, goal: Triple, width: float, height: float, step: float
) -> bool:
    """Makes agent 0 one that wants this route, with located_at as its feet. Returns False on a miss."""
    graph, space, agent = by_reference(arrays), by_reference(world), agents.agents[0]
    space.probe.missed = 0
    agent.state, agent.target, agent.target_body, agent.stop = MOVING, A_POINT, -1, 0.0
    agent.size, agent.has_plan, agent.search, agent.length = pack_size(width, height, step, False), False, 0, 0
    feet = put_on_ground(space, start, width, A_POINT)
    write(agents.located_at, 0, feet)
    write(agents.goals, 0, put_on_ground(space, goal, 0.0, A_POINT))
    agent.node = locate(graph, space, agent.size, feet, 1.0)
    return not space.probe.missed


@kernel
def next_corner(arrays: Graph, world: Space, agents: Agents, index: int) -> int:
    """The furthest place on agent 0's route that is a straight walk from this one; -1 on a miss."""
    graph, space, route, corner = by_reference(arrays), by_reference(world), agents.routes[0], index + 1
    space.probe.missed = 0
    for ahead in range(index + 2, min(index + _MAX_LEG, agents.agents[0].length)):
        if is_open_line(graph, space, signed(route[index]), signed(route[ahead])):
            corner = ahead
    return -1 if space.probe.missed else corner
