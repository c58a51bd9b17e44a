"""Decides which agents need a route, and shares a budget among their searches."""

from ecsworld.collision.kernels.layout import Space
from ecsworld.jit import kernel, routine
from ecsworld.jit_pointers import by_reference
from ecsworld.navigation.kernels.layout import ARRIVED, IDLE, NO_NODE, NOWHERE, Agents, Graph, Searches
from ecsworld.navigation.kernels.searching import advance, join, seed
from ecsworld.physics.vectors import length, read, subtract

REPLAN_STEPS = 10
"""The least between two searches for one agent."""
_REFRESH_STEPS = 1200
"""The most. It is less than a tile is watched for, so a change on a route is never missed."""
_MIN_AHEAD = 32
"""Nodes. A route that is only the start of the way is renewed when fewer are left."""
_SAME_GOAL = 0.25
_SLICE = 4000


@kernel
def plan(arrays: Graph, world: Space, walkers: Agents, running: Searches, budget: int) -> int:
    """Searches until the budget is spent, nothing is left to do, or something is missed. Returns the work done."""
    graph, space, agents, searches = (
        by_reference(arrays),
        by_reference(world),
        by_reference(walkers),
        by_reference(running),
    )
    probe, counts = space.probe, searches.counts
    probe.work, probe.missed, idle = 0, 0, 0
    while probe.work < budget and not probe.missed and idle < len(searches.searches):
        counts.lane = (counts.lane + 1) % len(searches.searches)
        if not searches.searches[counts.lane].members:
            _start_search(graph, space, agents, searches, counts.lane)
        if searches.searches[counts.lane].members:
            advance(graph, space, agents, searches, counts.lane, min(probe.work + _SLICE + len(agents.agents), budget))
            idle = 0
        else:
            idle += 1
    return int(probe.work)


@routine
def _start_search(graph: Graph, space: Space, agents: Agents, searches: Searches, lane: int) -> None:
    """For the next agent that needs one, and for all that are going to the same place."""
    counts, count = searches.counts, len(agents.agents)
    while counts.scanned < count:
        leader = (counts.cursor + 1) % count
        if _is_free(agents, leader) and _needs_route(graph, agents, leader):
            if not seed(graph, space, agents, searches, lane, leader):
                return
            for row in range(count):
                if not (_is_free(agents, row) and _shares_goal(agents, row, leader)):
                    continue
                # One that is blocked makes a search long, so it joins only those that it needs.
                if agents.agents[row].length or _needs_route(graph, agents, row):
                    join(graph, agents, searches, lane, row)
            space.probe.work += count >> 4
            return
        counts.cursor, counts.scanned = leader, counts.scanned + 1


@routine
def _is_free(agents: Agents, row: int) -> bool:
    agent = agents.agents[row]
    is_going = agent.state != IDLE and agent.state != ARRIVED and agent.target != NOWHERE
    return bool(is_going and agent.node != NO_NODE and not agent.search)


@routine
def _needs_route(graph: Graph, agents: Agents, row: int) -> bool:
    agent = agents.agents[row]
    age = graph.counts.step - agent.planned
    if not agent.has_plan or age >= _REFRESH_STEPS:
        return True
    if age < REPLAN_STEPS:
        return False
    if agent.is_stale or agent.is_lost or (not agent.is_whole and agent.length - agent.passed < _MIN_AHEAD):
        return True
    moved = length(subtract(read(agents.goals, row), read(agents.planned_goals, row)))
    if not agent.length:
        # It may have been pushed or carried to somewhere with a way out.
        return bool(age >= 2 * REPLAN_STEPS and (moved > _SAME_GOAL or agent.node != agent.start))
    return bool(moved > _SAME_GOAL + 0.1 * agent.remaining)


@routine
def _shares_goal(agents: Agents, row: int, leader: int) -> bool:
    agent, other = agents.agents[row], agents.agents[leader]
    if agent.size != other.size or agent.target != other.target or agent.stop != other.stop:
        return False
    return length(subtract(read(agents.goals, row), read(agents.goals, leader))) <= _SAME_GOAL
