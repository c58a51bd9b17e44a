"""Reads blocks and liquids, and sweeps a box against blocks."""

import math

import numpy as np

from ecsworld.collision.kernels.layout import FREE, LOADED, MISSED_CHUNK, UNKNOWN, Space, note_miss
from ecsworld.jit import routine, signed
from ecsworld.jit_pointers import rows_at
from ecsworld.physics.sweep import SKIN
from ecsworld.physics.vectors import ZERO, Triple
from ecsworld.voxel.layout import AIR, HEIGHT, OVERHANG, SIZE, VOLUME

HASH_X, HASH_Z = 7919, 104729
NO_HIT = math.inf


@routine
def find_chunk(space: Space, x: int, z: int) -> int:
    """The slot of the chunk that holds a cell; -1 if it is not loaded."""
    chunks, key_x, key_z = space.chunks, x >> 4, z >> 4
    slot = (key_x * HASH_X + key_z * HASH_Z) & (len(chunks) - 1)
    while chunks[slot].state != FREE and (chunks[slot].x != key_x or chunks[slot].z != key_z):
        slot = (slot + 1) & (len(chunks) - 1)
    if chunks[slot].state <= UNKNOWN:
        note_miss(space, MISSED_CHUNK, key_x, key_z)
    return slot if chunks[slot].state == LOADED else -1


@routine
def block_in(space: Space, slot: int, x: int, y: int, z: int) -> int:
    if not 0 <= y < HEIGHT:
        return AIR
    if slot < 0:
        return len(space.blocks) - 1
    chunk = space.chunks[slot]
    page = signed(rows_at(chunk.table, 1, np.int32)[y >> 4, 0])
    if page < 0:
        return ~page
    return signed(rows_at(chunk.pages, VOLUME, np.uint16)[page, (y & 15) << 8 | (z & 15) << 4 | x & 15])


@routine
def block_at(space: Space, x: int, y: int, z: int) -> int:
    return block_in(space, find_chunk(space, x, z), x, y, z) if space.has_blocks else AIR


@routine
def is_loaded(space: Space, point: Triple) -> bool:
    return not space.has_blocks or find_chunk(space, math.floor(point[0]), math.floor(point[2])) >= 0


@routine
def cell_range(low: float, high: float) -> range:
    """The cells that a span overlaps by more than half of SKIN."""
    return range(math.floor(low + SKIN / 2), math.floor(high - SKIN / 2) + 1)


@routine
def layer_range(low: float, high: float) -> range:
    return cell_range(min(max(low, 0.0), float(HEIGHT)), min(max(high, 0.0), float(HEIGHT)))


@routine
def swept_box(feet: Triple, motion: Triple, width: float, height: float) -> tuple[Triple, Triple]:
    x, y, z, radius = feet[0], feet[1], feet[2], width / 2
    low = x - radius + min(motion[0], 0.0), y + min(motion[1], 0.0), z - radius + min(motion[2], 0.0)
    return low, (x + radius + max(motion[0], 0.0), y + height + max(motion[1], 0.0), z + radius + max(motion[2], 0.0))


@routine
def sweep_blocks(space: Space, feet: Triple, motion: Triple, width: float, height: float) -> tuple[float, Triple]:
    """The fraction of the motion at which a body's box first hits a block, or NO_HIT, and the normal there.

    A block that it starts in is ignored, so that it can get out. With no motion, it gives the deepest overlap instead,
    as minus its depth and the shortest way out.
    """
    best, normal = NO_HIT, ZERO
    low, high = swept_box(feet, motion, width, height)
    layers, lowest = layer_range(low[1] - OVERHANG, high[1]), math.floor(low[1] + SKIN / 2)
    if not space.has_blocks or not len(layers):
        return best, normal
    for x in cell_range(low[0], high[0]):
        for z in cell_range(low[2], high[2]):
            slot = find_chunk(space, x, z)
            space.probe.work += 1 + (len(layers) >> 2)
            for y in layers:
                block = space.blocks[block_in(space, slot, x, y, z)]
                for box in range(block.first, block.end if y >= lowest or block.is_tall else block.first):
                    local = feet[0] - x, feet[1] - y, feet[2] - z
                    fraction, way = _sweep_box(space, box, local, motion, width / 2, height)
                    if fraction < best:
                        best, normal = fraction, way
    return best, normal


@routine
def _sweep_box(
    space: Space, box: int, feet: Triple, motion: Triple, radius: float, height: float
) -> tuple[float, Triple]:
    boxes = space.block_boxes
    enter, leave, depth, face, way_out = -math.inf, 1.0, math.inf, 0, 0
    for number in range(6):
        axis = (1, 0, 2)[number >> 1]
        if number & 1:
            gap, closing = boxes[box, axis] - feet[axis] - (height if axis == 1 else radius), motion[axis]
        else:
            gap, closing = feet[axis] - (0.0 if axis == 1 else radius) - boxes[box, axis + 3], -motion[axis]
        if gap > -SKIN:
            if closing <= 0 or gap - closing > -SKIN / 2:
                return NO_HIT, ZERO
            if gap / closing > enter:
                enter, face = gap / closing, number
        elif gap - closing > -SKIN:
            leave = min(leave, (gap + SKIN) / closing)
        if -gap < depth:
            depth, way_out = -gap, number
    if motion[0] == 0 and motion[1] == 0 and motion[2] == 0:
        return -depth, _face_normal(way_out)
    return max(enter, 0.0) if -math.inf < enter < leave else NO_HIT, _face_normal(face)


@routine
def _face_normal(number: int) -> Triple:
    side, pair = 1.0 - 2.0 * (number & 1), number >> 1
    return side if pair == 1 else 0.0, side if pair == 0 else 0.0, side if pair == 2 else 0.0


@routine
def is_climbable(space: Space, x: int, y: int, z: int) -> bool:
    """It follows the rule of Solids.ladder_at."""
    block = space.blocks[block_at(space, x, y, z)]
    return bool(block.climbable or (block.is_open_hatch and space.blocks[block_at(space, x, y - 1, z)].climbable))


@routine
def is_in_liquid(space: Space, point: Triple) -> bool:
    """It follows the rule of voxel/block_types/liquids.py."""
    if not 0 <= point[1] < HEIGHT:
        return False
    x, y, z = math.floor(point[0]), math.floor(point[1]), math.floor(point[2])
    liquid = space.blocks[block_at(space, x, y, z)].liquid
    if not liquid:
        return False
    own, total = _liquid_height(space, liquid, x, y, z), 0.0
    for corner in range(4 * (own < SIZE)):
        dx, dz = 2 * (corner & 1) - 1, (corner & 2) - 1
        beside = max(_liquid_height(space, liquid, x + dx, y, z), _liquid_height(space, liquid, x, y, z + dz))
        across = _liquid_height(space, liquid, x + dx, y, z + dz) if beside else 0
        weight = (0.5 + dx * (point[0] - x - 0.5)) * (0.5 + dz * (point[2] - z - 0.5))
        total += max(own, max(beside, across)) * weight
    return own == SIZE or point[1] - y <= total / SIZE + 1e-10


@routine
def _liquid_height(space: Space, liquid: int, x: int, y: int, z: int) -> int:
    block = space.blocks[block_at(space, x, y, z)]
    if block.liquid != liquid:
        return 0
    return SIZE if space.blocks[block_at(space, x, y + 1, z)].liquid == liquid else signed(block.level)
