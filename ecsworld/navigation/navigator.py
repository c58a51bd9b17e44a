"""Runs navigation's kernels for the agents, and for single searches."""

import math

import numpy as np

from ecsworld.collision.bodies import Bodies
from ecsworld.collision.kernels.layout import Space
from ecsworld.components import Body
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.jit import untouched
from ecsworld.jit_calls import with_fixed_types
from ecsworld.maths import Array, Vec3
from ecsworld.navigation.agent_table import AgentTable
from ecsworld.navigation.graph_store import GraphStore
from ecsworld.navigation.kernels.layout import AGENT, BLOCKED, MOVING, NO_NODE, AgentPoses, Agents, Graph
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
_Arrays = tuple[Graph, Space, Agents]
_forget_changes, _steer, _plan = with_fixed_types(forget_changes), with_fixed_types(steer), with_fixed_types(plan)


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
        counts, table, arrays = self._store.counts, self._table, self._arrays()
        counts["step"] += 1
        self._forget_changes(arrays, int(counts["step"]) % POLL_STEPS, POLL_STEPS)
        arrays = self._steer(arrays, dt)
        states = table.agents["state"][: table.end]
        if np.count_nonzero(states == MOVING) or np.count_nonzero(states == BLOCKED):
            self._searches.counts["scanned"], budget = 0, BUDGET + BUDGET_PER_AGENT * len(table)
            while budget > 0:
                budget -= _plan(*arrays, self._searches, budget)
                if not self._recover():
                    break
                arrays, budget = self._arrays(), budget - _MISS_WORK

    def path(self, start: Vec3, goal: Vec3, width: float, height: float) -> list[Vec3] | None:
        self._bodies.update()
        now = int(self._store.counts["step"]), self._bodies.space.table.version
        self._forget_changes(self._arrays(), _NO_LIMIT if now == self._polled else 0, 1)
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

    def _arrays(self) -> _Arrays:
        """Good until the next _recover."""
        return self._store.arrays(), self._bodies.space.arrays(), self._table.arrays()

    def _forget_changes(self, arrays: _Arrays, first: int, stride: int) -> None:
        _forget_changes(*arrays, self._searches, self._store.changed_blocks.take(), first, stride)

    def _steer(self, arrays: _Arrays, dt: float) -> _Arrays:
        """Returns the arrays as they are afterwards."""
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
        rows = rows[~np.isnan(bodies.feet[:, 0][written])]
        while count := _steer(*arrays, poses, table.agent_of, rows, float(dt)):
            self._recover()
            arrays, rows = self._arrays(), rows[:count]
        velocity.after_kernel(written)
        rotation.after_kernel(bodies.transform_rows[written])
        return arrays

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
