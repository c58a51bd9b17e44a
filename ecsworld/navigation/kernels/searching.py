"""A* from a goal back to all the agents that are going there, a little at a time."""

import math

from ecsworld.collision.kernels.layout import Space
from ecsworld.jit import routine, signed
from ecsworld.maths import Cell
from ecsworld.navigation.kernels.goals import can_see, reach_of
from ecsworld.navigation.kernels.graph import cost_of, link, node_at
from ecsworld.navigation.kernels.heap import pop, push
from ecsworld.navigation.kernels.layout import (
    ARRIVED,
    BLOCKED,
    LINKS,
    MOVING,
    NO_NODE,
    SPACING,
    Agents,
    Graph,
    Searches,
)
from ecsworld.navigation.kernels.spots import CELL_FLOOR, position_of, unpack_size
from ecsworld.physics.vectors import length, read, subtract, write

MAX_NODES, NODES_PER_MEMBER = 100_000, 20
"""A search that has looked at this many gives up."""
_CAUTIOUS_NODES, _CAUTIOUS_DETOUR = 1000, 30.0
"""The cautious give up sooner: the second is multiplied by the square of the distance."""
_GREED = 1.2
"""Weighting the estimate finds a nearly shortest way from far fewer nodes."""
_LAST_STRETCH = 1.5
"""Weighting the straight way from a seed makes routes go on to the nearest one."""
_MAX_SHELL, _SHELL_WAYS = 32.0, 32
_RUNG_REACH = 0.75
_FLOOD_AFTER = 500
_NODE_WORK = 4


@routine
def seed(graph: Graph, space: Space, agents: Agents, searches: Searches, lane: int, leader: int) -> bool:
    """Begins a search, with no members yet, from the nodes around an agent's goal. Returns False on a miss."""
    search, agent, goal = searches.searches[lane], agents.agents[leader], read(agents.goals, leader)
    size = unpack_size(agent.size)
    reach = reach_of(graph, agent, size.width)
    searches.counts.numbers += 1
    search.number, search.heap, search.expanded, search.is_stale = searches.counts.numbers, 0, 0, False
    search.flood_first, search.flood_head, search.flood_tail, search.next_member = search.flood + 1, 0, 0, 0
    search.west, search.north, search.east, search.south = math.inf, math.inf, -math.inf, -math.inf
    distance = length(subtract(position_of(graph.nodes[agent.node]), goal))
    search.limit = int(
        min(_CAUTIOUS_NODES + _CAUTIOUS_DETOUR * distance * distance, MAX_NODES) if size.cautious else MAX_NODES
    )
    write(searches.goals, lane, goal)
    area = searches.areas[lane]
    area[0], area[1], area[2], area[3] = goal[0] - reach, goal[2] - reach, goal[0] + reach, goal[2] + reach
    for x in range(math.ceil(area[0] / SPACING), math.floor(area[2] / SPACING) + 1):
        for z in range(math.ceil(area[1] / SPACING), math.floor(area[3] / SPACING) + 1):
            for y in range(math.floor(goal[1] - reach + CELL_FLOOR), math.floor(goal[1] + reach + CELL_FLOOR) + 1):
                height = max(abs(y + 0.5 - goal[1]) - 0.5, 0.0)
                if length((x * SPACING - goal[0], height, z * SPACING - goal[2])) <= reach + SPACING:
                    _seed_cell(graph, space, agents, searches, lane, leader, (x, y, z), reach)
    # One that stops far off may have no way nearer, so a shell at that distance is sampled too.
    far = min(agent.stop, _MAX_SHELL)
    for layer in range(int(2 * far) if far > reach else 0):
        y = math.ceil(goal[1] - far) + layer
        radius = math.sqrt(max((far - 1) * (far - 1) - (y - goal[1]) * (y - goal[1]), 0.0))
        for way in range(_SHELL_WAYS):
            angle = way * math.tau / _SHELL_WAYS
            at = goal[0] + radius * math.cos(angle), goal[2] + radius * math.sin(angle)
            cell = math.floor(at[0] / SPACING + 0.5), y, math.floor(at[1] / SPACING + 0.5)
            _seed_cell(graph, space, agents, searches, lane, leader, cell, far)
    return not space.probe.missed


