"""Rays against the loaded blocks."""

import math

from pyglm import glm

from ecsworld.blocks.ids import BlockIds
from ecsworld.components.ray_hits import VoxelHit
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell, Point, Vec3, to_position, to_vec3
from ecsworld.physics.rays import cells_along, intersect_box
from ecsworld.physics.sweep import shifted
from ecsworld.voxel.block_types.geometry import Bounds
from ecsworld.voxel.block_types.liquids import own_height
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.layout import AIR, HEIGHT, SIZE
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


def raycast_blocks(
    store: VoxelStore, blocks: BlockIds, origin: Point, direction: Point, max_distance: float, liquids: bool
) -> VoxelHit | None:
    """With liquids it also meets their sources, once it has left any liquid that it starts in."""
    start, way = checked_ray(origin, direction, max_distance)
    ray = tuple(start), tuple(way)
    span = intersect_box(*ray, _bounds(store, max_distance))
    if span is None or span[0] > max_distance:
        return None
    submerged = False
    for cell in cells_along(*ray, max(span[0], 0.0), min(span[1], max_distance)):
        if not (block := store.loaded_block(*cell)):
            submerged = False
            continue
        state = blocks.states[block]
        boxes = state.outline
        if state.type.shape == "liquid":
            if not liquids:
                continue
            boxes = (_liquid_box(store, blocks, state, cell),)
            submerged |= all(0 <= start[axis] - cell[axis] <= boxes[0][axis + 3] for axis in range(3))
            if submerged or state.properties["level"] != "source":
                continue
        crossings = (intersect_box(*ray, shifted(box, cell)) for box in boxes)
        enter, _, axis = min(filter(None, crossings), default=(math.inf, 0, 0))
        if enter < math.inf and enter <= max_distance:
            x, y, z = (-int(math.copysign(1, way[axis])) * (axis == other) for other in range(3))
            distance = max(enter, 0.0)
            return VoxelHit(cell, (x, y, z), start + way * distance, distance, state.type.name)
    return None


def _liquid_box(store: VoxelStore, blocks: BlockIds, state: BlockState, cell: Cell) -> Bounds:
    above = blocks.states[store.loaded_block(cell[0], cell[1] + 1, cell[2]) or AIR]
    return 0, 0, 0, 1, 1 if above.type.liquid == state.type.liquid else own_height(state) / SIZE, 1


def _bounds(store: VoxelStore, max_distance: float) -> Bounds:
    """Where a ray could hit anything. Only a long ray is worth measuring the loaded chunks for."""
    if max_distance <= _SHORT_RAY:
        return -math.inf, 0, -math.inf, math.inf, HEIGHT, math.inf
    xs, zs = zip(*store.loaded or [(0, 0)], strict=True)
    return min(xs) * SIZE, 0, min(zs) * SIZE, (max(xs) + 1) * SIZE, HEIGHT, (max(zs) + 1) * SIZE
