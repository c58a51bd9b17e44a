"""Where a body can stand, and whether it can get from one such spot to the next."""

import math
from typing import Any

from ecsworld.bodies.kernels.walking import move_xz
from ecsworld.collision.kernels.blocks import NO_HIT, block_at, cell_range, is_climbable, layer_range, sweep_blocks
from ecsworld.collision.kernels.casting import (
    A_BLOCK,
    MIN_SIZE,
    NOTHING,
    WALKABLE,
    begin_probe,
    cast,
    cast_box,
    gather,
    overlap,
)
from ecsworld.collision.kernels.layout import OF_BODY, STATIC, Space
from ecsworld.jit import routine
from ecsworld.navigation.kernels.layout import SPACING, Graph, Size
from ecsworld.navigation.kernels.limits import MAX_HEIGHT, MAX_WIDTH
from ecsworld.physics.vectors import ZERO, Triple, add_scaled, flat_length, is_zero, raised, read, scaled, subtract

OBSTACLES = 1 << STATIC | 1 << OF_BODY
CELL_FLOOR = 1e-3
"""A cell starts this far under a whole number, so that a floor which is rounded down is still in it."""
_UNITS = 20.0
"""Sizes are rounded up to a twentieth, so that agents of nearly one size share a graph."""
_MAX_NUDGE = 0.28
_NUDGES = 5
_SLIDES, _STRIDE = 8, 0.25
_FOOTING = 0.3
_OFF_SLOPE = 0.1
_SWIM_DEPTH = 0.1
"""How far above the floor of a liquid's top cell a swimmer's feet are."""
_DEEP = 12
"""Sixteenths of liquid. Less is waded through."""


@routine
def pack_size(width: float, height: float, step: float, cautious: bool) -> int:
    width, height = min(width, MAX_WIDTH), min(height, MAX_HEIGHT)
    across, up = max(math.ceil(width * _UNITS - 1e-6), 1), max(math.ceil(height * _UNITS - 1e-6), 1)
    return across | up << 12 | math.floor(step * _UNITS + 1e-6) << 24 | int(cautious) << 36


@routine
def unpack_size(size: int) -> Size:
    return Size((size & 4095) / _UNITS, (size >> 12 & 4095) / _UNITS, (size >> 24 & 4095) / _UNITS, size >> 36 != 0)


@routine
def is_obstacle(graph: Graph, space: Space, row: int) -> bool:
    """A prop with a Body is one only while it stands still. Agents steer round the others."""
    shape = space.shapes[row]
    return not shape.owner or (
        is_zero(read(graph.body.moved, shape.body)) and not graph.crowd.states[shape.body].is_player
    )


@routine
def gather_obstacles(graph: Graph, space: Space, size: Size, feet: Triple, up: float, margin: float) -> None:
    """Begins a probe, and keeps any earlier miss."""
    missed, count = space.probe.missed, 0
    begin_probe(space, size.width, size.height, OBSTACLES)
    for n in range(gather(space, feet, (0.0, up, 0.0), margin)):
        if is_obstacle(graph, space, space.near[n]):
            space.near[count] = space.near[n]
            count += 1
    space.probe.near, space.probe.missed = count, missed


@routine
def is_on_ladder(space: Space, size: Size, x: int, y: int, z: int) -> bool:
    """Only the column through the middle of a block is climbed, and not by the cautious."""
    return x & z & 1 == 1 and not size.cautious and is_climbable(space, x >> 1, y, z >> 1)