@routine
def _seed_cell(
    graph: Graph, space: Space, agents: Agents, searches: Searches, lane: int, leader: int, cell: Cell, reach: float
) -> None:
    search, agent, goal = searches.searches[lane], agents.agents[leader], read(agents.goals, leader)
    number = node_at(graph, space, agent.size, cell[0], cell[1], cell[2], False)
    if number == NO_NODE or search.heap + LINKS > searches.heap_nodes.shape[1]:
        return
    feet = position_of(graph.nodes[number])
    distance = length(subtract(feet, goal))
    # A route ends on a ladder only if the goal is there.
    reach = min(reach, _RUNG_REACH) if graph.nodes[number].hangs else reach
    if distance <= reach and can_see(graph, space, agent, goal, feet, unpack_size(agent.size).height):
        _claim(searches, lane, number)
        searches.marks[lane, number].cost = distance * _LAST_STRETCH
        # Seeds come before all else, and the nearest first.
        search.heap = push(
            searches.heap_keys[lane], searches.heap_nodes[lane], search.heap, -1 / (1 + distance), number
        )


@routine
def join(graph: Graph, agents: Agents, searches: Searches, lane: int, row: int) -> None:
    search, agent = searches.searches[lane], agents.agents[row]
    node = graph.nodes[agent.node]
    _claim(searches, lane, agent.node)
    mark = searches.marks[lane, agent.node]
    agent.search, agent.start, agent.is_stale = search.number, agent.node, False
    mark.waiting += 1
    search.members, search.limit = search.members + 1, search.limit + NODES_PER_MEMBER
    search.west, search.east = min(search.west, node.x), max(search.east, node.x)
    search.north, search.south = min(search.north, node.z), max(search.south, node.z)
    _cover(searches, lane, node.x, node.z)


@routine
def _claim(searches: Searches, lane: int, number: int) -> None:
    mark = searches.marks[lane, number]
    if mark.search != searches.searches[lane].number:
        mark.search, mark.closed, mark.next, mark.waiting = searches.searches[lane].number, 0, NO_NODE, 0
        mark.cost = math.inf


@routine
def _cover(searches: Searches, lane: int, x: float, z: float) -> None:
    areas = searches.areas
    areas[lane, 0], areas[lane, 2] = min(areas[lane, 0], x), max(areas[lane, 2], x)
    areas[lane, 1], areas[lane, 3] = min(areas[lane, 1], z), max(areas[lane, 3], z)


@routine
def advance(graph: Graph, space: Space, agents: Agents, searches: Searches, lane: int, work: int) -> None:
    """Goes on until the probe has done that much work, or has missed, and hands out the routes that were found."""
    search, keys, heap = searches.searches[lane], searches.heap_keys[lane], searches.heap_nodes[lane]
    reached = 0
    while reached < search.members and space.probe.work < work and not space.probe.missed:
        if not search.heap or search.expanded > search.limit or search.heap + LINKS > len(heap):
            search.limit = -1
            break
        number = signed(heap[0])
        if not searches.marks[lane, number].closed:
            if not link(graph, space, number):
                break
            search.heap = pop(keys, heap, search.heap)
            _expand(graph, searches, lane, number)
            reached += searches.marks[lane, number].waiting
            space.probe.work += _NODE_WORK
            if search.expanded > _FLOOD_AFTER and search.expanded % 4 == 0:
                _flood(graph, space, agents, searches, lane)
        else:
            search.heap = pop(keys, heap, search.heap)
    waiting = 0
    for row in range(len(agents.agents)):
        agent = agents.agents[row]
        if agent.search == search.number:
            if searches.marks[lane, agent.start].closed or search.limit < 0:
                _hand_over(graph, agents, searches, lane, row)
            else:
                waiting += 1
    search.members = waiting
    space.probe.work += len(agents.agents) >> 4


