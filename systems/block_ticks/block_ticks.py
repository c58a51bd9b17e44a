"""Runs due block ticks and block updates, within a budget of work for each frame."""

from time import perf_counter

from ecsworld.block_ticks.block_updates import BlockUpdates
from ecsworld.block_ticks.shelving import FEW, shelve, unshelve_boxes, unshelve_loose
from ecsworld.block_ticks.supports import SupportChecker
from ecsworld.block_ticks.ticks import TickQueue
from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.blocks.edit_cause import cause_scope
from ecsworld.blocks.events import BlockDislodged
from ecsworld.blocks.ids import BlockIds
from ecsworld.core.events import Saving
from ecsworld.core.time import Time
from ecsworld.core.workers import Workers
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.world import World
from ecsworld.maths import Cell
from ecsworld.voxel.layout import HEIGHT, SECTIONS, SIZE
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.storage.update_search import cells_to_update, section_has_any

BUDGET = 200
"""Units of work in a frame, however many steps it has. A unit is about ten microseconds."""
CHANGE_COST, TICK_COST, WRITE_COST, SKIP_COST, SEARCH_COST = 1, 3, 4, 1, 50
"""In units. Searching a sub-chunk costs SKIP_COST if none of its blocks has an on_change."""
LATE_PENALTY = BUDGET // 5
"""Added to the cost of work that ends after the frame's deadline."""
MANY_TICKS = 2048
"""With this many ticks waiting, boxes get only what is left over."""
RESUME_EVERY = 10
"""Steps between checks for work that was waiting for a chunk or a plugin to load."""


