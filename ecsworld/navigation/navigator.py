"""Runs navigation's kernels for the agents, and for single searches."""

import math

import numpy as np

from ecsworld.collision.bodies import Bodies
from ecsworld.components import Body
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.jit import untouched
from ecsworld.maths import Array, Vec3
from ecsworld.navigation.agent_table import AgentTable
from ecsworld.navigation.graph_store import GraphStore
from ecsworld.navigation.kernels.layout import AGENT, BLOCKED, MOVING, NO_NODE, AgentPoses, Agents
from ecsworld.navigation.kernels.planning import plan
from ecsworld.navigation.kernels.querying import begin_query, next_corner
from ecsworld.navigation.kernels.searching import MAX_NODES
from ecsworld.navigation.kernels.steering import steer
from ecsworld.navigation.kernels.watching import forget_changes

BUDGET, BUDGET_PER_AGENT = 60_000, 30
"""The work that searches may do in a step. It counts tests, not time, so that a run repeats exactly."""
POLL_STEPS = 6
"""Each tile of the graph has its props looked at once in this many steps."""
_SEARCHES = 4
_MISS_WORK = 1000
_NO_LIMIT = 1 << 60
_STEP_HEIGHT = Body().step_height


class Navigator:
    def __init__(self, bodies: Bodies, store: GraphStore, table: AgentTable, transforms: Transforms) -> None:
        self._bodies, self._store, self._table, self._transforms = bodies, store, table, transforms
        self._generation = store.generation
        self._searches, self._own_search = store.new_searches(_SEARCHES), store.new_searches(1)
        routes = untouched((1, 2 * MAX_NODES), np.int32), untouched((1, 2 * MAX_NODES), np.float32)
        self._asker = Agents._make([np.zeros(1, AGENT), *np.zeros((5, 1, 3)), np.zeros((1, 4)), *routes])
        self._polled = -1, -1
        """The step and the props' version when every tile was last looked at."""

    def step(self, dt: float) -> None:
        """Bodies and the AgentTable must be up to date."""
        counts, table = self._store.counts, self._table
        counts["step"] += 1
        self._forget_changes(int(counts["step"]) % POLL_STEPS, POLL_STEPS)
        self._steer(dt)
        states = table.agents["state"][: table.end]
        if ((states == MOVING) | (states == BLOCKED)).any():
            self._searches.counts["scanned"], budget = 0, BUDGET + BUDGET_PER_AGENT * len(table)
            while budget > 0:
                budget -= plan(
                    self._store.arrays(), self._bodies.space.arrays(), table.arrays(), self._searches, budget
                )
                budget = budget - _MISS_WORK if self._recover() else 0

    def path(self, start: Vec3, goal: Vec3, width: float, height: float) -> list[Vec3] | None:
        self._bodies.update()
        now = int(self._store.counts["step"]), self._bodies.space.table.version
        self._forget_changes(_NO_LIMIT if now == self._polled else 0, 1)
        self._polled = now
        while (corners := self._find_corners(start, goal, width, height)) is None:
            pass  # The graph was full, and has been cleared.
        if not corners:
            return None
        nodes = self._store.nodes[corners]
        points = np.column_stack([nodes["x"], nodes["y"], nodes["z"]])
        return _tidied(np.vstack([self._asker.located_at, points, self._asker.goals]))

    def _find_corners(self, start: Vec3, goal: Vec3, width: float, height: float) -> list[int] | None:
        store, space, asker, generation = self._store, self._bodies.space, self._asker, self._generation
        ends = (start.x, start.y, start.z), (goal.x, goal.y, goal.z)
        while not begin_query(store.arrays(), space.arrays(), asker, *ends, width, height, _STEP_HEIGHT):
            self._recover()
        agent = asker.agents[0]
        while agent["node"] != NO_NODE and not agent["has_plan"]:
            self._own_search.counts["scanned"] = 0
            plan(store.arrays(), space.arrays(), asker, self._own_search, _NO_LIMIT)
            if self._recover() and self._generation != generation:
                return None
        corners = [0] * bool(agent["length"])
        while corners and corners[-1] < agent["length"] - 1:
            if (corner := next_corner(store.arrays(), space.arrays(), asker, corners[-1])) >= 0:
                corners.append(corner)
            elif self._recover() and self._generation != generation:
                return None
        found: list[int] = asker.routes[0, corners].tolist()
        return found

    def _forget_changes(self, first: int, stride: int) -> None:
        store = self._store
        arrays = store.arrays(), self._bodies.space.arrays(), self._table.arrays(), self._searches
        forget_changes(*arrays, store.changed_blocks.take(), first, stride)

    def _steer(self, dt: float) -> None:
        bodies, table = self._bodies, self._table
        position, rotation, _ = bodies.transforms.arrays
        velocity = bodies.table.by_name["velocity"]
        rotation.before_kernel()
        velocity.before_kernel()
        poses = AgentPoses(
            position.values,
            self._transforms.origins,
            self._transforms.dirty,
            rotation.values,
            rotation.changed,
            velocity.changed,
        )
        rows = table.live.nonzero()[0]
        written = table.agents["body"][rows]
        # One that is outside the world has no place.
        rows = rows[bodies.feet[written, 0] == bodies.feet[written, 0]]
        while count := steer(
            self._store.arrays(), bodies.space.arrays(), table.arrays(), poses, table.agent_of, rows, dt
        ):
            rows = rows[:count]
            self._recover()
        velocity.after_kernel(written)
        rotation.after_kernel(bodies.transform_rows[written])

    def _recover(self) -> bool:
        store = self._store
        missed = store.recover()
        if self._generation != store.generation:
            self._generation = store.generation
            self._searches, self._own_search = store.new_searches(_SEARCHES), store.new_searches(1)
            self._table.drop_routes()
        return missed


def _tidied(points: Array) -> list[Vec3]:
    """Without the points that lie on a straight line between their neighbours."""
    first, *middle, last = (Vec3(*point) for point in points.tolist())
    kept = [first]
    for point, following in zip(middle, [*middle[1:], last], strict=True):
        if math.dist(kept[-1], point) + math.dist(point, following) > math.dist(kept[-1], following) + 1e-6:
            kept.append(point)
    return [*kept, last]
