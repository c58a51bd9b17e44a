"""How far a camera can move before it touches a block or a solid prop."""

import math
from itertools import product

from ecsworld.blocks.ids import BlockIds
from ecsworld.collision.colliders import Colliders
from ecsworld.components import Body
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.physics.rays import intersect_box
from ecsworld.physics.shapes import CollisionShapes
from ecsworld.physics.sweep import SKIN, Box, shifted
from ecsworld.voxel.layout import HEIGHT
from ecsworld.voxel.solidity import visible_boxes
from ecsworld.voxel.storage.store import VoxelStore

_STRETCH = 2.0
"""Blocks are looked up for this much of the way at a time, since the box round a long diagonal is mostly far off it."""


def clearance(world: World, start: Vec3, way: Vec3, length: float, radius: float, ignore: set[Entity]) -> float:
    """Sweeps a cube that reaches radius from its middle. It passes through creatures, and the props in ignore."""
    length = _among_blocks(world, start, way, length, radius)
    if length <= 0:
        return 0.0
    colliders = world.resource(Colliders)

    def is_scenery(prop: Entity) -> bool:
        return not any(it in ignore or world.try_get(it, Body) is not None for it in colliders.lineage(prop))

    motion = way * length
    if not (near := colliders.within(_around(start, start + motion, radius), wanted=is_scenery)):
        return length
    shapes = CollisionShapes(found.shape for found in near)
    swept = shapes.sweep(start - Vec3(0, radius, 0), 2 * radius, 2 * radius, motion)
    # A sweep ignores what it starts in, as when a small target lies against a wall.
    ray = shapes.ray(start, motion)
    stops = swept.fraction * length if swept else length, ray.fraction * length - radius if ray else length
    return max(min(stops), 0.0)


def _among_blocks(world: World, start: Vec3, way: Vec3, length: float, radius: float) -> float:
    store, states = world.resource(VoxelStore), world.resource(BlockIds).states
    origin, direction, done = tuple(start), tuple(way), 0.0
    while done < length:
        end = min(done + _STRETCH, length)
        x0, y0, z0, x1, y1, z1 = map(math.floor, _around(start + way * done, start + way * end, radius))
        for cell in product(range(x0, x1 + 1), range(max(y0, 0), min(y1 + 1, HEIGHT)), range(z0, z1 + 1)):
            if block := store.loaded_block(*cell):
                for box in visible_boxes(states[block]):
                    length = min(length, _entry(origin, direction, shifted(box, cell), radius))
        done = end
    return length


def _entry(origin: tuple[float, ...], direction: tuple[float, ...], box: Box, radius: float) -> float:
    """A cube that starts too near the box may come no nearer. One whose middle is inside it may leave."""
    gap = max(max(box[axis] - origin[axis], origin[axis] - box[axis + 3]) for axis in range(3))
    margin = min(radius, gap - SKIN)
    grown = [*(low - margin for low in box[:3]), *(high + margin for high in box[3:])]
    crossing = intersect_box(origin, direction, grown) if gap >= 0 else None
    return math.inf if crossing is None else max(crossing[0], 0.0)


def _around(a: Vec3, b: Vec3, margin: float) -> Box:
    return [*(low - margin for low in map(min, a, b)), *(high + margin for high in map(max, a, b))]
