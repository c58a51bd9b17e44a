"""Keeps an agent apart from the others, and from being pushed off the graph."""

from ecsworld.collision.kernels.neighbours import find_neighbours, way_apart
from ecsworld.jit import routine
from ecsworld.maths import Array
from ecsworld.navigation.kernels.layout import ARRIVED, MOVING, NO_NODE, STEP_X, STEP_Z, Agents, Graph
from ecsworld.physics.vectors import ZERO, Triple, add_scaled, dot, flat_length, length, read, scaled, subtract

ROOM = 0.12
"""The gap that agents keep."""
_YIELD_GAP = 0.35
"""From this gap down to none, an agent gives up more and more of its speed towards one that it gives way to."""
_STIFFNESS = 14.0
"""Blocks a second, for each block that a gap is short by."""
_HARDNESS = 1.5
"""An overlap pushes this much harder still, whoever has the right of way."""
_MAX_PUSH = 3.0
_LEADERS_SHARE = 0.25
_LEADERS_BRAKE = 0.9
_SIDESTEP = 0.6
_SAME_PLACE = 1.0


@routine
def avoid(graph: Graph, agents: Agents, agent_of: Array, row: int, wish: Triple) -> tuple[Triple, Triple]:
    """What is left of the velocity that it wishes for, and the velocity with which the others push it.

    Of those going to one place, each gives way to those with less far to go. That order has no cycle, so no door jams.
    """
    crowd, agent, push, obstacle = graph.crowd, agents.agents[row], ZERO, ZERO
    agent.queues = False
    for n in range(find_neighbours(crowd, agent.body, _YIELD_GAP)):
        body = crowd.found[n]
        way, distance = way_apart(crowd, agent.body, body)
        touching = (crowd.width[agent.body] + crowd.width[body]) / 2
        if body == agent.target_body:
            touching = min(touching, 0.9 * agent.stop - ROOM)
        share, gives_way, is_stranger = 0.5, True, True
        if agent_of[body] >= 0:
            other = agents.agents[agent_of[body]]
            if other.target_body == agent.body:
                touching = min(touching, 0.9 * other.stop - ROOM)
            is_going = other.state == ARRIVED or (other.state == MOVING and other.speed > 0)
            apart = length(subtract(read(agents.goals, row), read(agents.goals, agent_of[body])))
            is_stranger = not is_going or apart > _SAME_PLACE
            if is_stranger and (agent.squeezing or other.squeezing):
                continue
            if not is_stranger:
                gives_way = other.remaining < agent.remaining or (
                    other.remaining == agent.remaining and body < agent.body
                )
            if agent.state == MOVING and other.state == MOVING and not is_stranger:
                share = 1 - _LEADERS_SHARE if gives_way else _LEADERS_SHARE
            other.pressed |= gives_way and not is_stranger and distance - touching < _YIELD_GAP and dot(wish, way) < 0
            agent.queues |= gives_way and not is_stranger and other.state == ARRIVED
            other.touched |= distance - touching < 0.9 * ROOM
        else:
            # A player does not herd an agent by coming near, and no agent is pushed into one.
            share = 1.0 if distance < 0.5 * touching else 0.0
            obstacle = way if distance < touching else obstacle
            if agent.squeezing:
                continue
        gap, closing = distance - touching, -dot(wish, way)
        if gap < 0.9 * ROOM:
            push = add_scaled(push, way, ((ROOM - gap) * share + _HARDNESS * max(-gap, 0.0) * (share > 0)) * _STIFFNESS)
        if closing > 0 and gap < _YIELD_GAP * gives_way and body != agent.target_body:
            # One with the right of way slows only as it starts to overlap.
            lost = closing * (min(1 - gap / _YIELD_GAP, 1.0) if gives_way else min(-2 * gap / ROOM, _LEADERS_BRAKE))
            wish = add_scaled(wish, way, lost)
            if is_stranger:
                # Round the side that it is already on. Head on, both go to their right.
                aside = way[2], 0.0, -way[0]
                wish = add_scaled(wish, aside, _SIDESTEP * lost * (1.0 if dot(wish, aside) > -0.1 * closing else -1.0))
    agent.crowded &= agent.queues
    push = add_scaled(push, obstacle, max(-dot(push, obstacle), 0.0))
    return wish, scaled(push, _MAX_PUSH / max(flat_length(push), _MAX_PUSH))


@routine
def keep_on_graph(graph: Graph, number: int, feet: Triple, velocity: Triple, dt: float) -> Triple:
    """Cuts a velocity short of going past a node on a side with no link: over a ledge, say, or into lava."""
    node = graph.nodes[number]
    for way in range(0 if node.is_open else 8):
        is_corner = way >= 4 and min(graph.links[number, way & 3], graph.links[number, way + 1 & 3]) != NO_NODE
        if graph.links[number, way] == NO_NODE and (way < 4 or is_corner):
            side = scaled((float(STEP_X[way]), 0.0, float(STEP_Z[way])), 1.0 if way < 4 else 0.5**0.5)
            # A corner is further off than a side.
            room = 0.2 * (way >= 4) - dot((feet[0] - node.x, 0.0, feet[2] - node.z), side)
            velocity = add_scaled(velocity, side, min(max(room, 0.0) / dt - dot(velocity, side), 0.0))
    return velocity
