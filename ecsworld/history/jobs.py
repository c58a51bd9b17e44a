"""Runs edits one after another, each large one a slice at a time, so that no frame stalls."""

import math
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from ecsworld.block_ticks.block_updates import BlockUpdates
from ecsworld.core.hud import Hud, Message
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.history.boxes import BlockBox
from ecsworld.history.slices import WAITING, Slices
from ecsworld.player.builder import require_builder

T = TypeVar("T")
Work: TypeAlias = Slices[str]
"""A whole job. It makes its checks, yields its expected cost, does its slices, and returns its answer."""

COST_AT_ONCE = 20_000
"""A job that expects to cost no more is done inside the call that starts it."""
COST_A_FRAME = 9_000
"""In lockstep."""
MAX_MESHING_BACKLOG = 200
"""Chunks. Edits wait for the picture, since a longer backlog counts as a large load, and starts a full collection."""
_SHARE_OF_FRAME, _LEAST_SECONDS, _MOST_SECONDS = 0.25, 0.005, 0.012
_ANSWER_SECONDS = 6.0
_DISK_WAIT = 0.001


def complete(work: Slices[T]) -> T:
    """Does all of the work now."""
    try:
        while True:
            if next(work) == WAITING:
                time.sleep(_DISK_WAIT)
    except StopIteration as done:
        answer: T = done.value
        return answer


@dataclass(slots=True)
class _Job:
    title: str
    work: Work
    shown: bool
    boxes: tuple[BlockBox, ...]
    expected: int | None = None
    spent: int = 0
    waiting: bool = False


class EditJobs:
    """Block ticks wait while there is a job, so an edit has the same result however it is sliced."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._jobs: deque[_Job] = deque()
        self._running = False
        self._progress = Message("", 0)
        self.started = 0
        """How many jobs there have been."""

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def run(self, title: str, work: Work, *boxes: BlockBox, shown: bool = True) -> str:
        """Returns a small job's answer, or raises its refusal. A large one, or one behind another, answers on the HUD.

        title is like "filling with stone". Players cannot build in the boxes until it is done.
        """
        if shown:
            require_builder(self._world)
        self.started += 1
        self._jobs.append(job := _Job(title, work, shown, boxes))
        if len(self._jobs) > 1:
            self._publish()
            return f"Queued {title}."
        answer, self._running = None, True
        try:
            self._publish()
            answer = self._slice(job)
            if answer is None and (job.expected or 0) <= COST_AT_ONCE:
                try:
                    answer = complete(work)
                finally:
                    self._jobs.popleft()
        finally:
            self._running = False
            self._publish()
        return f"Started {title}." if answer is None else answer

    def protect(self, boxes: Iterable[BlockBox]) -> None:
        """For the job that is running, if it learns its boxes only then."""
        self._jobs[0].boxes += tuple(boxes)

    def is_editing(self, box: BlockBox) -> bool:
        return any(box.overlap(each) for job in self._jobs for each in job.boxes)

    def advance(self, dt: float) -> None:
        """Does one frame's share. It is measured by the clock, or in lockstep by cost."""
        if self._world.resource(Time).lockstep:
            self._work(COST_A_FRAME, math.inf)
        elif self._world.resource(PendingWork).get("meshing", 0) <= MAX_MESHING_BACKLOG:
            seconds = min(max(dt * _SHARE_OF_FRAME, _LEAST_SECONDS), _MOST_SECONDS)
            self._work(math.inf, time.perf_counter() + seconds)
        self._show_progress()

    def finish(self) -> None:
        """Does all that is left, however long that takes."""
        while self._jobs and not self._running:
            self._work(math.inf, math.inf)
            self._show_progress()
            time.sleep(_DISK_WAIT * self.busy)

    def _work(self, budget: float, deadline: float) -> None:
        if self._running:
            return  # A hook that a job has run may tick or save.
        self._running = True
        try:
            began, longest = time.perf_counter(), 0.0
            while self._jobs and budget > 0:
                job = self._jobs[0]
                budget += job.spent
                try:
                    answer = self._slice(job)
                except EcsworldError as refusal:
                    answer = str(refusal)
                if answer is not None and job.shown:
                    self._world.resource(Hud).say(answer, _ANSWER_SECONDS)
                # The next slice is likely to take as long as the longest of this frame.
                longest, began = max(longest, (now := time.perf_counter()) - began), now
                if (answer is None and job.waiting) or now + longest > deadline:
                    return
                budget -= job.spent
        finally:
            self._running = False
            self._publish()

    def _slice(self, job: _Job) -> str | None:
        """Returns the answer once there is one."""
        try:
            cost = next(job.work)
        except StopIteration as done:
            self._jobs.popleft()
            return str(done.value)
        except BaseException:
            self._jobs.popleft()
            raise
        job.waiting = cost == WAITING
        if job.expected is None:
            job.expected = cost
        elif not job.waiting:
            job.spent += cost
        return None

    def _publish(self) -> None:
        self._world.resource(PendingWork)["edits"] = len(self._jobs)
        if (updates := self._world.try_resource(BlockUpdates)) is not None:
            updates.hold(self.busy)

    def _show_progress(self) -> None:
        hud, progress = self._world.resource(Hud), self._progress
        hud.messages = [message for message in hud.messages if message is not progress]
        if self._jobs and (job := self._jobs[0]).shown:
            percent = min(100 * job.spent // max(job.expected or 0, 1), 99)
            behind = f", and {len(self._jobs) - 1} more after it" * (len(self._jobs) > 1)
            progress.text, progress.seconds = f"{job.title[0].upper()}{job.title[1:]}: {percent}%{behind}", 1.0
            hud.messages.append(progress)
