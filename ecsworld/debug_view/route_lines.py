"""What is left of each NavAgent's route, and a mark at its goal."""

import numpy as np

from ecsworld.collision.bodies import Bodies
from ecsworld.components import NavAgent
from ecsworld.core.view import View
from ecsworld.debug_view.styles import ARRIVED_AGENT, BLOCKED_AGENT, MOVING_AGENT, Lines
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.navigation.agent_table import AgentTable
from ecsworld.navigation.graph_store import GraphStore
from ecsworld.navigation.kernels.layout import ARRIVED, BLOCKED, IDLE, MOVING, NO_NODE, NO_TARGET, NOWHERE

MAX_AGENTS = 1000
LIFT = 0.05
"""Blocks above the ground, which would otherwise hide half of a line's width."""
_STYLES = {MOVING: MOVING_AGENT, ARRIVED: ARRIVED_AGENT, BLOCKED: BLOCKED_AGENT}
_DIAMOND = np.array([(0.3, 0, 0), (0, 0, 0.3), (-0.3, 0, 0), (0, 0, -0.3)])
_GOAL_MARK = np.array([*zip(_DIAMOND, np.roll(_DIAMOND, 1, axis=0), strict=True), [(0, 0, 0), (0, 1, 0)]])
"""A diamond on the ground, round a post."""


def route_lines(world: World, view: View) -> list[Lines]:
    """A dashed line joins the goal to a route that stops short of it, or to an agent that has none."""
    if NavAgent not in world.resource(Store).holders or not (table := world.try_resource(AgentTable)):
        return []
    bodies, origin = world.resource(Bodies), np.array(view.eye) - (0, LIFT, 0)
    rows = _nearest_with_goals(table, bodies, origin)
    agents = table.agents[rows]
    feet, goals = bodies.feet[agents["body"]] - origin, table.goals[rows] - origin
    walks = (agents["state"] == MOVING) & (agents["length"] > 0)
    routes, ends = _routes(table, rows[walks], world.resource(GraphStore).nodes, feet[walks], origin)
    feet[walks] = ends
    rest, is_whole = np.stack([feet, goals], axis=1), walks & agents["is_whole"]
    found = [Lines(MOVING_AGENT, np.concatenate([routes, rest[is_whole]]))]
    for state, style in _STYLES.items():
        chosen = agents["state"] == state
        marks = np.unique(goals[chosen], axis=0)[:, None, None] + _GOAL_MARK
        found.append(Lines(style._replace(dashed=True), rest[chosen & ~is_whole]))
        found.append(Lines(style, marks.reshape(-1, 2, 3)))
    return found


def _nearest_with_goals(table: AgentTable, bodies: Bodies, origin: Array) -> Array:
    rows = table.live.nonzero()[0]
    states, targets, body_rows = (table.agents[name][rows] for name in ("state", "target", "body"))
    # A despawned agent keeps its row until the next fixed step.
    kept = (states != IDLE) & (targets != NO_TARGET) & (targets != NOWHERE) & (bodies.transform_rows[body_rows] >= 0)
    distances = np.linalg.norm(bodies.feet[body_rows[kept]] - origin, axis=1)
    nearest: Array = rows[kept][np.argsort(distances, kind="stable")[:MAX_AGENTS]]
    return nearest


def _routes(table: AgentTable, rows: Array, nodes: Array, feet: Array, origin: Array) -> tuple[Array, Array]:
    """The segments from each agent's feet to the node that it aims at and on, and where each route ends."""
    agents = table.agents[rows]
    # An agent that has just been given a route still has its aim on the old one.
    has_chosen = agents["chosen_at"] != NO_NODE
    first = np.minimum(np.where(has_chosen, agents["ahead"], agents["passed"] + 1), agents["length"] - 1)
    counts = np.where(has_chosen & (agents["aim"] == NO_NODE), 0, agents["length"] - first)
    has_nodes = counts > 0
    if not has_nodes.any():
        return np.zeros((0, 2, 3)), feet
    columns = np.arange(table.routes.shape[1])
    numbers = table.routes[rows][(columns >= first[:, None]) & (columns < (first + counts)[:, None])]
    lasts = np.cumsum(counts[has_nodes]) - 1
    firsts = lasts - counts[has_nodes] + 1
    numbers[firsts] = np.where(has_chosen[has_nodes], agents["aim"][has_nodes], numbers[firsts])

    # One segment stands for each straight run of nodes.
    is_corner, records = np.zeros(len(numbers), np.bool_), nodes.take(numbers)
    for axis in "xyz":
        is_corner[1:-1] |= np.abs(np.diff(records[axis], 2)) > 1e-3
    is_last = np.zeros_like(is_corner)
    is_corner[firsts] = is_corner[lasts] = is_last[lasts] = True
    corners, is_last = np.column_stack([records[axis][is_corner] for axis in "xyz"]) - origin, is_last[is_corner]
    starts, ends = np.roll(corners, 1, axis=0), feet.copy()
    starts[np.roll(is_last, 1)], ends[has_nodes] = feet[has_nodes], corners[is_last]
    return np.stack([starts, corners], axis=1), ends
