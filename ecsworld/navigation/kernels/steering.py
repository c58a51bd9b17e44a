"""Turns each agent's route and neighbours into its velocity and its heading."""

import math

from ecsworld.collision.kernels.layout import Space
from ecsworld.ecs.packed.field_arrays import WRITTEN
from ecsworld.jit import kernel, routine
from ecsworld.jit_pointers import by_reference
from ecsworld.maths import Array
from ecsworld.navigation.kernels.avoiding import avoid, keep_on_graph
from ecsworld.navigation.kernels.climbing import climb, is_climbing
from ecsworld.navigation.kernels.following import LOOK_AHEAD, choose_aim
from ecsworld.navigation.kernels.goals import find_node, update_state
from ecsworld.navigation.kernels.layout import ARRIVED, MOVING, NO_NODE, AgentPoses, Agents, Graph
from ecsworld.navigation.kernels.progress import watch_progress
from ecsworld.navigation.kernels.spots import position_of
from ecsworld.physics.vectors import (
    ZERO,
    Triple,
    add_scaled,
    dot,
    flat_length,
    is_zero,
    read,
    scaled,
    subtract,
    write,
)

TURN_SPEED, CAUTIOUS_TURN_SPEED = math.radians(600), math.radians(130)
"""Radians a second."""
SWIM_UP_SPEED = 1.5
_GRIP, _MIN_GRIP = 14.0, 40.0
"""Its acceleration is the first times its speed, but at least the second."""
_JUMP_CLEARANCE = 0.2
_SURE_JUMP = 0.9
"""A lower rise may be stairs, so it jumps only once it is stopped."""
_CROWD_CHECK_STEPS = 15
_SHUFFLE = 0.6
"""Of its speed, at which one that has arrived makes room for those behind."""


@kernel
def steer(
    arrays: Graph, world: Space, walkers: Agents, columns: AgentPoses, agent_of: Array, rows: Array, dt: float
) -> int:
    """Moves to the front of rows the agents that missed something, and returns how many."""
    graph, space, agents, poses = (
        by_reference(arrays),
        by_reference(world),
        by_reference(walkers),
        by_reference(columns),
    )
    count = 0
    for row in rows:
        space.probe.missed = 0
        update_state(graph, space, agents, poses, row)
        if not space.probe.missed:
            _steer(graph, space, agents, poses, agent_of, row, dt)
        if space.probe.missed:
            rows[count] = row
            count += 1
    return count


@routine
def _steer(graph: Graph, space: Space, agents: Agents, poses: AgentPoses, agent_of: Array, row: int, dt: float) -> None:
    agent, body = agents.agents[row], graph.body
    at = agent.body
    feet, old, goal = read(graph.crowd.feet, at), read(body.velocity, at), read(agents.goals, row)
    is_walking = agent.state == MOVING and agent.length > 0 and agent.node != NO_NODE
    way, wish, rise = subtract(goal, feet) if agent.state == ARRIVED else ZERO, ZERO, 0.0
    agent.remaining = flat_length(way) if agent.state == ARRIVED else agent.remaining
    if is_walking:
        way = subtract(_aim(graph, space, agents, row), feet)
        distance, rise = flat_length(way), way[1] * (agent.aim != NO_NODE)
        wish = scaled((way[0], 0.0, way[2]), min(agent.speed, distance / dt) / max(distance, 1e-9))
        agent.remaining = distance + agents.route_costs[row, agent.ahead] * (agent.aim != NO_NODE)
    elif agent.state == ARRIVED and agent.pressed and agent.remaining > max(1.5 * body.width[at], agent.stop / 2):
        wish = scaled((way[0], 0.0, way[2]), _SHUFFLE * agent.speed / agent.remaining)
    wanted, push, straight = flat_length(wish), ZERO, wish
    if (
        wanted > 0
        or agent.touched
        or (agent.crowded and (graph.counts.step + row) % _CROWD_CHECK_STEPS == 0)
        or not graph.crowd.asleep[at]
    ):
        wish, push = avoid(graph, agents, agent_of, row, wish)
        if agent.state == ARRIVED and 0 < agent.remaining < agent.stop / 2:
            # It is pushed round its goal, but no nearer.
            inwards = scaled((way[0], 0.0, way[2]), 1 / agent.remaining)
            push = add_scaled(push, inwards, -max(dot(push, inwards), 0.0))
        if not (is_walking or (is_zero(push) and is_zero(wish))):
            find_node(graph, space, agents, row)
    if space.probe.missed:
        return
    agent.touched = agent.pressed = False
    is_held = dot(wish, straight) < 0.5 * wanted * wanted or flat_length(push) > 0.5 * wanted
    facing = _turn(
        poses, graph.crowd.transform_rows[at], way, CAUTIOUS_TURN_SPEED if agent.cautious else TURN_SPEED, dt
    )
    if agent.cautious and not agent.careful and wanted > 0:
        # It goes head first, and waits while it turns.
        ahead = max(dot(facing, wish) / wanted, 0.0)
        wish = scaled(facing, wanted * ahead * ahead * ahead * ahead)
    elif wanted > 0:
        # Only the way to its aim is known to be safe, so a swerve counts as a push.
        along = scaled(straight, max(dot(wish, straight), 0.0) / (wanted * wanted))
        wish, push = along, add_scaled(push, subtract(wish, along), 1.0)
    is_open = agent.node == NO_NODE or graph.nodes[agent.node].is_open
    if agent.node == NO_NODE:
        wish, push = ZERO, ZERO
    elif agent.is_lost or agent.aim == NO_NODE or not is_walking:
        wish, push = keep_on_graph(graph, agent.node, feet, add_scaled(wish, push, 1.0), dt), ZERO
    else:
        push = keep_on_graph(graph, agent.node, feet, push, dt)
    velocity, limit = add_scaled(wish, push, 1.0), max(agent.speed, flat_length(push))
    if is_walking and flat_length(velocity) > limit:
        velocity = scaled(velocity, limit / flat_length(velocity))
    if is_walking:
        watch_progress(graph, agents, row, flat_length(velocity), wanted, is_held, dt)
    # Near an edge it must not overshoot, unless it has been thrown.
    is_thrown = flat_length(old) > 1.5 * max(agent.speed, 3.0)
    to_ladder = is_walking and agent.aim != NO_NODE and graph.nodes[agent.aim].hangs
    leaves_edge = is_walking and not agent.is_lost and (rise < -0.9 * body.step_height[at] or to_ladder)
    graph.crowd.states[at].holds_edge = not (is_open or is_thrown or leaves_edge)
    if (is_open and not agent.cautious) or is_thrown:
        change = velocity[0] - old[0], 0.0, velocity[2] - old[2]
        most = max(_GRIP * agent.speed, _MIN_GRIP) * dt
        velocity = add_scaled(old, change, most / flat_length(change)) if flat_length(change) > most else velocity
    if is_climbing(graph, agents, row, rise) and not is_thrown:
        velocity = climb(graph, agents, row, way, straight, dt)
    else:
        velocity = velocity[0], _rise_speed(graph, agents, row, rise, flat_length(way), dt), velocity[2]
    if velocity != old:
        write(body.velocity, at, velocity)
        poses.velocity_flags[at] = WRITTEN


