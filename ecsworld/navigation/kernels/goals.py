"""Where each agent is on the graph, where it is going, and whether it is there."""

import math
from typing import Any

from ecsworld.collision.kernels.blocks import NO_HIT, is_climbable, is_in_liquid, is_loaded, sweep_blocks
from ecsworld.collision.kernels.casting import MIN_SIZE, NOTHING, begin_probe, cast, gather, ignore
from ecsworld.collision.kernels.layout import STATIC, Space
from ecsworld.jit import routine
from ecsworld.navigation.kernels.graph import link, locate
from ecsworld.navigation.kernels.layout import (
    ARRIVED,
    BLOCKED,
    IDLE,
    MOVING,
    NO_NODE,
    NO_TARGET,
    NOWHERE,
    AgentPoses,
    Agents,
    Graph,
)
from ecsworld.navigation.kernels.limits import MAX_HEIGHT, MAX_WIDTH
from ecsworld.navigation.kernels.spots import pack_size, unpack_size
from ecsworld.physics.vectors import ZERO, Triple, add_scaled, length, raised, read, scaled, subtract, write

MIN_STOP = 0.05
STRAY = 0.15
"""How far past its stop_distance an agent that has arrived may be pushed, before it moves again."""
_MAX_REACH = 6.0
_GOAL_DROP, _GOAL_RISE = 3.0, 2.0
"""A target in the air counts as on the ground this far below it, and one in blocks as on top of them."""
_NEW_GOAL = 3.0
"""A goal that moves this far at once makes the old route useless."""
_CROWD_SLACK = 0.75
"""How far a goal may move before those who have stopped at the edge of its crowd set off again."""
_CHEST = 0.75
_RELOCATE = 0.12
_RECHECK_STEPS = 8
_SIGHT_PIECE, _MAX_SIGHT = 2.0, 1000.0


@routine
def _begin_sight(space: Space, width: float, target: int) -> None:
    """A target's own prop is not in the way of it."""
    missed = space.probe.missed
    begin_probe(space, width, MIN_SIZE, 1 << STATIC)
    space.probe.missed = missed
    ignore(space, target)


@routine
def put_on_ground(space: Space, point: Triple, width: float, target: int) -> Triple:
    _begin_sight(space, width, target)
    if is_in_liquid(space, point):
        return point
    for rise in range(int(_GOAL_RISE) + 1):
        above = raised(point, 0.01 + rise)
        if sweep_blocks(space, above, ZERO, MIN_SIZE, MIN_SIZE)[0] == NO_HIT:
            gather(space, above, (0.0, -_GOAL_DROP, 0.0), 0.0)
            ground, hit = cast(space, above, (0.0, -_GOAL_DROP - 0.02, 0.0))
            return point if hit.row == NOTHING else ground
    return point


@routine
def can_see(graph: Graph, space: Space, agent: Any, goal: Triple, feet: Triple, height: float) -> bool:
    """Whether nothing is between the chest of an agent at feet and that of its target, or the air just over a point."""
    _begin_sight(space, MIN_SIZE, agent.target)
    has_body = agent.target_body >= 0
    start = raised(goal, _CHEST * graph.crowd.height[agent.target_body] if has_body else min(height / 2, 0.5))
    way = subtract(raised(feet, _CHEST * height), start)
    if length(way) > _MAX_SIGHT:
        return False
    pieces = math.ceil(length(way) / _SIGHT_PIECE)
    for piece in range(pieces):
        gather(space, add_scaled(start, way, piece / pieces), scaled(way, 1 / pieces), 0.0)
        if cast(space, add_scaled(start, way, piece / pieces), scaled(way, 1 / pieces))[1].row != NOTHING:
            return False
    return True


@routine
def reach_of(graph: Graph, agent: Any, width: float) -> float:
    """How near its goal a route must end. It is more than stop_distance where the body cannot get that near."""
    # A search starts from every node within it, so it has limits, and is least for those who pick their own goals.
    own = min(0.75 * width, 0.7 if agent.cautious else _MAX_REACH / 2)
    other = 0.75 * graph.crowd.width[agent.target_body] if agent.target_body >= 0 else agent.target_radius
    return float(max(min(agent.stop, _MAX_REACH), min(own + other + 0.3, 1.5 * _MAX_REACH)))


@routine
def drop_route(agent: Any) -> None:
    agent.crowded, agent.lingered, agent.queued, agent.strikes = False, 0, 0, 0
    agent.has_plan, agent.settled, agent.length, agent.aim, agent.careful = False, False, 0, NO_NODE, 0


