"""The loaded chunks and the blocks' collision boxes, in the form that kernels read."""

import functools
import math

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.collision.kernels.blocks import HASH_X, HASH_Z
from ecsworld.collision.kernels.layout import BLOCK, CHUNK, FREE, LOADED, UNKNOWN, UNLOADED
from ecsworld.jit_pointers import address_of
from ecsworld.maths import Array, Cell
from ecsworld.physics.sweep import Box
from ecsworld.voxel.block_types.liquids import burns, own_height
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.layout import SIZE, Key, chunks_touching
from ecsworld.voxel.solidity import is_open_hatch, is_tall
from ecsworld.voxel.storage.store import VoxelStore

EVERYWHERE = (-math.inf,) * 3 + (math.inf,) * 3
_MIN_SLOTS = 256
_MAX_CHANGES = 2048
_NO_BOXES = np.zeros((0, 6))


class ChangedRegions(list[Box]):
    """The boxes in which blocks have changed, until their reader takes them."""

    def note(self, box: Box) -> None:
        if len(self) == _MAX_CHANGES:
            boxes = self.take()
            self.append([*boxes[:, :3].min(axis=0), *boxes[:, 3:].max(axis=0)])
        self.append(box)

    def take(self) -> Array:
        if not self:
            return _NO_BOXES
        boxes = np.array(self, np.float64).reshape(-1, 6)
        self.clear()
        return boxes


class BlockGrid:
    """Without a store it is empty space."""

    def __init__(self) -> None:
        self.store: VoxelStore | None = None
        self.readers: list[ChangedRegions] = []
        self.changes = 0
        """How many there have been."""
        self.follow(None, None)

    def follow(self, store: VoxelStore | None, ids: BlockIds | None) -> None:
        if self.store is not None:
            self.store.after_write.remove(self._written)
            self.store.after_load.remove(self._loaded)
        if store is not None:
            store.after_write.append(self._written)
            store.after_load.append(self._loaded)
        self.store, self._ids, self._version = store, ids, -1
        self.chunks: Array = np.zeros(_MIN_SLOTS, CHUNK)
        self.blocks, self.boxes = _block_table(())
        self._slots: dict[Key, int] = {}
        self._held: dict[Key, tuple[Array, ...]] = {}
        """The arrays that the known chunks' slots point into."""
        self._report(EVERYWHERE)

    def remove_reader(self, reader: ChangedRegions) -> None:
        self.readers = [other for other in self.readers if other is not reader]

    def update(self) -> None:
        if self._ids is not None and self._ids.version != self._version:
            self._version = self._ids.version
            self.blocks, self.boxes = _block_table(tuple(self._ids.states))
            self._report(EVERYWHERE)

    def fill(self, key: Key) -> None:
        if self.store is None or key in self._held:
            return
        if 2 * len(self._slots) >= len(self.chunks):
            self.chunks = np.zeros(max(1 << (4 * len(self._held)).bit_length(), _MIN_SLOTS), CHUNK)
            known, self._slots, self._held = self._held, {}, {}
            for each in known:
                self.fill(each)
        if (slot := self._slots.get(key)) is None:
            slot = (key[0] * HASH_X + key[1] * HASH_Z) % len(self.chunks)
            while self.chunks["state"][slot] != FREE:
                slot = (slot + 1) % len(self.chunks)
            self._slots[key] = slot
        if (column := self.store.loaded.get(key)) is None:
            self._held[key], self.chunks[slot] = (), (UNLOADED, *key, 0, 0)
        else:
            self._held[key] = (
                np.ascontiguousarray(column.table, np.int32),
                np.ascontiguousarray(column.pages, np.uint16),
            )
            self.chunks[slot] = LOADED, *key, *map(address_of, self._held[key])

    def _written(self, low: Cell, high: Cell) -> None:
        for key in chunks_touching(low, high):
            self._forget(key)
        self._report((*low, high[0] + 1, high[1] + 1, high[2] + 1))

    def _loaded(self, key: Key) -> None:
        self._forget(key)
        x, z = key[0] * SIZE, key[1] * SIZE
        self._report((x, -math.inf, z, x + SIZE, math.inf, z + SIZE))

    def _forget(self, key: Key) -> None:
        if self._held.pop(key, None) is not None:
            self.chunks["state"][self._slots[key]] = UNKNOWN

    def _report(self, box: Box) -> None:
        self.changes += 1
        for reader in self.readers:
            reader.note(box)


@functools.lru_cache(maxsize=2)
def _block_table(states: tuple[BlockState, ...]) -> tuple[Array, Array]:
    """A chunk that is not loaded counts as solid, so that nothing enters ground that is not there yet."""
    boxes, blocks, liquids = list[Box](), [], dict[str, int]()
    for state in states:
        liquid = liquids.setdefault(state.type.liquid, len(liquids) + 1) if state.type.liquid else 0
        flags = burns(state), is_tall(state), state.type.climbable, is_open_hatch(state)
        blocks.append((len(boxes), len(boxes) + len(state.collision), liquid, own_height(state), *flags))
        boxes += state.collision
    plain = 0, 0, False, False, False, False
    blocks += [(0, 0, *plain)] * (not states) + [(len(boxes), len(boxes) + 1, *plain)]
    return np.array(blocks, BLOCK), np.array([*boxes, (0, 0, 0, 1, 1, 1)], np.float64)
