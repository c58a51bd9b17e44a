"""Events that wait for a moment in game time. Each is an entity, so it can be despawned, referred to and saved."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store

ROUNDING = 1e-6
"""Seconds. Sixty sixtieths may add up to just under one."""


@dataclass(slots=True, eq=False)
class DelayedEvent:
    due: float
    event: Any
    owner: str
    """The plugin that asked for it."""


class Timers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.now: Callable[[], float] = lambda: 0.0
        self._heap: list[tuple[float, Entity]] = []
        self._touched: set[Entity] = set()
        store.watch([DelayedEvent], self._touched)

    def due(self) -> Iterator[tuple[Entity, DelayedEvent]]:
        """In order of time and then of spawning. One that is left alive is offered again at the next call."""
        for entity in self._touched:
            if (timer := self._timer_of(entity)) is not None:
                heapq.heappush(self._heap, (timer.due, entity))
        self._touched.clear()
        if len(self._heap) > 2 * len(self._store.holders.get(DelayedEvent, ())) + 64:
            self._heap = sorted(entry for entry in self._heap if self._timer_of(entry[1]))
        while self._heap and self._heap[0][0] <= self.now() + ROUNDING:
            _, entity = heapq.heappop(self._heap)
            if (timer := self._timer_of(entity)) is not None:
                self._touched.add(entity)
                yield entity, timer

    def _timer_of(self, entity: Entity) -> DelayedEvent | None:
        return self._store.components.get(entity, {}).get(DelayedEvent)
