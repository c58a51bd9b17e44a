"""Reading and writing blocks by name."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike
from pyglm import glm

from ecsworld.blocks.ids import BlockIds
from ecsworld.components.ray_hits import VoxelHit
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell, Point, Vec3, to_cell, to_position, to_vec3
from ecsworld.physics.rays import cells_along, intersect_box
from ecsworld.physics.sweep import shifted
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import HEIGHT, MAX_LIGHT, SIZE
from ecsworld.voxel.region import Region, checked_mask, ids_of, take_ids
from ecsworld.voxel.storage.store import VoxelStore

_SHORT_RAY = 256


def checked_ray(origin: Point, direction: Point, max_distance: float) -> tuple[Vec3, Vec3]:
    """The origin, and the direction with a length of 1."""
    start, way = to_position(origin, "A ray's origin"), to_vec3(direction, "A ray's direction")
    longest = max(map(abs, way))
    if longest == 0:
        raise BadValueError("A ray's direction must not be (0, 0, 0).")
    if not max_distance >= 0:
        raise BadValueError(f"A ray's max_distance must be zero or more, not {max_distance!r}.")
    return start, Vec3(glm.normalize(way / longest))


class Voxels:
    """The world's blocks. A position is any three numbers, and stands for the block that holds it."""

    def __init__(self, store: VoxelStore, blocks: BlockIds) -> None:
        self._store = store
        self._blocks = blocks

    def get(self, position: Point) -> str:
        """The block's bare name, such as `oak_stairs`."""
        return self._blocks.states[self._store.block(*to_cell(position))].type.name

    def state(self, position: Point) -> str:
        """The block as set takes it, such as `oak_stairs[facing=north]`."""
        return str(self._blocks.states[self._store.block(*to_cell(position))])

    def set(self, position: Point, block: str) -> None:
        self._store.set(to_cell(position), self._blocks.id(block))

    def fill(self, corner: Point, opposite: Point, block: str) -> None:
        """Sets every block of a box, both corners included."""
        self._store.fill(*_box(corner, opposite), self._blocks.id(block))

    def read(self, corner: Point, opposite: Point) -> Region:
        """A copy of a box, both corners included."""
        low, high = _box(corner, opposite)
        region = Region([last - first + 1 for first, last in zip(low, high, strict=True)], corner=low)
        take_ids(region, self._store.read(low, high), self._blocks.states, self._blocks.id)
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
        """Sky light and block light, each 0..15, counting every edit so far. (0, 0) where not loaded."""
        x, y, z = to_cell(position)
        if not 0 <= y < HEIGHT:
            return MAX_LIGHT * (y > 0), 0
        store, key = self._store, (x >> 4, z >> 4)
        if key not in store.light:
            around = store.around(key)
            if around is None:
                return 0, 0
            # Imported here, so that importing ecsworld does not import numba.
            from ecsworld.voxel.meshing.builder import build_light

            store.light[key] = build_light(around, self._blocks.table)
        return divmod(store.light[key].at(x, y, z), 16)

    def raycast(self, origin: Point, direction: Point, max_distance: float = 100.0) -> VoxelHit | None:
        """The first block on a ray. It passes through liquids and chunks that are not loaded."""
        start, way = checked_ray(origin, direction, max_distance)
        ray = tuple(start), tuple(way)
        span = intersect_box(*ray, self._bounds(max_distance))
        if span is None or span[0] > max_distance:
            return None
        for cell in cells_along(*ray, max(span[0], 0.0), min(span[1], max_distance)):
            block = self._store.loaded_block(*cell)
            if not block or self._blocks.states[block].type.shape == "liquid":
                continue
            state = self._blocks.states[block]
            crossings = (intersect_box(*ray, shifted(box, cell)) for box in state.outline)
            enter, _, axis = min(filter(None, crossings), default=(math.inf, 0, 0))
            if enter < math.inf and enter <= max_distance:
                x, y, z = (-int(math.copysign(1, way[axis])) * (axis == other) for other in range(3))
                distance = max(enter, 0.0)
                return VoxelHit(cell, (x, y, z), start + way * distance, distance, state.type.name)
        return None

    def _bounds(self, max_distance: float) -> tuple[float, ...]:
        """Where a ray could hit anything. Only a long ray is worth measuring the loaded chunks for."""
        if max_distance <= _SHORT_RAY:
            return -math.inf, 0, -math.inf, math.inf, HEIGHT, math.inf
        xs, zs = zip(*self._store.loaded or [(0, 0)], strict=True)
        return min(xs) * SIZE, 0, min(zs) * SIZE, (max(xs) + 1) * SIZE, HEIGHT, (max(zs) + 1) * SIZE


def _box(corner: Point, opposite: Point) -> tuple[Cell, Cell]:
    x, y, z = (sorted(pair) for pair in zip(to_cell(corner), to_cell(opposite), strict=True))
    return (x[0], y[0], z[0]), (x[1], y[1], z[1])
