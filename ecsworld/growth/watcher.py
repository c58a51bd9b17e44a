"""Notes what each block write may set off. It runs for every write, so it leaves what it can for later."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import numpy as np

from ecsworld.block_ticks.block_updates import BlockUpdates
from ecsworld.ecs.world import World
from ecsworld.growth.boxes import cells_in, dilated, index_in
from ecsworld.growth.kinds import BED, COVER, DIRT, GRASS, LEAVES, LOG, OPAQUE, PLANT, GrowthKinds
from ecsworld.growth.pending import MAX_PLANTS, PLACED, PendingGrowth
from ecsworld.growth.tuning import tuning
from ecsworld.growth.undo import reversal
from ecsworld.history.boxes import BlockBox
from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED, ChunkColumn
from ecsworld.voxel.layout import HEIGHT, SIZE, chunks_touching
from ecsworld.voxel.storage.chunks import chunk_parts, slices
from ecsworld.voxel.storage.store import VoxelStore

MAX_BOXES, MAX_SINGLES = 32, 1024
"""In one frame. More are taken for a large edit, and start no grass."""


class GrowthWatcher:
    def __init__(self, world: World, store: VoxelStore, kinds: GrowthKinds, updates: BlockUpdates) -> None:
        self.boxes: list[tuple[BlockBox, Array | None, int]] = []
        """This frame's small writes, each with the mask of its cells, if it has one, and its cause."""
        self.singles = 0
        self._world, self._store, self._kinds, self._updates = world, store, kinds, updates
        self._job = 0, 0
        """The cause of the last edit that was written in slices, and how many blocks those had."""
        self._is_growing = False
        store.before_write.append(self._before_write)

    @cached_property
    def _pending(self) -> PendingGrowth:
        """Not made with the watcher, since the saved tables are restored after that."""
        return self._world.resource(PendingGrowth)

    @contextmanager
    def ignoring(self) -> Iterator[None]:
        """For growth's own writes, which would otherwise spread to what nobody has touched."""
        self._is_growing = True
        try:
            yield
        finally:
            self._is_growing = False

    def close(self) -> None:
        self._store.before_write.remove(self._before_write)

    def search_boxes(self) -> None:
        """Finds the dirt and the grass that the small writes touched, and the plants that they gave a bed."""
        boxes, self.boxes, pending = self.boxes, [], self._pending
        for box, mask, cause in boxes:
            # Two layers above it, for what covers the dirt beside its grass.
            around = BlockBox(box.grown((1, 1, 1)).low, box.grown((1, 2, 1)).high)
            flags, written = self._kinds.flags.take(self._store.read(*around)), np.zeros(around.size, bool)
            if not (flags & BED).any():
                continue
            written[box.within(around)] = True if mask is None else mask
            own, above = flags[:, :-1], flags[:, 1:]
            touched = written[:, :-1] | written[:, 1:]
            bare = (touched | dilated(written & (flags & GRASS > 0))[:, :-1]) & (own & DIRT > 0) & (above & COVER == 0)
            for cell in cells_in(around.low, bare | (touched & (own & GRASS > 0) & (above & OPAQUE > 0))):
                pending.touch_soil(cell, cause)
            for x, y, z in cells_in(around.low, written[:, :-1] & (own & BED > 0) & (above & PLANT > 0)):
                if pending.plants.get((x, y + 1, z)) is None:
                    pending.start_plant((x, y + 1, z), cause)

    def _before_write(self, low: Cell, high: Cell, blocks: int | Array) -> None:
        if self._is_growing:
            return
        if low == high:
            self._before_single(low, int(blocks.item() if isinstance(blocks, np.ndarray) else blocks))
            return
        box, flags = BlockBox(low, high), self._kinds.flags
        new = flags.take(blocks)
        present = int(np.bitwise_or.reduce(new, axis=None))
        if present & PLANT:
            self._start_plants(box, new)
        if present & LEAVES and not reversal(self._world):
            self._forget_grown(box, np.broadcast_to(new, box.size))
        self._note_cuts(box, blocks)
        if self._may_start_grass(box.volume) and len(self.boxes) < MAX_BOXES and self._is_loaded(box):
            self.boxes.append((box, blocks != UNEDITED if isinstance(blocks, np.ndarray) else None, self._store.cause))

    def _may_start_grass(self, volume: int) -> bool:
        """Not an undo, nor a large edit. The slices of a command, which holds block updates, count as one edit."""
        cause, largest = self._store.cause, tuning()["grass"]["largest_edit"]
        if self._updates.held and cause:
            volume += self._job[1] * (self._job[0] == cause)
            self._job = cause, volume
            if volume > largest:
                self.boxes = [entry for entry in self.boxes if entry[2] != cause]
        return volume <= largest and reversal(self._world) != "undo"

    def _before_single(self, cell: Cell, block: int) -> None:
        store, pending, flags_of, (x, y, z) = self._store, self._pending, self._kinds.flags.item, cell
        new = flags_of(block)
        if new & PLANT:
            pending.start_plant(cell, store.cause)
        if new & LEAVES and not reversal(self._world):
            self._note_placed(cell, block)
        if (column := store.loaded.get((x >> 4, z >> 4))) is None:
            return
        old = flags_of(column.at(x, y, z))
        if old & LOG and not new & LOG:
            pending.note_cut(cell, store.cause)
        is_planted = new & BED and y + 1 < HEIGHT and flags_of(column.at(x, y + 1, z)) & PLANT
        if is_planted and pending.plants.get((x, y + 1, z)) is None:
            pending.start_plant((x, y + 1, z), store.cause)
        if new & (DIRT | GRASS):
            self._touch_soil(cell, bool(new & GRASS))
        if (old ^ new) & (OPAQUE | COVER) and y and flags_of(column.at(x, y - 1, z)) & (DIRT | GRASS):
            self._touch_soil((x, y - 1, z), False)

    def _touch_soil(self, cell: Cell, is_new_grass: bool) -> None:
        if self.singles >= MAX_SINGLES or not self._may_start_grass(1):
            return
        self.singles += 1
        self._pending.touch_soil(cell, self._store.cause)
        if is_new_grass and len(self.boxes) < MAX_BOXES and self._is_loaded(BlockBox(cell, cell)):
            self.boxes.append((BlockBox(cell, cell), None, self._store.cause))

    def _is_loaded(self, box: BlockBox) -> bool:
        return all(key in self._store.loaded for key in chunks_touching(*box, 1))

    def _start_plants(self, box: BlockBox, new: Array) -> None:
        room = max(MAX_PLANTS - len(self._pending.plants), 0)
        if new.ndim:
            places = np.argwhere(new & PLANT)[:room]
        else:
            # Only the lowest layer of a fill stands on anything.
            width, _, depth = box.size
            places = np.stack(np.unravel_index(np.arange(min(width * depth, room)), (width, 1, depth)), axis=1)
        for x, y, z in (places + box.low).tolist():
            self._pending.start_plant((x, y, z), self._store.cause)

    def _note_placed(self, cell: Cell, block: int) -> None:
        """An undo nearby forgets an edit that equals the land, so leaves that were put back by hand need a mark."""
        key = cell[0] >> 4, cell[2] >> 4
        land = self._store.landscape.column(key) if key in self._store.loaded else None
        if land is not None and land.at(*cell) == block:
            self._pending.leaves.put(cell, PLACED)
        elif self._pending.leaves.get(cell) != PLACED:
            self._pending.leaves.drop(cell)

    def _forget_grown(self, box: BlockBox, new: Array) -> None:
        marks = self._pending.leaves
        for key in chunks_touching(*box):
            for cell in filter(box.holds, list(marks.chunks.get(key, ()))):
                if new[index_in(box, cell)] & LEAVES:
                    marks.put(cell, PLACED)

    def _note_cuts(self, box: BlockBox, blocks: int | Array) -> None:
        store, flags = self._store, self._kinds.flags
        for key, start, end in chunk_parts(*box):
            if (column := store.loaded.get(key)) is None or not _may_have_logs(column, flags, start[1], end[1]):
                continue
            old = column.dense().transpose(2, 0, 1)[slices(start, end, (key[0] * SIZE, 0, key[1] * SIZE))]
            new = blocks[slices(start, end, box.low)] if isinstance(blocks, np.ndarray) else blocks
            gone = (flags.take(old) & LOG > 0) & (flags.take(new) & LOG == 0) & (new != UNEDITED)
            # A solid mass of logs is no tree, and would fill the table.
            for cell in cells_in(start, gone) if np.count_nonzero(gone) <= MAX_SINGLES else ():
                self._pending.note_cut(cell, store.cause)


def _may_have_logs(column: ChunkColumn, flags: Array, bottom: int, top: int) -> bool:
    """A sub-chunk of one block holds no tree."""
    for section in range(bottom >> 4, (top >> 4) + 1):
        if (page := column.table.item(section)) >= 0:
            first, last = max(bottom - section * SIZE, 0), top - section * SIZE
            if (flags.take(column.pages[page, first << 8 : last + 1 << 8]) & LOG).any():
                return True
    return False
