"""What navigation keeps about each NavAgent, in arrays."""

import math
from itertools import repeat
from operator import attrgetter, is_not, itemgetter
from typing import Any

import numpy as np
from pyglm import glm

from ecsworld.bodies.fitting import model_spans
from ecsworld.collision.bodies import Bodies
from ecsworld.components import Body, NavAgent, Prop, Transform
from ecsworld.components.navigation import AGENT_STATES, Cautious
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import Rows, column
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import WORLD_LIMIT, Array, Vec3
from ecsworld.navigation.kernels.layout import A_POINT, AGENT, BLOCKED, IDLE, NO_NODE, NO_TARGET, NOWHERE, Agents

ROUTE_LENGTH = 96
"""The most nodes of its route that an agent holds."""
_WATCHED = NavAgent, Body, Transform, Cautious
_NOBODY = NavAgent()
_target_of, _numbers_of = attrgetter("target"), attrgetter("speed", "stop_distance")
_state_of, _columns_of = attrgetter("state"), attrgetter(*Agents._fields)


class AgentTable(Rows):
    """A row for each entity with a NavAgent, a Body and a Transform. Agents describes most of the columns."""

    agents = column(AGENT)
    points = column(np.float64, 3)
    seen_points = column(np.float64, 3)
    goals = column(np.float64, 3)
    planned_goals = column(np.float64, 3)
    located_at = column(np.float64, 3)
    areas = column(np.float64, 4)
    routes = column(np.int32, ROUTE_LENGTH)
    route_costs = column(np.float32, ROUTE_LENGTH)
    _shown = column(np.int64)
    """The state that its component has, or -1 if that is not known."""

    def __init__(self, world: World, store: Store, bodies: Bodies) -> None:
        super().__init__()
        self._world, self._store, self._bodies = world, store, bodies
        self.row_of: dict[Entity, int] = {}
        self.agent_of: Array = np.zeros(0, np.int64)
        """By the row of a Body, its agent's row, or -1."""
        self._components: list[NavAgent] = []
        self._targets: list[Any] = []
        self._numbers: list[tuple[float, float]] = []
        self._point_rows, self._points = np.zeros(0, np.int64), list[Vec3]()
        self._last_points = b""
        self._states: list[str] = []
        self._followed: dict[Entity, float | None] = {}
        """The entities that are targets, each with the radius of its prop; None while that is loading."""
        self._touched: set[Entity] = set()
        self.is_watching = False
        """Only while there are agents, since nothing else empties the set of touched entities."""

    def arrays(self) -> Agents:
        return Agents._make(map(itemgetter(slice(self.end)), _columns_of(self)))

    def update(self) -> list[Entity]:
        """Takes in what has changed. Returns those whose target was changed in place to no place, and is now None."""
        if not self.is_watching:
            self._touched.update(self._store.holders.get(NavAgent, ()))
            self._store.watch(_WATCHED, self._touched)
            self.is_watching = True
        retarget = not self._followed.keys().isdisjoint(self._touched) or None in self._followed.values()
        if self._touched:
            retarget |= self._update_rows()
        if len(self.agent_of) < len(self._bodies.live) or retarget:
            self.agent_of, rows = np.full(len(self._bodies.live), -1, np.int64), self.live.nonzero()[0]
            self.agent_of[self.agents["body"][rows]] = rows
        # A crowd is too large for a loop in Python, so these compare in C.
        if (numbers := list(map(_numbers_of, self._components))) != self._numbers:
            self._numbers = numbers
            self.agents["speed"][: self.end], self.agents["stop"][: self.end] = np.array(numbers).T
        if (states := list(map(_state_of, self._components))) != self._states:
            self._shown[:], self._states = -1, states
        if NavAgent not in self._store.holders:
            self.close()
        targets = list(map(_target_of, self._components))
        if retarget or any(map(is_not, targets, self._targets)):
            self._read_targets(targets)
        return self._read_points() if self._points else []

    def show_states(self) -> list[int]:
        """Gives the components their states. Returns the rows of those that have just become blocked."""
        states, blocked = self.agents["state"][: self.end], []
        for row in ((states != self._shown[: self.end]) & self.live[: self.end]).nonzero()[0].tolist():
            self._shown[row] = state = states.item(row)
            if self._components[row].state != AGENT_STATES[state]:
                self._components[row].state = self._states[row] = AGENT_STATES[state]
                blocked += [row] * (state == BLOCKED)
        return blocked

    def drop_routes(self) -> None:
        for name in ("search", "length", "has_plan", "careful"):
            self.agents[name] = 0
        self.agents["node"] = self.agents["aim"] = NO_NODE

    def close(self) -> None:
        self._store.unwatch(_WATCHED, self._touched)
        self.is_watching = False

    def _update_rows(self) -> bool:
        """Returns whether any has changed."""
        members = self._store.matching([NavAgent, Body, Transform], [], self._touched)
        gone = sorted(self.row_of.keys() & self._touched - set(members))
        self._touched.clear()
        for entity in gone:
            self._reset(row := self.row_of.pop(entity), _NOBODY)
            self.release(row)
        for entity in members:
            held = self._store.components[entity]
            row = self.row_of[entity] = self.row_of[entity] if entity in self.row_of else self.claim()
            if row == len(self._components):
                self._components.append(_NOBODY)
                self._targets.append(None)
            if self._components[row] is not held[NavAgent]:
                self._reset(row, held[NavAgent])
            agent = self.agents[row]
            agent["body"], agent["cautious"] = self._bodies.table.row_of[entity], Cautious in held
        return bool(members or gone)

    def _reset(self, row: int, component: NavAgent) -> None:
        self.agents[row], self._components[row], self._shown[row], self._numbers = 0, component, -1, []
        agent = self.agents[row]
        agent["state"], agent["node"], agent["aim"], agent["target"] = IDLE, NO_NODE, NO_NODE, NO_TARGET

    def _read_targets(self, targets: list[Any]) -> None:
        count, bodies = len(targets), self._bodies
        self._targets, self._last_points = targets, b""
        self._point_rows = np.fromiter(map(isinstance, targets, repeat(Vec3)), np.bool_, count).nonzero()[0]
        self._points = list(map(targets.__getitem__, self._point_rows.tolist()))
        rows = np.fromiter(map(isinstance, targets, repeat(int)), np.bool_, count).nonzero()[0]
        followed = list(map(targets.__getitem__, rows.tolist()))
        known = self._followed
        self._followed = {it: self._radius_of(it) if known.get(it) is None else known[it] for it in set(followed)}
        # An entity that has been despawned is no target, and one with no Transform cannot be reached.
        places = {it: NOWHERE if it in self._store.components else NO_TARGET for it in self._followed}
        places |= {it: bodies.transforms.row_of[it] for it in self._followed.keys() & bodies.transforms.row_of.keys()}
        self.agents["target"], self.agents["target_body"] = NO_TARGET, -1
        self.agents["target"][self._point_rows] = A_POINT
        self.agents["target"][rows] = list(map(places.__getitem__, followed))
        self.agents["target_radius"] = 0
        self.agents["target_radius"][rows] = np.nan_to_num(np.array(list(map(self._followed.get, followed)), float))
        self.agents["target_body"][rows] = list(map(bodies.table.row_of.get, followed, repeat(-1)))

    def _radius_of(self, target: Entity) -> float | None:
        held = self._store.components.get(target, {})
        if Prop not in held or Body in held or Transform not in held:
            return 0.0
        spans = model_spans(self._world, target, held[Transform])
        return None if spans is None else math.hypot(max(map(abs, spans[0])), max(map(abs, spans[2])))

    def _read_points(self) -> list[Entity]:
        packed = glm.array(self._points)
        if (as_bytes := packed.to_bytes()) == self._last_points:
            return []
        points = self.points[self._point_rows] = np.asarray(packed)
        if np.abs(points).max() <= WORLD_LIMIT:
            self._last_points = as_bytes
            return []
        bad = self._point_rows[~(np.abs(points) <= WORLD_LIMIT).all(axis=1)].tolist()
        for row in bad:
            self._components[row].target = None
        self._read_targets(list(map(_target_of, self._components)))
        return [entity for entity, row in self.row_of.items() if row in bad]
