"""Reading and writing blocks by name."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.raycast import raycast_blocks
from ecsworld.blocks.textures import BlockTextures
from ecsworld.components.ray_hits import VoxelHit
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell, Point, to_cell, to_position
from ecsworld.voxel.block_types.state_text import value_text
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import HEIGHT, MAX_LIGHT
from ecsworld.voxel.region import Region, checked_mask, ids_of, take_ids
from ecsworld.voxel.storage.store import VoxelStore


class Voxels:
    """The world's blocks. A position is any three numbers, and stands for the block that holds it."""

    def __init__(self, store: VoxelStore, blocks: BlockIds, textures: BlockTextures) -> None:
        self._store = store
        self._blocks = blocks
        self._textures = textures

    def get(self, position: Point) -> str:
        """The block's bare name, such as `oak_stairs`."""
        return self._blocks.states[self._store.block(*to_cell(position))].type.name

    def state(self, position: Point) -> str:
        """The block as set takes it, such as `oak_stairs[facing=north]`."""
        return str(self._blocks.states[self._store.block(*to_cell(position))])

    def set(self, position: Point, block: str) -> None:
        self._store.set(to_cell(position), self._blocks.id(block))

    def properties(self, position: Point) -> dict[str, str]:
        """All of the block's state, such as {"facing": "north", "open": "false"}."""
        return dict(self._store.state(to_cell(position)).properties)

    def set_properties(self, position: Point, /, **properties: str | int | bool) -> None:
        """Changes those of the block's properties, and keeps the rest."""
        state = self._store.state(cell := to_cell(position))
        changes = {value_text(key): value_text(value) for key, value in properties.items()}
        state.type.check(changes)
        if changes:
            self._store.set(cell, self._blocks.id_with(state.type, state.properties | changes))

    def fill(self, corner: Point, opposite: Point, block: str) -> None:
        """Sets every block of a box, both corners included."""
        self._store.fill(*_box(corner, opposite), self._blocks.id(block))

    def read(self, corner: Point, opposite: Point) -> Region:
        """A copy of a box, both corners included."""
        low, high = _box(corner, opposite)
        region = Region([last - first + 1 for first, last in zip(low, high, strict=True)], corner=low)
        take_ids(region, self._store.read(low, high), self._blocks.states, self._blocks.id, self._textures.pixels)
        return region

    def write(self, corner: Point, region: Region, *, where: ArrayLike | None = None) -> None:
        """Pastes a region with its low corner there. Cells of None, and those outside the mask, stay as they are."""
        ids = ids_of(region, self._blocks.id)
        if where is not None:
            np.copyto(ids, np.uint16(UNEDITED), where=~checked_mask(where, region.size))
        self._store.write(to_cell(corner), ids)

    @contextmanager
    def edit(self, corner: Point, opposite: Point) -> Iterator[Region]:
        """Reads a box for a with block, and then writes back the cells that were changed. An error writes none."""
        region = self.read(corner, opposite)
        low, before = region.corner, ids_of(region, self._blocks.id)
        yield region
        ids = ids_of(region, self._blocks.id)
        if ids.shape != before.shape:
            raise BadValueError(f"A region that is being edited must keep its size, {before.shape}, not {ids.shape}.")
        ids[ids == before] = UNEDITED
        self._store.write(low, ids)

    def light(self, position: Point) -> tuple[int, int]:
        """Sky light and block light, each 0..15, counting every edit so far. (0, 0) where not loaded.

        In a block that a prop's wall divides, it is that of the position's side. Whole numbers stand for the middle.
        """
        cell = to_cell(position)
        point = list(to_position(position))
        x, y, z = self._store.lighting_cell(*([part + 0.5 for part in cell] if point == list(cell) else point))
        if not 0 <= y < HEIGHT:
            return MAX_LIGHT * (y > 0), 0
        store, key = self._store, (x >> 4, z >> 4)
        if key not in store.light:
            around = store.around(key)
            if around is None:
                return 0, 0
            # Imported here, so that importing ecsworld does not import numba.
            from ecsworld.voxel.meshing.builder import build_light

            store.light[key] = build_light(around, self._blocks.table, store.walls_around(key))
        return divmod(store.light[key].at(x, y, z), 16)

    def raycast(
        self, origin: Point, direction: Point, max_distance: float = 100.0, *, liquids: bool = False
    ) -> VoxelHit | None:
        """The first block on a ray. It passes through chunks that are not loaded, and through liquids.

        With liquids it meets their sources, except in the liquid that it starts in.
        """
        return raycast_blocks(self._store, self._blocks, origin, direction, max_distance, liquids)


def _box(corner: Point, opposite: Point) -> tuple[Cell, Cell]:
    x, y, z = (sorted(pair) for pair in zip(to_cell(corner), to_cell(opposite), strict=True))
    return (x[0], y[0], z[0]), (x[1], y[1], z[1])
