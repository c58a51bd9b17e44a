"""Reads and writes the slices of one edit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

import numpy as np

from ecsworld.block_ticks.block_entities import BlockEntityIndex, empty_contents
from ecsworld.blocks.ids import BlockIds
from ecsworld.ecs.world import World
from ecsworld.history.boxes import BlockBox
from ecsworld.history.history import History
from ecsworld.history.slices import ENTITY_COST, LandLoader, Slices, land_cost, read_cost, require_terrain, write_cost
from ecsworld.history.steps import UndoStep
from ecsworld.maths import Array
from ecsworld.voxel.cells import plus
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.joining.rules import with_other_halves, without_lone_halves
from ecsworld.voxel.layout import AIR, HEIGHT
from ecsworld.voxel.storage.store import VoxelStore


def expected_cost(world: World, read: Sequence[BlockBox] = (), written: Sequence[BlockBox] = ()) -> int:
    """It refuses parts whose land cannot be made."""
    store, index, parts = world.resource(VoxelStore), world.try_resource(BlockEntityIndex), [*read, *written]
    require_terrain(store, parts)
    entities = sum(len(index.cells_in(*part)) for part in parts) if index is not None and index.entities else 0
    return sum(map(read_cost, read)) + sum(map(write_cost, written)) + land_cost(store, parts) + ENTITY_COST * entities


def only_where(mask: Array, ids: Array) -> Array:
    """UNEDITED elsewhere. It has every bit set, and this is faster than np.where on a random mask."""
    masked: Array = ids | ~mask * np.uint16(UNEDITED)
    return masked


def read_box(world: World, box: BlockBox, convert: Callable[[Array], Array] = np.asarray) -> Slices[Array]:
    """Its ids, each part's passed through convert."""
    store, parts, ids = world.resource(VoxelStore), box.slices(), np.empty(box.size, np.uint16)
    land = LandLoader(store, parts)
    for number, part in enumerate(parts):
        yield from land.load(number)
        require_terrain(store, [part])
        ids[part.within(box)] = convert(store.read(*part))
        yield read_cost(part)
    return ids


class EditWriter:
    """All that it writes is one undo step."""

    def __init__(self, world: World, step: UndoStep | None) -> None:
        self.world, self.step = world, step
        self.store, self.index = world.resource(VoxelStore), world.try_resource(BlockEntityIndex)
        self.written = 0
        self.unfitted = 0
        """Doors and beds that were left out."""
        self.changed = 0
        """Of the cells that were written, those that held something else."""

    @staticmethod
    @contextmanager
    def open(world: World, title: str, undoable: bool, carries_data: bool = False) -> Iterator["EditWriter"]:
        history = world.try_resource(History) if undoable else None
        with nullcontext() if history is None else history.open_step(title, carries_data) as step:
            yield EditWriter(world, step)

    def recording(self) -> AbstractContextManager[None]:
        """Never yield a slice inside it."""
        return nullcontext() if self.step is None else self.world.resource(History).recording(self.step)

    def write(
        self,
        parts: Sequence[BlockBox],
        ids_for: Callable[[BlockBox, Array], Array],
        *,
        then: Callable[[BlockBox, Array], Slices[None]] | None = None,
        is_cut: bool = False,
        only: Array | None = None,
    ) -> Slices[None]:
        """ids_for takes a part and what is there, and gives ids or UNEDITED.

        `then` follows each write with its block data, so the old data goes even where the block stays the same.
        is_cut says that the old data lives on in the clipboard. only flags, by id, the blocks that may be written over.
        """
        land = LandLoader(self.store, parts)
        for number, part in enumerate(parts):
            yield from land.load(number)
            require_terrain(self.store, [part])
            ids = ids_for(part, before := self.store.read(*part))
            ids = self._fitted(part, ids if only is None else only_where(only.take(before), ids), only)
            if written := int(np.count_nonzero(is_written := ids != UNEDITED)):
                self.written += written
                self.changed += int(np.count_nonzero(is_written & (ids != before)))
                yield from self._remove_data(part, before, ids, then is not None, is_cut)
                with self.recording():
                    self.store.write(part.low, ids, is_pasted=then is not None)
                if then is not None:
                    yield from then(part, ids)
            yield write_cost(part)

    def _fitted(self, part: BlockBox, ids: Array, only: Array | None) -> Array:
        """Without the doors and beds whose other half would leave the world, or go where it may not."""
        tables, around = self.world.resource(BlockIds).joins(), part.grown((1, 1, 1))
        if (only is None and 0 <= around.low[1] <= around.high[1] < HEIGHT) or not tables.is_half.take(ids).any():
            return ids
        whole, heights = with_other_halves(ids, tables), np.arange(around.low[1], around.high[1] + 1)[:, None]
        allowed = (heights >= 0) & (heights < HEIGHT) & (True if only is None else only.take(self.store.read(*around)))
        whole = only_where(allowed, whole)
        is_lone = without_lone_halves(whole, tables) == AIR
        self.unfitted += int(np.count_nonzero(is_lone))
        return only_where(~is_lone, whole)[1:-1, 1:-1, 1:-1]

    def _remove_data(self, part: BlockBox, before: Array, ids: Array, always: bool, is_cut: bool) -> Slices[None]:
        """The write would do so too, but all in one frame."""
        index, states = self.index, self.store.landscape.states
        for cell in () if index is None else index.cells_in(*part):
            place = plus(cell, part.low, -1)
            goes = ids[place] != UNEDITED and (always or states[ids[place]].type is not states[before[place]].type)
            if goes and index is not None and (entity := index.living(cell)) is not None:
                with self.recording():
                    index.orphan(cell, entity)
                if is_cut:
                    empty_contents(self.world, entity)
                yield ENTITY_COST
