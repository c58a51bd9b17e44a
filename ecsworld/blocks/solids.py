"""Collision boxes and liquids of the blocks, for bodies."""

import math
from collections.abc import Iterator
from itertools import product

from ecsworld.blocks.ids import BlockIds
from ecsworld.maths import Cell, Vec3
from ecsworld.physics.sweep import SKIN, Box, overlaps, shifted, standing_box
from ecsworld.voxel.block_types.liquids import burns, surface_height
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.layout import AIR, HEIGHT, OVERHANG
from ecsworld.voxel.solidity import is_open_hatch
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.levelling import surface_of

_FULL_CUBE = (0, 0, 0, 1, 1, 1)


class Solids:
    def __init__(self, store: VoxelStore, blocks: BlockIds) -> None:
        self._store = store
        self._blocks = blocks
        self._states = blocks.states

    def is_loaded(self, x: float, z: float) -> bool:
        return (math.floor(x) >> 4, math.floor(z) >> 4) in self._store.loaded

    def boxes(self, region: Box) -> list[Box]:
        """A chunk that is not loaded counts as solid, so that nothing enters ground that is not there yet."""
        found: list[Box] = []
        for cell in _cells(region):
            block = self._store.loaded_block(*cell)
            if block is None:
                found.append(shifted(_FULL_CUBE, cell))
            elif block:
                found += [shifted(box, cell) for box in self._states[block].collision]
        return _not_below(found, region)

    def free_place(self, feet: Vec3, width: float, height: float) -> Vec3:
        """feet, if a body fits there, and else a place nearby where it does. The land need not be loaded."""
        box = standing_box(tuple(feet), width, height)
        if not any(overlaps(box, other) for other in self._generated_boxes(box, avoid_lava=False)):
            return feet
        # Imported here, so that importing ecsworld does not import numba.
        from ecsworld.physics.depenetration import push_out_of_boxes

        return push_out_of_boxes(self._generated_boxes, feet, width, height)

    def ladder_at(self, feet: Vec3, height: float) -> tuple[BlockState, Cell] | None:
        """The lowest climbable block along a body's middle, or the one under the open trapdoor that it is in."""
        x, z, lowest = math.floor(feet.x), math.floor(feet.z), math.floor(feet.y + SKIN)
        for y in range(lowest, max(math.ceil(feet.y + height - SKIN), lowest + 1)):
            if block := self._store.loaded_block(x, y, z):
                cell = x, y - is_open_hatch(self._states[block]), z
                if (state := self._state(*cell)).type.climbable:
                    return state, cell
        return None

    def liquid_at(self, x: float, y: float, z: float) -> BlockState | None:
        cell_x, cell_y, cell_z = math.floor(x), math.floor(y), math.floor(z)
        block = self._store.loaded_block(cell_x, cell_y, cell_z)
        if not block or not (kind := self._states[block].type).liquid or y - cell_y > self._liquid_height(x, cell_y, z):
            return None
        return self._states[self._blocks.left_by(kind) if kind.submerged else block]

    def liquid_top(self, x: float, y: float, z: float) -> float:
        """The height of the surface above a point that is in a liquid."""
        cell_x, top, cell_z = math.floor(x), math.floor(y), math.floor(z)
        kind = self._state(cell_x, top, cell_z).type.liquid
        while top < HEIGHT and self._state(cell_x, top + 1, cell_z).type.liquid == kind:
            top += 1
        return top + self._liquid_height(x, top, z)

    def surface(self, x: float, z: float, width: float) -> float | None:
        """Where a body of this width would stand, on ground or water, under any tree. None where there is neither."""
        corners = {(math.floor(x + dx), math.floor(z + dz)) for dx, dz in product((-width / 2, width / 2), repeat=2)}
        heights = [surface_of(self._store.column((x >> 4, z >> 4)), x, z, self._states) for x, z in corners]
        return max((height for height in heights if height is not None), default=None)

    def _generated_boxes(self, region: Box, avoid_lava: bool = True) -> list[Box]:
        found: list[Box] = []
        for cell in _cells(region):
            if block := self._store.block(*cell):
                state = self._states[block]
                is_lava = avoid_lava and burns(state)
                found += [shifted(box, cell) for box in ((_FULL_CUBE,) if is_lava else state.collision)]
        return _not_below(found, region)

    def _liquid_height(self, x: float, y: int, z: float) -> float:
        cell_x, cell_z = math.floor(x), math.floor(z)
        return surface_height(lambda dx, dy, dz: self._state(cell_x + dx, y + dy, cell_z + dz), x - cell_x, z - cell_z)

    def _state(self, x: int, y: int, z: int) -> BlockState:
        return self._states[self._store.loaded_block(x, y, z) or AIR]


def _not_below(boxes: list[Box], region: Box) -> list[Box]:
    floor = math.floor(region[1])
    return [box for box in boxes if box[4] > floor]


def _cells(region: Box) -> Iterator[Cell]:
    """Those whose boxes may reach a region, which a fence does from below."""
    for y in range(max(math.floor(region[1] - OVERHANG), 0), min(math.floor(region[4]) + 1, HEIGHT)):
        for x in range(math.floor(region[0]), math.floor(region[3]) + 1):
            for z in range(math.floor(region[2]), math.floor(region[5]) + 1):
                yield x, y, z
