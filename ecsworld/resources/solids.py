"""The blocks, as a body meets them."""

import math
from collections.abc import Iterator

import numpy as np

from ecsworld.maths import Cell
from ecsworld.physics.sweep import Box, shifted
from ecsworld.resources.blocks import Blocks
from ecsworld.voxel.layout import HEIGHT, SIZE
from ecsworld.voxel.states import BlockState
from ecsworld.voxel.store import VoxelStore
from ecsworld.voxel.table import LIQUID_HEIGHT

_WHOLE = (0, 0, 0, 1, 1, 1)


class Solids:
    def __init__(self, store: VoxelStore, blocks: Blocks) -> None:
        self._store = store
        self._states = blocks.states

    def is_loaded(self, x: float, z: float) -> bool:
        return (math.floor(x) >> 4, math.floor(z) >> 4) in self._store.loaded

    def boxes(self, region: Box) -> list[Box]:
        """A chunk that is not loaded counts as solid, so that nothing enters ground that is not there yet."""
        found: list[Box] = []
        for cell in _cells(region):
            block = self._store.loaded_block(*cell)
            if block is None:
                found.append(shifted(_WHOLE, cell))
            elif block:
                found += [shifted(box, cell) for box in self._states[block].collision]
        return found

    def liquid_at(self, x: float, y: float, z: float) -> BlockState | None:
        cell_x, cell_y, cell_z = math.floor(x), math.floor(y), math.floor(z)
        block = self._store.loaded_block(cell_x, cell_y, cell_z)
        if not block or self._states[block].type.shape != "liquid":
            return None
        above_surface = y - cell_y > LIQUID_HEIGHT / SIZE
        if above_surface and self._store.loaded_block(cell_x, cell_y + 1, cell_z) != block:
            return None
        return self._states[block]

    def liquid_top(self, x: float, y: float, z: float) -> float:
        """The height of the surface above a point that is in a liquid."""
        cell_x, top, cell_z = math.floor(x), math.floor(y), math.floor(z)
        block = self._store.loaded_block(cell_x, top, cell_z)
        while top < HEIGHT and self._store.loaded_block(cell_x, top + 1, cell_z) == block:
            top += 1
        return top + LIQUID_HEIGHT / SIZE

    def surface(self, x: float, z: float) -> float | None:
        """The top of the ground or water at a spot, under any tree. None where there are no blocks."""
        cell_x, cell_z = math.floor(x), math.floor(z)
        blocks = self._store.column((cell_x >> 4, cell_z >> 4)).dense()[:, cell_z & 15, cell_x & 15]
        for y in reversed(np.flatnonzero(blocks).tolist()):
            state = self._states[blocks[y]]
            if state.type.shape == "liquid":
                return float(y + LIQUID_HEIGHT / SIZE)
            if state.type.solid and not state.type.tree:
                return float(y + max(box[4] for box in state.outline))
        return None


def _cells(region: Box) -> Iterator[Cell]:
    for y in range(max(math.floor(region[1]), 0), min(math.floor(region[4]) + 1, HEIGHT)):
        for x in range(math.floor(region[0]), math.floor(region[3]) + 1):
            for z in range(math.floor(region[2]), math.floor(region[5]) + 1):
                yield x, y, z
