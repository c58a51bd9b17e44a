"""Threads for jobs that spend their time outside the GIL."""

import itertools
import math
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import PriorityQueue
from time import perf_counter
from typing import Any, TypeVar

T = TypeVar("T")

# Priorities, most urgent first.
_STOP, EDIT, RELIGHT, MODEL, MESH, TERRAIN = range(6)

IN_FLIGHT = 48
"""Jobs that a system keeps queued: enough for a slow frame, few enough to follow a turn of the head."""
_SHARE_OF_FRAME = 0.08
_LEAST_BUDGET = 0.0012


class Workers:
    def __init__(self, lockstep: bool = False) -> None:
        self.lockstep = lockstep
        """Makes a run repeat exactly: a job is done when first asked about, and there are no time budgets."""
        self.pace = 1.0
        """The shares of the budget that each stage of streaming takes. It follows how much is left to load."""
        self._queue: PriorityQueue[tuple[int, int, Future[Any], Callable[[], Any]]] = PriorityQueue()
        self._numbers = itertools.count()
        count = min(max((os.cpu_count() or 1) - 1, 2), 6)
        self._threads = [threading.Thread(target=self._work, name="worker", daemon=True) for _ in range(count)]
        for thread in self._threads:
            thread.start()

    def submit(self, priority: int, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._queue.put((priority, next(self._numbers), future, job))
        return future

    def is_done(self, future: Future[Any]) -> bool:
        if self.lockstep and not future.done():
            wait([future])
        return future.done()

    def deadline(self, dt: float, shares: float = 1) -> float:
        """The perf_counter() at which a system should leave the rest of its backlog for the next frame."""
        return math.inf if self.lockstep else perf_counter() + shares * max(dt * _SHARE_OF_FRAME, _LEAST_BUDGET)

    def close(self) -> None:
        for _ in self._threads:
            self.submit(_STOP, lambda: None)
        for thread in self._threads:
            thread.join()

    def _work(self) -> None:
        while True:
            priority, _, future, job = self._queue.get()
            if priority == _STOP:
                return
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except BaseException as error:  # It is raised again where the result is read.
                    future.set_exception(error)
