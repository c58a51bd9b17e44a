"""Decides which chunks are summarised, and when."""

import itertools
from collections.abc import Iterator
from time import perf_counter
from typing import NamedTuple

from ecsworld.blocks.ids import BlockIds
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.time import Time
from ecsworld.core.workers import HORIZON, TERRAIN, Workers
from ecsworld.errors import EcsworldError
from ecsworld.horizon.builds.jobs import Steps, SummaryJobs
from ecsworld.horizon.builds.queue import ChunkQueue
from ecsworld.horizon.patches import TilePatches
from ecsworld.horizon.view import HorizonView
from ecsworld.maths import Vec3
from ecsworld.voxel.horizon.builds.built_tiles import CHUNKS
from ecsworld.voxel.horizon.tile import BLOCKY_LEVELS, TileKey
from ecsworld.voxel.layout import Key
from ecsworld.voxel.storage.store import VoxelStore

PENDING = "horizon_builds"
INTERVAL = 0.2
"""Seconds for which edits are gathered, so that flowing water is not summarised on every frame."""
BACKLOG_INTERVAL = 2.5
"""Seconds between rebuilds of a coarse tile while the backlog fills it in. More would take the backlog's workers."""
RETRY_INTERVAL = 5.0
"""Seconds after which chunks that could not be read are tried again."""
MAX_RECENT = 1024
"""A change to more chunks than this joins the backlog, so that the next small edit does not wait for it."""
BACKLOG_JOBS, RECENT_JOBS = 24, 8
"""Jobs at once. Recent edits may also have the backlog's."""
_LISTED_AT_ONCE = 256


class _Job(NamedTuple):
    chunks: list[Key]
    steps: Steps[set[TileKey]]
    is_backlog: bool


class BuildSurvey:
    """Keeps TilePatches in step with the world. It is not made until a tile is wanted."""

    def __init__(
        self,
        store: VoxelStore,
        blocks: BlockIds,
        workers: Workers,
        time: Time,
        patches: TilePatches,
        work: PendingWork,
        view: HorizonView,
    ) -> None:
        self._work = work
        self._view = view
        self._store = store
        self._time = time
        self._patches = patches
        self._jobs = SummaryJobs(store, blocks, workers, patches)
        self._source: tuple[object, object] = None, None
        """The terrain and the archive that the summaries are of."""
        self._changed: set[Key] = set()
        self._unreadable: set[Key] = set()
        self._unlisted: list[Iterator[Key]] = []
        """Chunks on their way to the backlog."""
        self._recent, self._backlog = ChunkQueue(), ChunkQueue()
        self._running: dict[Key, _Job] = {}
        self._held: set[TileKey] = set()
        """Coarse tiles that the backlog has changed."""
        self._gather_at = self._retry_at = self._release_at = 0.0
        store.edits.after_put.append(self._changed.add)
        store.after_regenerate.append(self._changed.update)

    @property
    def pending(self) -> int:
        return len(self._changed) + len(self._unlisted) + len(self._recent) + len(self._backlog) + len(self._running)

    def update(self, eye: Vec3, deadline: float) -> None:
        """In lockstep, it leaves nothing pending."""
        self._gather()
        while self._unlisted and perf_counter() < deadline:
            keys = list(itertools.islice(self._unlisted[-1], _LISTED_AT_ONCE))
            self._backlog.extend(keys)
            if len(keys) < _LISTED_AT_ONCE:
                self._unlisted.pop()
        backlog_jobs = self._backlog_jobs()
        while self._recent or self._backlog or self._running:
            self._start(self._recent, eye, BACKLOG_JOBS + RECENT_JOBS, TERRAIN)
            if not self._unlisted:
                self._start(self._backlog, eye, backlog_jobs, HORIZON)
            self._advance(deadline)
            if not self._time.lockstep:
                break
        if self._held and (not self.pending or perf_counter() > self._release_at):
            self._release_at = perf_counter() + BACKLOG_INTERVAL
            self._patches.changed |= self._held
            self._held.clear()
        self._work[PENDING] = self.pending

    def close(self) -> None:
        self._work[PENDING] = 0
        self._store.edits.after_put.remove(self._changed.add)
        self._store.after_regenerate.remove(self._changed.update)
        for job in self._running.values():
            job.steps.close()

    def _gather(self) -> None:
        store, now = self._store, perf_counter()
        self._jobs.looks()
        if self._jobs.were_blocks_redefined or self._source != (store.terrain, store.edits.archive):
            self._jobs.were_blocks_redefined, self._source = False, (store.terrain, store.edits.archive)
            self._unlisted.append(self._every_chunk())
        if self._unreadable and (self._time.lockstep or now > self._retry_at):
            self._changed |= self._unreadable
            self._unreadable.clear()
        if self._changed and (self._time.lockstep or now > self._gather_at):
            self._gather_at = now + INTERVAL
            if len(self._changed) > MAX_RECENT:
                self._unlisted.append(iter(list(self._changed)))
            else:
                self._recent.extend(self._changed)
            self._changed.clear()

    def _backlog_jobs(self) -> int:
        """No job until the near land has first loaded, and only one whenever more of that waits."""
        if self._time.lockstep or not (self._work.get("terrain") or self._work.get("meshing")):
            return BACKLOG_JOBS
        return int(self._view.near_loaded)

    def _every_chunk(self) -> Iterator[Key]:
        """All that may differ from the terrain's own, and all that did."""
        edits = self._store.edits
        yield from self._store.landscape.shaped_chunks()
        yield from list(edits.unsaved)
        yield from edits.archive or ()
        for level, x, z in list(self._patches.tiles):
            if level == 0:
                yield from itertools.product(range(x * CHUNKS, (x + 1) * CHUNKS), range(z * CHUNKS, (z + 1) * CHUNKS))

    def _start(self, queue: ChunkQueue, eye: Vec3, most: int, priority: int) -> None:
        while queue and len(self._running) < most and (found := queue.pop_nearest(eye, self._running)):
            tile, chunks = found
            self._running[tile] = _Job(chunks, self._jobs.summarise(tile, chunks, priority), queue is self._backlog)

    def _advance(self, deadline: float) -> None:
        for tile in list(self._running):
            # Each goes to the back once it has had a turn, so that none is starved by the deadline.
            job = self._running.pop(tile)
            try:
                while next(job.steps) and perf_counter() < deadline:
                    pass
                self._running[tile] = job
            except StopIteration as done:
                for key in done.value:
                    (self._held if job.is_backlog and key.level >= BLOCKY_LEVELS else self._patches.changed).add(key)
            except EcsworldError:
                self._unreadable.update(job.chunks)
                self._retry_at = perf_counter() + RETRY_INTERVAL
            if perf_counter() > deadline:
                return