@routine
def _aim(graph: Graph, space: Space, agents: Agents, row: int) -> Triple:
    agent = agents.agents[row]
    if agent.chosen_at != agent.node and not (agent.careful and agent.aim != NO_NODE):
        choose_aim(graph, space, agents, row, agent.node, LOOK_AHEAD)
    if agent.aim != NO_NODE:
        offset = subtract(position_of(graph.nodes[agent.aim]), read(graph.crowd.feet, agent.body))
        is_level = abs(offset[1]) < (0.05 if graph.nodes[agent.aim].climbs else 1)
        if flat_length(offset) < (1e-3 if agent.careful else 0.05) and is_level:
            choose_aim(graph, space, agents, row, agent.aim, 0)
    return read(agents.goals, row) if agent.aim == NO_NODE else position_of(graph.nodes[agent.aim])


@routine
def _rise_speed(graph: Graph, agents: Agents, row: int, rise: float, distance: float, dt: float) -> float:
    """Its upward velocity, with any jump or stroke."""
    agent, body = agents.agents[row], graph.body
    at = agent.body
    speed, gravity = body.velocity[at, 1], max(body.gravity[at], 0.0)
    if body.floats[at]:
        return float(min(max(rise / dt, -agent.speed), agent.speed) if agent.state == MOVING else 0.0)
    if body.in_liquid[at]:
        speed = max(speed, SWIM_UP_SPEED)
    # One that has been caught also hops what it should be able to step onto.
    step = 0.05 if body.in_liquid[at] or (agent.careful and not agent.cautious) else body.step_height[at]
    is_stopped = body.against_wall[at] and rise > step
    # No wall stops one that is under a ladder's lowest rung.
    is_under_rung = rise > 0.01 and graph.nodes[agent.aim].hangs
    is_due = ((agent.leaps and rise > _SURE_JUMP) or is_under_rung) and distance < 0.55
    if (body.on_ground[at] or body.in_liquid[at]) and distance < 1.2 and not agent.is_lost and (is_stopped or is_due):
        speed = math.sqrt(2 * gravity * (rise + _JUMP_CLEARANCE)) + gravity * dt + SWIM_UP_SPEED * body.in_liquid[at]
    return float(speed)


@routine
def _turn(poses: AgentPoses, transform: int, way: Triple, turn_speed: float, dt: float) -> Triple:
    """Turns it about the vertical towards a direction, and returns the way that its +z then faces."""
    if flat_length(way) < 0.02:
        return ZERO if is_zero(way) else scaled((way[0], 0.0, way[2]), 1 / max(flat_length(way), 1e-9))
    rotation = poses.rotations[transform]
    w, x, y, z = rotation[0], rotation[1], rotation[2], rotation[3]
    heading = math.atan2(2 * (x * z + y * w), w * w - x * x - y * y + z * z)
    error = (math.atan2(way[0], way[2]) - heading + math.pi) % math.tau - math.pi
    turn = min(max(error, -turn_speed * dt), turn_speed * dt) * (abs(error) > 1e-3)
    if turn:
        cosine, sine = math.cos(turn / 2), math.sin(turn / 2)
        rotation[0], rotation[1] = cosine * w - sine * y, cosine * x + sine * z
        rotation[2], rotation[3] = cosine * y + sine * w, cosine * z - sine * x
        poses.rotation_flags[transform] = WRITTEN
    return math.sin(heading + turn), 0.0, math.cos(heading + turn)