class BlockTicker:
    def __init__(self) -> None:
        self._steps = 0
        self._frame = -1
        self._budget_left = 0
        self._deadline = 0.0

    def __call__(self, world: World, dt: float) -> None:
        queue, updates = world.resource(TickQueue), world.resource(BlockUpdates)
        if updates.held:
            return
        queue.unpack()
        queue.step += bool(queue.due)
        self._steps += 1
        if self._steps % RESUME_EVERY == 0:
            _resume_waiting(world, queue, updates)
        if queue.shelved_loose and not queue.loose:
            unshelve_loose(queue)
        if not (queue.disturbed or queue.found or updates.ready or queue.due or queue.loose):
            return
        frame = world.resource(Time).frame
        if frame != self._frame:
            self._frame, self._budget_left = frame, BUDGET
            self._deadline = world.resource(Workers).deadline(dt, shares=2)
        with cause_scope(store := world.resource(VoxelStore)):
            self._work(world, queue, updates, store)

    def _work(self, world: World, queue: TickQueue, updates: BlockUpdates, store: VoxelStore) -> None:
        """Each queue has a share, so that a flood holds up neither a fuse nor the block that has just been dug."""
        causes = updates.causes
        for cells, act, share in (
            (queue.loose, _remove_unsupported, 3 * BUDGET // 4),
            (queue.disturbed, _run_on_change, BUDGET // 2),
        ):
            while cells and self._budget_left > share:
                del cells[cell := next(iter(cells))]
                store.cause = causes.cells.get(cell, 0) if cell in queue.disturbed else causes.cells.pop(cell, 0)
                self._spend(act(world, updates, cell))
        reserved = BUDGET // 8 if (queue.found or updates.ready) and len(queue.scheduled) < MANY_TICKS else 0
        while self._budget_left > reserved and (entry := queue.pop_due()):
            self._spend(_run_on_tick(world, queue, updates, *entry))
        while (queue.found or updates.ready) and self._budget_left > 0:
            store.cause = causes.found
            if queue.found:
                self._spend(_run_on_change(world, updates, queue.found.pop()))
            else:
                self._spend(_search(world, queue, updates))

    def _spend(self, work: int) -> None:
        """On a slow or busy machine, work that runs late costs more. Every queue still gets its turn."""
        self._budget_left -= work + LATE_PENALTY * (perf_counter() > self._deadline)


def shelve_before_saving(world: World, _: Saving) -> None:
    shelve(world.resource(TickQueue), world.resource(BlockUpdates).causes)


def _remove_unsupported(world: World, updates: BlockUpdates, cell: Cell) -> int:
    if not world.resource(SupportChecker).is_unsupported(cell):
        return SKIP_COST
    store = world.resource(VoxelStore)
    old = store.state(cell)
    store.set(cell, world.resource(BlockIds).left_by(old.type))
    world.emit(BlockDislodged(cell, old.type.name, str(old)))
    return CHANGE_COST + WRITE_COST


def _run_on_change(world: World, updates: BlockUpdates, cell: Cell) -> int:
    key, writes = (cell[0] >> 4, cell[2] >> 4), updates.writes
    if key in world.resource(ChunkMap).entities:
        world.resource(BlockBehaviours).run(world, "on_change", world.resource(VoxelStore).state(cell).type, cell)
    else:
        updates.queue_box_in(key, cell, cell)
    return CHANGE_COST + WRITE_COST * (updates.writes - writes)


def _run_on_tick(world: World, queue: TickQueue, updates: BlockUpdates, step: int, cell: Cell) -> int:
    due, name = queue.scheduled.get(cell, (None, ""))
    if due != step:
        return SKIP_COST
    key, writes = (cell[0] >> 4, cell[2] >> 4), updates.writes
    if key not in world.resource(ChunkMap).entities:
        queue.parked.setdefault(key, []).append(cell)
        return SKIP_COST
    block = world.resource(VoxelStore).state(cell).type
    if block.key == name and block.placeholder:
        queue.orphaned.setdefault(name, []).append(cell)
        return SKIP_COST
    del queue.scheduled[cell]
    world.resource(VoxelStore).cause = updates.causes.ticks.pop(cell, 0)
    if block.key == name:
        world.resource(BlockBehaviours).run(world, "on_tick", block, cell)
        # A plugin that has failed keeps its blocks until the next frame, but none of its code runs.
        if name.rpartition(":")[0] in world.resource(Ownership).disabled and cell not in queue.scheduled:
            queue.scheduled[cell] = step, name
            queue.orphaned.setdefault(name, []).append(cell)
    return TICK_COST + WRITE_COST * (updates.writes - writes)


def _search(world: World, queue: TickQueue, updates: BlockUpdates) -> int:
    """Searches one sub-chunk of one written box for blocks with an on_change."""
    key = next(iter(updates.ready))
    if key not in world.resource(ChunkMap).entities or not queue.written.get(key):
        del updates.ready[key]
        return SKIP_COST
    boxes, store = queue.written[key], world.resource(VoxelStore)
    low, high, section = boxes.pop(0)
    section = min(max(section, 0), SECTIONS - 1)  # It may come from a damaged save.
    if section < min(high[1] + 1, HEIGHT - 1) >> 4:
        boxes.insert(0, (low, high, section + 1))
    updates.causes.found = updates.causes.boxes.get(key, 0)
    if not boxes:
        del queue.written[key], updates.ready[key]
        updates.causes.boxes.pop(key, None)
    corner = key[0] * SIZE, section * SIZE, key[1] * SIZE
    if not section_has_any(store, corner, updates.has_on_change):
        return SKIP_COST
    queue.found = cells_to_update(store, corner, low, high, updates.has_on_change)
    return SEARCH_COST


def _resume_waiting(world: World, queue: TickQueue, updates: BlockUpdates) -> None:
    world.resource(SupportChecker).check_loaded()
    loaded = world.resource(ChunkMap).entities.keys()
    if queue.shelved_boxes and len(updates.ready) < FEW:
        unshelve_boxes(queue, updates.causes, loaded)
    updates.ready.update(dict.fromkeys(sorted(queue.written.keys() & loaded)))
    resumed = [cell for key in queue.parked.keys() & loaded for cell in queue.parked.pop(key)]
    for name in list(queue.orphaned):
        ids = world.resource(BlockIds)
        if any(not ids.states[number].type.placeholder for number in ids.ids_of(name)):
            resumed += queue.orphaned.pop(name)
    for cell in sorted(resumed):
        if cell in queue.scheduled:
            queue.push(cell, *queue.scheduled[cell])
