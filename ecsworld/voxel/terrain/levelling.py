"""Flattens generated ground under pads, and slopes it back to its own height around them.

A pad is dry, and any liquid that the digging would expose gets a wall.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.liquids import LIQUID_HEIGHT
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import AIR, HEIGHT, SIZE, Key, chunks_touching
from ecsworld.voxel.terrain.base import TREE_REACH

MARGIN = 1.2
"""Blocks of level ground around a pad."""
SLOPE = 0.55
REACH = 18
"""Blocks from a pad by which the ground is back at its generated height, however steep the bank has to be."""
CLEARING = 4.5
"""No tree stands this close to a pad."""
SOIL = 4
"""Blocks at the top of the ground that move with it."""
_INSIDE = slice(1, -1)


class Pad(NamedTuple):
    """A rectangle of level ground."""

    top: int
    """The y of its highest blocks."""
    x: float
    z: float
    half_length: float
    half_width: float
    angle: float
    """Of its length, in radians from +x towards +z."""

    def chunks(self, overhang: int = TREE_REACH) -> Iterator[Key]:
        """The chunks that it can change, if trees and pieces spread `overhang` blocks sideways."""
        cos, sin = abs(math.cos(self.angle)), abs(math.sin(self.angle))
        margin = MARGIN + REACH + overhang
        dx, dz = self.half_length * cos + self.half_width * sin, self.half_length * sin + self.half_width * cos
        low = math.floor(self.x - dx - margin), 0, math.floor(self.z - dz - margin)
        return chunks_touching(low, (math.floor(self.x + dx + margin), 0, math.floor(self.z + dz + margin)))

    def distances(self, x: Array, z: Array) -> Array:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        along, across = (x - self.x) * cos + (z - self.z) * sin, (z - self.z) * cos - (x - self.x) * sin
        past_ends, past_sides = abs(along) - self.half_length, abs(across) - self.half_width
        return np.asarray(np.hypot(np.maximum(past_ends, 0), np.maximum(past_sides, 0)))


class Levelling:
    """Applies pads to one chunk. The result does not depend on their order."""

    def __init__(self, key: Key, pads: Sequence[Pad]) -> None:
        self._pads = sorted(pads)
        span = np.arange(-TREE_REACH, SIZE + TREE_REACH) + 0.5
        limits, nearest = self._limits_at(span + key[0] * SIZE, span[:, None] + key[1] * SIZE)
        self.tree_limits = np.where(nearest < CLEARING, np.array([1, 0])[:, None, None], limits)
        """For Terrain.column."""
        # A border of one block shows which liquids the digging in the next chunk exposes.
        padded = slice(TREE_REACH - 1, 1 - TREE_REACH)
        self._limits, self._nearest = limits[:, padded, padded], nearest[padded, padded]

    def keeps_piece(self, anchor: Cell) -> bool:
        """Whether a piece anchored there is kept: it must be clear of the pads, on ground that is not moved."""
        limits, nearest = self._limits_at(np.array([anchor[0] + 0.5]), np.array([[anchor[2] + 0.5]]))
        low, high = limits.ravel().tolist()
        return bool(nearest.item() > MARGIN + REACH or (nearest.item() >= CLEARING and low <= anchor[1] - 1 <= high))

    def _limits_at(self, x: Array, z: Array) -> tuple[Array, Array]:
        """The lowest and highest that the ground may be, and the distance to the nearest pad."""
        distances = np.array([pad.distances(x, z) for pad in self._pads])
        tops = np.array([pad.top for pad in self._pads])
        beyond = np.maximum(distances - MARGIN, 0)
        leeway = SLOPE * beyond + HEIGHT * (beyond / REACH) ** 8
        low, high = (tops[:, None, None] - leeway).max(axis=0), (tops[:, None, None] + leeway).min(axis=0)
        # Where two pads ask for different heights, the ground goes between them, and each keeps its own floor.
        low, high = np.minimum(low, (low + high) / 2), np.maximum(high, (low + high) / 2)
        nearest = distances.min(axis=0)
        limits = np.where(nearest <= MARGIN, tops[distances.argmin(axis=0)], np.rint([low, high]))
        return np.clip(limits, -1, HEIGHT - 2).astype(np.int64), nearest

    def apply(
        self,
        generated: ChunkColumn,
        beside: Callable[[int, int], ChunkColumn],
        states: Sequence[BlockState],
        filler: int,
    ) -> ChunkColumn:
        """beside gives a neighbouring chunk as generated, by its offset.

        filler makes ground where a pad stands over none, and the walls that hold liquids back.
        """
        cells = np.pad(generated.dense(), ((0, 0), (1, 1), (1, 1)), "edge")
        liquid = np.array([bool(state.type.liquid) for state in states])
        # Nothing is dug below the lowest pad, so only a liquid above that can be exposed.
        spills = liquid[cells[self._pads[0].top :]].any()
        if spills:
            cells[:, _INSIDE, 0], cells[:, _INSIDE, -1] = beside(-1, 0).dense()[..., -1], beside(1, 0).dense()[..., 0]
            cells[:, 0, _INSIDE], cells[:, -1, _INSIDE] = beside(0, -1).dense()[:, -1], beside(0, 1).dense()[:, 0]
        shaped = self._move_ground(cells, states, liquid, filler)
        result = shaped[:, _INSIDE, _INSIDE]
        if spills:
            holds = liquid | [state.solid for state in states]
            opened = holds[cells] & ~holds[shaped]
            bare = opened[:, _INSIDE, :-2] | opened[:, _INSIDE, 2:] | opened[:, :-2, _INSIDE] | opened[:, 2:, _INSIDE]
            result[bare & liquid[result]] = filler
        return ChunkColumn.from_dense(np.ascontiguousarray(result))

    def _move_ground(self, cells: Array, states: Sequence[BlockState], liquid: Array, filler: int) -> Array:
        """Moves each vertical stack of cells to its new height. liquid flags the liquids, by id."""
        firm = np.array([state.solid and not state.type.tree for state in states])[cells]
        rooted = np.array([state.type.shape == "plant" and not state.type.submerged for state in states])[cells]
        has_ground, under = firm.any(axis=0), self._nearest <= MARGIN
        old = np.where(has_ground, HEIGHT - 1 - firm[::-1].argmax(axis=0), self._limits[0])
        new = np.where(has_ground | under, np.clip(old, *self._limits), old)
        y = np.arange(HEIGHT)[:, None, None]
        # Beside a pad, a sea or a river keeps its bed, and any ice on it.
        flooded = (liquid[cells] & (y >= old - SOIL)).any(axis=0)
        new = np.where(flooded & ~under, np.maximum(old, new), new)

        # The soil, with any plant on it, slides up or down, and the layer beneath it stretches to follow.
        source = np.clip(np.maximum(y + old - new, np.minimum(y, old - SOIL)), 0, HEIGHT - 1)
        slid = np.take_along_axis(cells, source, axis=0)
        result: Array = np.where((y <= new) & (new != old), slid, cells)
        result[(y > new) & ((y <= old) | rooted) & (new != old)] = AIR
        keeps_plant = (y == new + 1) & np.take_along_axis(rooted, source, axis=0)
        result[keeps_plant] = slid[keeps_plant]
        # A cave just below would otherwise be left open by the digging, or stretched by the filling.
        packed = (y <= new) & (y > np.minimum(new, old) - SOIL) & (under | (new != old))
        result[packed & (result == AIR)] = filler
        # The water under ice must not slide with it, and over a bottomless sea the floor itself would be water.
        result[liquid[result] & (y <= new) & ((source != y) | packed & ~has_ground)] = filler
        result[(y > new) & under & liquid[result]] = AIR
        result[(y == new + 1) & (self._nearest < 0.6) & keeps_plant] = AIR
        return result


def surface_of(column: ChunkColumn, x: int, z: int, states: Sequence[BlockState]) -> float | None:
    """The top of the ground or water at a block, under any tree. None where there is neither."""
    for section in reversed(range(len(column.table))):
        if column.table[section] == ~AIR:
            continue
        for y in reversed(range(section * SIZE, (section + 1) * SIZE)):
            state = states[column.at(x, y, z)]
            if state.type.liquid:
                return y + LIQUID_HEIGHT / SIZE
            if state.collision and not state.type.tree:
                return y + max(box[4] for box in state.collision)
    return None
