"""Searches the blocks of any terrain for a safe spawn point."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ecsworld.maths import Array
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import AIR, HEIGHT, SIZE, Key
from ecsworld.voxel.solidity import is_tall
from ecsworld.voxel.terrain.base import Spawn

RINGS = 8
"""Chunks from the origin that are searched."""
STRICT_RINGS = 3
"""Beyond these, any dry ground will do."""
OPEN_WIDTH = 5
"""Blocks across of open, nearly level ground that make a good start."""
_SPAN = range(-RINGS, RINGS + 1)
_OUTWARDS = sorted((max(abs(x), abs(z)), (x, z)) for x in _SPAN for z in _SPAN)


def find_safe_spawn(
    column_at: Callable[[int, int], ChunkColumn], states: Sequence[BlockState], preferred: Spawn | None = None
) -> Spawn:
    """The preferred point, if it is clear; else dry ground under the open sky, near the origin; else mid-air."""
    if preferred is not None:
        x, y, z = map(math.floor, preferred.position)
        column = column_at(x >> 4, z >> 4)
        under, *body = (states[column.at(x, y + up, z)] for up in (-1, 0, 1))
        if (preferred.flying or under.collision) and not is_tall(under) and not any(map(_is_filled, body)):
            return preferred
    filled = np.array([_is_filled(state) for state in states])
    firm = np.array([bool(state.collision) and not (state.type.tree or is_tall(state)) for state in states])
    cramped, highest = None, -1
    for ring, key in _OUTWARDS:
        if cramped is not None and ring > STRICT_RINGS:
            break
        cells = column_at(*key).dense()
        tops = HEIGHT - 1 - filled.take(cells)[::-1].argmax(axis=0)
        blocks = np.take_along_axis(cells, tops[None], axis=0)[0]
        highest = max(highest, int(tops[blocks != AIR].max(initial=-1)))
        dry = firm[blocks]
        if dry.any():
            around = sliding_window_view(np.where(dry, tops, -HEIGHT), (OPEN_WIDTH, OPEN_WIDTH))
            roomy = np.pad(np.ptp(around, axis=(2, 3)) <= 1, OPEN_WIDTH // 2) & dry
            if roomy.any():
                return _nearest_the_origin(key, roomy, tops)
            cramped = cramped or _nearest_the_origin(key, dry, tops)
    return cramped or Spawn((0.5, highest + 4 if highest >= 0 else 64, 0.5), flying=True)


def _is_filled(state: BlockState) -> bool:
    return bool(state.collision or state.type.liquid)


def _nearest_the_origin(key: Key, fit: Array, tops: Array) -> Spawn:
    places = [(key[0] * SIZE + x, tops.item(z, x) + 1, key[1] * SIZE + z) for z, x in np.argwhere(fit).tolist()]
    x, y, z = min(places, key=lambda place: place[0] ** 2 + place[2] ** 2)
    return Spawn((x + 0.5, y, z + 0.5))
