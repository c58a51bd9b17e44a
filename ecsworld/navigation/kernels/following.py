"""Chooses the point of its route that an agent makes for: the furthest that it can walk straight to."""

import math

from ecsworld.collision.kernels.layout import Space
from ecsworld.jit import routine, signed
from ecsworld.navigation.kernels.graph import is_link, is_open_line, link
from ecsworld.navigation.kernels.layout import LEVEL_LINKS, NO_NODE, SPACING, Agents, Graph
from ecsworld.navigation.kernels.spots import position_of
from ecsworld.physics.vectors import dot, flat_length, read, subtract

LOOK_AHEAD = 32
"""Nodes."""


@routine
def choose_aim(graph: Graph, space: Space, agents: Agents, row: int, node: int, look_ahead: int) -> None:
    """At the end of its route it aims at NO_NODE, which stands for the goal. One that is lost keeps its aim."""
    agent, route, last = agents.agents[row], agents.routes[row], agents.agents[row].length - 1
    nearest = _nearest_index(graph, agents, row, node)
    ahead, leaps = -1, False
    while look_ahead > 1 and ahead < 0:
        index = min(nearest + look_ahead, last)
        if route[index] != node and is_open_line(graph, space, node, signed(route[index])):
            ahead = index
        look_ahead = min(look_ahead, last - nearest) >> 1
    if ahead < 0 and link(graph, space, node):
        if route[nearest] == node and nearest < last and is_link(graph, node, route[nearest + 1]):
            ahead, leaps = nearest + 1, not _is_level_link(graph, node, route[nearest + 1])
        for index in range(min(nearest + 3, last), nearest - 1, -1):
            if ahead < 0 and _is_level_link(graph, node, route[index]):
                ahead = index
    if space.probe.missed:
        return
    agent.passed, agent.chosen_at = nearest, agent.node
    if route[last] == node and agent.is_whole:
        agent.aim, agent.ahead, agent.leaps, agent.is_lost = NO_NODE, last, False, False
    elif max(ahead, 0) < agent.ahead and agent.aim != NO_NODE and _is_on_link(graph, agents, row):
        pass  # Halfway along a link it may be nearest to some other node, and must not turn back.
    elif ahead >= 0:
        agent.aim, agent.ahead, agent.leaps, agent.is_lost = route[ahead], ahead, leaps, False
    else:
        agent.ahead, agent.leaps, agent.is_lost = nearest, False, True


@routine
def _is_on_link(graph: Graph, agents: Agents, row: int) -> bool:
    """Whether it is no further from its aim than the node before that is, and the link is still there."""
    agent = agents.agents[row]
    before, aim = agents.routes[row, agent.ahead - 1], position_of(graph.nodes[agent.aim])
    length = flat_length(subtract(aim, position_of(graph.nodes[before])))
    is_there = graph.nodes[before].is_linked and is_link(graph, before, agent.aim)
    return bool(is_there and flat_length(subtract(aim, read(graph.crowd.feet, agent.body))) <= length + SPACING / 2)


@routine
def _nearest_index(graph: Graph, agents: Agents, row: int, node: int) -> int:
    agent, here, best, nearest = agents.agents[row], position_of(graph.nodes[node]), signed(0), math.inf
    for index in range(max(agent.passed - 4, 0), min(agent.passed + LOOK_AHEAD, agent.length)):
        offset = subtract(position_of(graph.nodes[agents.routes[row, index]]), here)
        if dot(offset, offset) <= nearest:
            best, nearest = index, dot(offset, offset)
    return best


@routine
def _is_level_link(graph: Graph, node: int, other: int) -> bool:
    found = False
    for slot in range(LEVEL_LINKS):
        found |= graph.links[node, slot] == other
    return found