@routine
def find_spot(space: Space, size: Size, x: int, y: int, z: int, climbs: bool) -> tuple[bool, Triple, int, bool]:
    """Whether the probe can stand, swim or climb in a cell; where; its floor, as a Hit's row; and whether it is wet.

    Beside a wall it is nudged off the cell's column, which is what finds a doorway that is only just wide enough.
    """
    top = start = x * SPACING, y + 1 - CELL_FLOOR, z * SPACING
    here = space.blocks[block_at(space, x >> 1, y, z >> 1)]
    if here.liquid and (size.cautious or space.blocks[block_at(space, x >> 1, y + 1, z >> 1)].liquid):
        return False, start, NOTHING, False
    swims = here.level >= _DEEP
    for _ in range(_NUDGES):
        feet, floor = cast(space, top, (0.0, (_SWIM_DEPTH + CELL_FLOOR) * swims - 1, 0.0))
        if floor.row == NOTHING and not swims:
            if not climbs:
                break
            feet = feet[0], float(y), feet[2]
        deepest = overlap(space, 0, space.probe.near, feet)
        depth, way = sweep_blocks(space, feet, ZERO, size.width, size.height)
        if deepest.row != NOTHING and deepest.fraction < depth:
            depth, way = deepest.fraction, deepest.normal
        if depth == NO_HIT and floor.row != NOTHING and floor.normal[1] < WALKABLE:
            depth, way = -_OFF_SLOPE, floor.normal
        if depth == NO_HIT:
            burns = _touches_lava(space, size, raised(feet, -0.05 * (floor.row == A_BLOCK)))
            return not burns, feet, floor.row, here.liquid != 0 and feet[1] < y + here.level / 16
        flat = flat_length(way)
        if flat < 0.3:
            break
        top = add_scaled(top, (way[0], 0.0, way[2]), -depth / (flat * flat))
        if max(abs(top[0] - start[0]), abs(top[2] - start[2])) > _MAX_NUDGE:
            break
    return False, start, NOTHING, False


@routine
def _touches_lava(space: Space, size: Size, feet: Triple) -> bool:
    for x in cell_range(feet[0] - size.width / 2, feet[0] + size.width / 2):
        for z in cell_range(feet[2] - size.width / 2, feet[2] + size.width / 2):
            for y in layer_range(feet[1], feet[1] + size.height):
                if space.blocks[block_at(space, x, y, z)].burns:
                    return True
    return False


@routine
def position_of(node: Any) -> Triple:
    return node.x, node.y, node.z


@routine
def can_cross(space: Space, size: Size, one: Any, other: Any) -> bool:
    """Whether the probe fits straight up from the lower of two nodes, and then across. Their order does not matter."""
    in_order = (one.y, one.x, one.z) < (other.y, other.x, other.z)
    low, high = (position_of(one), position_of(other)) if in_order else (position_of(other), position_of(one))
    feet, hit = cast(space, low, (0.0, high[1] - low[1], 0.0))
    if hit.row != NOTHING:
        return False
    way = high[0] - low[0], 0.0, high[2] - low[2]
    # A small body may fall through a gap between them, and any could slip off a corner that it cuts.
    is_diagonal = one.cell_x != other.cell_x and one.cell_z != other.cell_z
    sole = max(size.width - _FOOTING * is_diagonal, MIN_SIZE)
    if sole < 1.1 * SPACING and not (one.wet or other.wet) and high[1] - low[1] <= size.step:
        middle, down = raised(add_scaled(feet, way, 0.5), size.step), (0.0, -2 * size.step - 0.05, 0.0)
        if cast_box(space, middle, down, sole, MIN_SIZE)[1].row == NOTHING:
            return False
    end, hit = cast(space, feet, way)
    if hit.row == NOTHING:
        return True
    # It may slide round the corner of a prop, or step over a sill.
    middle = raised(feet, size.height / 2)
    is_clear = hit.row >= 0 and cast_box(space, middle, way, MIN_SIZE, MIN_SIZE)[1].row == NOTHING
    if is_clear and _slides_to(space, end, high) and _slides_to(space, high, feet):
        return True
    over, _ = cast(space, feet, (0.0, max(size.step - high[1] + low[1], 0.0), 0.0))
    end, hit = cast(space, over, way)
    return hit.row == NOTHING and cast(space, end, subtract(high, end))[0][1] < high[1] + 0.01


@routine
def _slides_to(space: Space, feet: Triple, end: Triple) -> bool:
    for _ in range(_SLIDES):
        # In short strides, as a body walks.
        way = end[0] - feet[0], 0.0, end[2] - feet[2]
        if flat_length(way) < 0.01:
            return True
        feet, _walls = move_xz(space, feet, scaled(way, min(_STRIDE / flat_length(way), 1.0)))
    return False