@routine
def _expand(graph: Graph, searches: Searches, lane: int, number: int) -> None:
    search, node, marks = searches.searches[lane], graph.nodes[number], searches.marks[lane]
    tile = graph.tiles[node.tile]
    size, tile.used, marks[number].closed = unpack_size(tile.size), graph.counts.step, 1
    search.expanded += 1
    _cover(searches, lane, node.x, node.z)
    for slot in range(LINKS):
        before = signed(graph.links[number, slot])
        if before == NO_NODE:
            continue
        _claim(searches, lane, before)
        mark, other = marks[before], graph.nodes[before]
        if mark.closed:
            continue
        cost = marks[number].cost + cost_of(size, other, node)
        if cost < mark.cost - 1e-3:
            mark.cost, mark.next = cost, number
            x = max(max(search.west - other.x, other.x - search.east), 0.0)
            z = max(max(search.north - other.z, other.z - search.south), 0.0)
            key = cost + _GREED * math.sqrt(x * x + z * z)
            search.heap = push(searches.heap_keys[lane], searches.heap_nodes[lane], search.heap, key, before)


@routine
def _flood(graph: Graph, space: Space, agents: Agents, searches: Searches, lane: int) -> None:
    """One step of a walk outwards from a member. If that runs out, the member is shut in, however large the world."""
    search, queue, marks = searches.searches[lane], searches.flood_queue[lane], searches.marks[lane]
    while not search.flood_tail and search.next_member < len(agents.agents):
        agent = agents.agents[search.next_member]
        search.next_member += 1
        if agent.search == search.number and marks[agent.start].flood < search.flood_first:
            search.flood += 1
            queue[0], marks[agent.start].flood, search.flood_head, search.flood_tail = agent.start, search.flood, 0, 1
    if not search.flood_tail or not link(graph, space, queue[search.flood_head]):
        return
    number = signed(queue[search.flood_head])
    node = graph.nodes[number]
    search.flood_head += 1
    _cover(searches, lane, node.x, node.z)
    graph.tiles[node.tile].used = graph.counts.step
    has_met = marks[number].search == search.number and marks[number].cost < math.inf
    if has_met or search.flood_tail + LINKS > len(queue):
        search.flood_tail = 0
        return
    for slot in range(LINKS):
        after = signed(graph.links[number, slot])
        if after == NO_NODE or marks[after].flood == search.flood:
            continue
        if cost_of(unpack_size(graph.tiles[node.tile].size), node, graph.nodes[after]) < math.inf:
            marks[after].flood, queue[search.flood_tail] = search.flood, after
            search.flood_tail += 1
    if search.flood_head == search.flood_tail:
        search.flood_tail = 0
        for row in range(len(agents.agents)):
            if agents.agents[row].search == search.number and marks[agents.agents[row].start].flood == search.flood:
                _hand_over(graph, agents, searches, lane, row)
                search.members -= 1


@routine
def _hand_over(graph: Graph, agents: Agents, searches: Searches, lane: int, row: int) -> None:
    """Gives a member the start of its route, or none if the search has not reached it."""
    agent, marks, count = agents.agents[row], searches.marks[lane], 0
    number = signed(agent.start) if marks[agent.start].closed else NO_NODE
    while number != NO_NODE and count < agents.routes.shape[1]:
        agents.routes[row, count], agents.route_costs[row, count] = number, marks[number].cost
        number, count = signed(marks[number].next), count + 1
    agent.length, agent.is_whole, agent.has_plan, agent.planned = count, number == NO_NODE, True, graph.counts.step
    agent.search, agent.is_stale, agent.is_lost = 0, searches.searches[lane].is_stale, False
    agent.passed, agent.ahead, agent.chosen_at = 0, 0, NO_NODE
    agent.state = agent.state if agent.state == ARRIVED else MOVING if count else BLOCKED
    write(agents.planned_goals, row, read(searches.goals, lane))
    for i in range(4):
        agents.areas[row, i] = searches.areas[lane, i]
