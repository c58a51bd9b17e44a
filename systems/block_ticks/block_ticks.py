"""Runs the behaviour of blocks that are due a tick or have been disturbed, within a budget of work."""

from time import perf_counter

from ecsworld.block_ticks.supports import SupportChecker
from ecsworld.block_ticks.ticks import BlockUpdates, TickQueue
from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.blocks.ids import BlockIds
from ecsworld.core.time import Time
from ecsworld.core.workers import Workers
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.world import World
from ecsworld.maths import Cell
from ecsworld.voxel.layout import AIR, HEIGHT, SECTIONS, SIZE
from ecsworld.voxel.storage.disturbance import disturbed_cells, holds_any
from ecsworld.voxel.storage.store import VoxelStore

BUDGET = 200
"""Units of work in a frame, however many steps it has. A unit is about ten microseconds."""
CHANGE, TICK, WRITE, GLANCE, SEARCH = 1, 3, 4, 1, 50
"""What each costs. The last two are for a sub-chunk without and with blocks that listen."""
LATE = BUDGET // 5
CROWDED = 2048
"""With this many ticks waiting, boxes get only what is left over."""
WAKE_EVERY = 10
"""Steps between looks for what was waiting on a chunk or a plugin."""


class BlockTicker:
    def __init__(self) -> None:
        self._steps = 0
        self._frame = -1
        self._left = 0
        self._deadline = 0.0

    def __call__(self, world: World, dt: float) -> None:
        queue, noted = world.resource(TickQueue), world.resource(BlockUpdates)
        queue.step += bool(queue.due)
        self._steps += 1
        if self._steps % WAKE_EVERY == 0:
            _wake(world, queue, noted)
        if not (queue.disturbed or queue.found or noted.ready or queue.due or queue.loose):
            return
        frame = world.resource(Time).frame
        if frame != self._frame:
            self._frame, self._left = frame, BUDGET
            self._deadline = world.resource(Workers).deadline(dt, shares=2)
        store = world.resource(VoxelStore)
        try:
            self._work(world, queue, noted, store)
        finally:
            store.cause = 0

    def _work(self, world: World, queue: TickQueue, noted: BlockUpdates, store: VoxelStore) -> None:
        """Each queue has a share, so that a flood holds up neither a fuse nor the block that has just been dug."""
        causes = noted.causes
        for cells, act, share in ((queue.loose, _drop, 3 * BUDGET // 4), (queue.disturbed, _tell, BUDGET // 2)):
            while cells and self._left > share:
                del cells[cell := next(iter(cells))]
                store.cause = causes.cells.get(cell, 0) if cell in queue.disturbed else causes.cells.pop(cell, 0)
                self._spend(act(world, noted, cell))
        kept = BUDGET // 8 if (queue.found or noted.ready) and len(queue.scheduled) < CROWDED else 0
        while self._left > kept and (entry := queue.pop_due()):
            self._spend(_tick(world, queue, noted, *entry))
        while (queue.found or noted.ready) and self._left > 0:
            store.cause = causes.found
            self._spend(_tell(world, noted, queue.found.pop()) if queue.found else _search(world, queue, noted))

    def _spend(self, work: int) -> None:
        """On a slow or busy machine, work that runs late costs more. Every queue still gets its turn."""
        self._left -= work + LATE * (perf_counter() > self._deadline)


def _drop(world: World, noted: BlockUpdates, cell: Cell) -> int:
    if not world.resource(SupportChecker).is_loose(cell):
        return GLANCE
    world.resource(VoxelStore).set(cell, AIR)
    return CHANGE + WRITE


def _tell(world: World, noted: BlockUpdates, cell: Cell) -> int:
    key, writes = (cell[0] >> 4, cell[2] >> 4), noted.writes
    if key in world.resource(ChunkMap).entities:
        name = world.resource(BlockIds).states[world.resource(VoxelStore).block(*cell)].type.name
        world.resource(BlockBehaviours).run(world, "on_change", name, cell)
    else:
        noted.note_in(key, cell, cell)
    return CHANGE + WRITE * (noted.writes - writes)


def _tick(world: World, queue: TickQueue, noted: BlockUpdates, step: int, cell: Cell) -> int:
    due, name = queue.scheduled.get(cell, (None, ""))
    if due != step:
        return GLANCE
    key, writes = (cell[0] >> 4, cell[2] >> 4), noted.writes
    if key not in world.resource(ChunkMap).entities:
        queue.parked.setdefault(key, []).append(cell)
        return GLANCE
    block = world.resource(BlockIds).states[world.resource(VoxelStore).block(*cell)].type
    if block.name == name and block.placeholder:
        queue.orphaned.setdefault(name, []).append(cell)
        return GLANCE
    del queue.scheduled[cell]
    world.resource(VoxelStore).cause = noted.causes.ticks.pop(cell, 0)
    if block.name == name:
        world.resource(BlockBehaviours).run(world, "on_tick", name, cell)
        # A plugin that has failed keeps its blocks until the next frame, but none of its code runs.
        if name.rpartition(":")[0] in world.resource(Ownership).disabled and cell not in queue.scheduled:
            queue.scheduled[cell] = step, name
            queue.orphaned.setdefault(name, []).append(cell)
    return TICK + WRITE * (noted.writes - writes)


def _search(world: World, queue: TickQueue, noted: BlockUpdates) -> int:
    """Takes one sub-chunk of one box."""
    key = next(iter(noted.ready))
    if key not in world.resource(ChunkMap).entities or not queue.written.get(key):
        del noted.ready[key]
        return GLANCE
    boxes, store = queue.written[key], world.resource(VoxelStore)
    low, high, section = boxes.pop(0)
    section = min(max(section, 0), SECTIONS - 1)  # It may come from a damaged save.
    if section < min(high[1] + 1, HEIGHT - 1) >> 4:
        boxes.insert(0, (low, high, section + 1))
    noted.causes.found = noted.causes.boxes.get(key, 0)
    if not boxes:
        del queue.written[key], noted.ready[key]
        noted.causes.boxes.pop(key, None)
    corner = key[0] * SIZE, section * SIZE, key[1] * SIZE
    if not holds_any(store, corner, noted.listening):
        return GLANCE
    queue.found = disturbed_cells(store, corner, low, high, noted.listening)
    return SEARCH


def _wake(world: World, queue: TickQueue, noted: BlockUpdates) -> None:
    world.resource(SupportChecker).check_loaded()
    loaded = world.resource(ChunkMap).entities.keys()
    noted.ready.update(dict.fromkeys(sorted(queue.written.keys() & loaded)))
    woken = [cell for key in queue.parked.keys() & loaded for cell in queue.parked.pop(key)]
    for name in list(queue.orphaned):
        ids = world.resource(BlockIds)
        if any(not ids.states[number].type.placeholder for number in ids.ids_of(name)):
            woken += queue.orphaned.pop(name)
    for cell in sorted(woken):
        if cell in queue.scheduled:
            queue.push(cell, *queue.scheduled[cell])
