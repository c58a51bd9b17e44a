"""Notices an agent that is getting nowhere, and does something about it."""

from ecsworld.jit import routine
from ecsworld.navigation.kernels.goals import reach_of
from ecsworld.navigation.kernels.layout import MAX_TROUBLE, NO_NODE, Agents, Graph
from ecsworld.physics.vectors import flat_length, length, read, subtract

_STALL_STEPS = 10
_PATIENCE_STEPS, _SQUEEZE_STEPS = 60, 90
_CAREFUL_DISTANCE = 1.5
_PROGRESS = 0.8
"""An agent that stays this near one spot is lingering."""
_LINGER_STEPS, _TURN_STEPS = 30, 90
"""How long it may, beyond twice what the walk should take. The second is for the cautious, who turn slowly."""
_QUEUE_STEPS = 180
_TROUBLE_STEPS = 900


@routine
def watch_progress(
    graph: Graph, agents: Agents, row: int, pace: float, wanted: float, is_held: bool, dt: float
) -> None:
    """pace is the speed that it is about to try, and is_held whether other bodies are in its way."""
    agent, body = agents.agents[row], graph.body
    at = agent.body
    made, is_down = flat_length(read(body.moved, at)) / dt, body.on_ground[at] or body.in_liquid[at]
    is_caught = made < 0.3 * agent.pace or (agent.aim == NO_NODE and pace < 0.3 * wanted and not agent.cautious)
    agent.stalled = agent.stalled + is_down if is_caught and not is_held else 0
    agent.held = agent.held + 1 if is_held else max(agent.held - 1, 0)
    agent.pace, agent.careful, agent.squeezing = pace, max(agent.careful - 1, 0), max(agent.squeezing - 1, 0)
    if agent.held > _PATIENCE_STEPS:
        agent.held, agent.squeezing = 0, _SQUEEZE_STEPS
    if agent.stalled > _STALL_STEPS:
        _take_care(graph, agents, row, dt)
    _watch_lingering(graph, agents, row, is_held, dt)


@routine
def _take_care(graph: Graph, agents: Agents, row: int, dt: float) -> None:
    """Near its goal it stops. Elsewhere it goes back to its node, and for a while from node to node exactly."""
    agent = agents.agents[row]
    distance = length(subtract(read(agents.goals, row), read(graph.crowd.feet, agent.body)))
    reach = reach_of(graph, agent, graph.body.width[agent.body])
    agent.settled = agent.remaining < 1.5 * distance + 0.5 and distance <= reach
    agent.stalled, agent.is_stale = 0, True
    agent.aim, agent.ahead, agent.leaps, agent.is_lost = agent.node, agent.passed, False, False
    agent.careful = int(_CAREFUL_DISTANCE / max(agent.speed, 0.1) / dt) + 2 * _STALL_STEPS


@routine
def _watch_lingering(graph: Graph, agents: Agents, row: int, is_held: bool, dt: float) -> None:
    agent, feet = agents.agents[row], read(graph.crowd.feet, agents.agents[row].body)
    gone = subtract(feet, (agent.anchor_x, agent.anchor_y, agent.anchor_z))
    is_hanging = agent.on_ladder and graph.nodes[agent.node].hangs
    if (length(gone) if is_hanging else flat_length(gone)) > _PROGRESS or not agent.speed:
        agent.anchor_x, agent.anchor_y, agent.anchor_z = feet
        agent.lingered, agent.queued, agent.strikes = 0, 0, 0
    agent.lingered = 0 if is_held else agent.lingered + 1
    agent.queued += agent.queues or is_held
    if agent.queues and agent.queued > _QUEUE_STEPS + _PROGRESS / agent.speed / dt:
        agent.crowded, agent.was_near, agent.queued = True, False, 0
    if agent.lingered <= 2 * _PROGRESS / max(agent.speed, 1e-6) / dt + (
        _TURN_STEPS if agent.cautious else _LINGER_STEPS
    ):
        return
    agent.lingered, agent.strikes = 0, agent.strikes + 1
    if agent.strikes > 1 and agent.passed + 1 < agent.length:
        # The sweeps found a way that a walking body cannot take, so routes avoid it, and at last count it as closed.
        node = graph.nodes[agents.routes[row, agent.passed + 1]]
        node.trouble, node.is_open = min(node.trouble + 1, MAX_TROUBLE), False
        graph.tiles[node.tile].expires = graph.counts.step + _TROUBLE_STEPS
    _take_care(graph, agents, row, dt)