@routine
def find_node(graph: Graph, space: Space, agents: Agents, row: int) -> None:
    """Brings an agent's node up to date. In the air it keeps the one that it left."""
    agent, body = agents.agents[row], graph.body
    at = agent.body
    feet, step = read(graph.crowd.feet, at), body.step_height[at]
    agent.soaked |= body.in_liquid[at]
    size = pack_size(body.width[at], body.height[at], step, agent.cautious and not agent.soaked)
    if size != agent.size:
        agent.size, agent.node, agent.search = size, NO_NODE, 0
        drop_route(agent)
    if not (_is_down(graph, at) or agent.on_ladder):
        return
    has_moved = length(subtract(feet, read(agents.located_at, row))) >= _RELOCATE
    if agent.node != NO_NODE and graph.nodes[agent.node].is_linked and not has_moved:
        return
    node = locate(graph, space, size, feet, 1.5 if body.in_liquid[at] else max(step, 0.45) + 0.05)
    if not space.probe.missed and (node == NO_NODE or link(graph, space, node)):
        agent.node, agent.chosen_at = node, agent.chosen_at if node == agent.node and agent.is_lost else NO_NODE
        agent.soaked |= node == NO_NODE
        write(agents.located_at, row, feet)


@routine
def update_state(graph: Graph, space: Space, agents: Agents, poses: AgentPoses, row: int) -> None:
    """After a miss it is safe to do again."""
    agent, body = agents.agents[row], graph.body
    feet, is_due = read(graph.crowd.feet, agent.body), (graph.counts.step + row) % _RECHECK_STEPS == 0
    x, y, z = math.floor(feet[0]), math.floor(feet[1]), math.floor(feet[2])
    agent.on_ladder = not (agent.cautious or body.floats[agent.body]) and is_climbable(space, x, y, z)
    # A giant that only wanders plans as the largest size would, and turns back where it does not fit.
    is_giant = body.width[agent.body] > MAX_WIDTH or body.height[agent.body] > MAX_HEIGHT
    if agent.target in (NO_TARGET, NOWHERE) or (is_giant and not agent.cautious):
        agent.state = IDLE if agent.target == NO_TARGET else BLOCKED
        agent.node, agent.search, agent.soaked = NO_NODE if is_giant else agent.node, 0, False
        drop_route(agent)
        return
    if agent.target >= 0:
        has_parent = space.parents[agent.target] >= 0
        if has_parent and poses.dirty[agent.target]:  # It has no place in the world until the end of the tick.
            agent.state, agent.node, agent.search = MOVING, NO_NODE, 0
            drop_route(agent)
            return
        write(agents.points, row, read(poses.origins if has_parent else poses.positions, agent.target))
    _update_goal(graph, space, agents, row, is_due)
    goal = read(agents.goals, row)
    distance = length(subtract(goal, feet))
    in_range = distance <= max(agent.stop, MIN_STOP) + min(STRAY, agent.stop / 2) * (agent.state == ARRIVED)
    agent.crowded &= not in_range and length(subtract(goal, read(agents.planned_goals, row))) < _CROWD_SLACK
    near = in_range or agent.crowded
    if near and (not agent.was_near or (is_due and in_range)):
        agent.sees = can_see(graph, space, agent, goal, feet, body.height[agent.body])
        agent.crowded &= agent.sees or space.probe.missed != 0
    agent.was_near = near and not space.probe.missed
    agent.settled &= distance <= reach_of(graph, agent, body.width[agent.body]) + STRAY
    if not is_loaded(space, feet) or space.probe.missed:
        agent.state = MOVING if agent.state == IDLE and not space.probe.missed else agent.state
        return
    ends_on_ladder = agent.on_ladder and agent.length > 0 and agent.is_whole and agent.passed == agent.length - 1
    may_stop = agent.state == ARRIVED or _is_down(graph, agent.body) or ends_on_ladder
    if agent.settled or (near and agent.sees and may_stop):
        agent.state, agent.search, agent.has_plan, agent.length = ARRIVED, 0, False, 0
        agent.lingered = agent.strikes = 0
        return
    find_node(graph, space, agents, row)
    is_off_graph = agent.node == NO_NODE and (body.on_ground[agent.body] or body.floats[agent.body])
    if not space.probe.missed:
        is_off_graph &= not unpack_size(agent.size).cautious  # A cautious one tries again as a swimmer.
        agent.state = BLOCKED if is_off_graph or (agent.has_plan and not agent.length) else MOVING


@routine
def _is_down(graph: Graph, body: int) -> bool:
    return bool(graph.body.on_ground[body] or graph.body.in_liquid[body] or graph.body.floats[body])


@routine
def _update_goal(graph: Graph, space: Space, agents: Agents, row: int, is_due: bool) -> None:
    agent, point, old = agents.agents[row], read(agents.points, row), read(agents.goals, row)
    if point == read(agents.seen_points, row) and agent.state != IDLE and not is_due:
        return
    width = graph.crowd.width[agent.target_body] if agent.target_body >= 0 else MIN_SIZE
    goal = put_on_ground(space, point, width, agent.target)
    if space.probe.missed:
        return
    write(agents.seen_points, row, point)
    write(agents.goals, row, goal)
    moved = length(subtract(goal, old))
    if moved > MIN_STOP:
        agent.was_near = agent.settled = False
    if moved > _NEW_GOAL or (agent.cautious and moved > MIN_STOP):
        agent.search, agent.soaked = 0, False
        drop_route(agent)
