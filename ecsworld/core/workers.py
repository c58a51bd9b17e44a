"""A pool of worker threads with priorities, for jobs that release the GIL, and the main thread's time budgets."""

import itertools
import math
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import PriorityQueue
from time import perf_counter
from typing import Any, TypeVar

from ecsworld.core.time import Time

T = TypeVar("T")

# Priorities, most urgent first.
_STOP, EDIT, RELIGHT, MODEL, MESH, TERRAIN, HORIZON = range(7)

IN_FLIGHT = 48
"""Jobs that a system keeps queued: enough for a slow frame, few enough to follow a turn of the head."""
_SHARE_OF_FRAME = 0.08
_MIN_BUDGET = 0.0012


class Workers:
    """In lockstep, is_done waits for the job, and there are no time budgets."""

    def __init__(self, time: Time) -> None:
        self._time = time
        self.pace = 1.0
        """The shares of the budget that each stage of streaming takes. It is higher while much is left to load."""
        self._queue: PriorityQueue[tuple[int, int, Future[Any], Callable[[], Any]]] = PriorityQueue()
        self._numbers = itertools.count()
        self._long_jobs: set[Future[Any]] = set()
        self._every_core = threading.Event()
        self._every_core.set()
        free_cores = max((os.cpu_count() or 1) - 1, 1)
        self._threads = [
            threading.Thread(target=self._work, args=[number >= free_cores], name="worker", daemon=True)
            for number in range(min(max(free_cores, 2), 6))
        ]
        for thread in self._threads:
            thread.start()

    def submit(self, priority: int, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._queue.put((priority, next(self._numbers), future, job))
        if priority == MODEL:
            self._long_jobs.add(future)
            future.add_done_callback(self._long_jobs.discard)
            self.use_every_core()
        return future

    def spare_a_core(self) -> None:
        """Idles the workers on the last core, or the main thread would wait milliseconds for it in mid-frame.

        Not while a model loads, since chunks would queue behind that.
        """
        if self._every_core.is_set() and not (self._time.lockstep or self._long_jobs):
            self._every_core.clear()

    def use_every_core(self) -> None:
        self._every_core.set()

    def is_done(self, future: Future[Any]) -> bool:
        if self._time.lockstep and not future.done():
            wait([future])
        return future.done()

    def deadline(self, dt: float, shares: float = 1) -> float:
        """The perf_counter() at which a system should leave the rest of its backlog for the next frame."""
        if self._time.lockstep:
            return math.inf
        return perf_counter() + shares * max(dt * _SHARE_OF_FRAME, _MIN_BUDGET)

    def close(self) -> None:
        self.use_every_core()
        for _ in self._threads:
            self.submit(_STOP, lambda: None)
        for thread in self._threads:
            thread.join()

    def _work(self, takes_last_core: bool) -> None:
        while True:
            if takes_last_core:
                self._every_core.wait()
            priority, _, future, job = self._queue.get()
            if priority == _STOP:
                return
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except BaseException as error:  # It is raised again where the result is read.
                    future.set_exception(error)
