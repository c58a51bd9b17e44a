"""The top of a chunk's blocks, seen from above."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.maths import Array
from ecsworld.voxel.block_types.geometry import Bounds
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import SIZE

TEXELS = 4
"""Along each side of a block."""
TILE = SIZE * TEXELS
NO_TOP = -1e6
"""The height where nothing stops the rain."""


def block_tops(column: ChunkColumn, ids: BlockIds) -> Array:
    """Heights by [z, x], in texels. Liquids and clear blocks count, and plants do not."""
    tops = np.full((len(ids.states), TEXELS, TEXELS), NO_TOP, np.float32)
    covers, fills = np.zeros((2, len(ids.states)), bool)
    for number in np.flatnonzero(np.bincount(column.values())).tolist():
        state = ids.states[number]
        if state.type.shape == "liquid":
            tops[number] = ids.table.heights[number] / 16
        elif state.type.shape != "plant":
            tops[number] = _box_tops(state.outline)
        covers[number], fills[number] = tops[number].max() > NO_TOP, tops[number].min() > NO_TOP
    cells = column.dense()
    levels = np.arange(len(cells), dtype=np.int16)[:, None, None]
    floor = (fills.take(cells) * levels).max(axis=0)
    y, z, x = np.nonzero(covers.take(cells) & (levels >= floor))
    heights = np.full((SIZE, SIZE, TEXELS, TEXELS), NO_TOP, np.float32)
    np.maximum.at(heights, (z, x), tops[cells[y, z, x]] + y[:, None, None].astype(np.float32))
    return heights.swapaxes(1, 2).reshape(TILE, TILE)


@functools.lru_cache(maxsize=1024)
def _box_tops(boxes: Sequence[Bounds]) -> Array:
    tops = np.full((TEXELS, TEXELS), NO_TOP, np.float32)
    for west, _, north, east, top, south in boxes:
        under = tops[_touched(north, south), _touched(west, east)]
        np.maximum(under, top, out=under)
    return tops


def _touched(low: float, high: float) -> slice:
    return slice(math.floor(low * TEXELS), math.ceil(high * TEXELS))
