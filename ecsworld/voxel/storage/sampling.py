"""Reads many scattered cells at once."""

from collections.abc import Mapping, Sequence

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import HEIGHT, Key
from ecsworld.voxel.solidity import visible_boxes


def sample(columns: Mapping[Key, ChunkColumn], points: Array, missing: int, outside: int) -> Array:
    """The value at each of (n, 3) points: `missing` where there is no column, `outside` above and below them."""
    x, y, z = np.floor(points).astype(np.int64).T
    within = (y >= 0) & (y < HEIGHT)
    values = np.where(within, missing, outside)
    keys = (x >> 4 << 32) + (z >> 4)
    order = np.flatnonzero(within)
    if not len(order):
        return values
    order = order[np.argsort(keys[order], kind="stable")]
    sections, cells = y >> 4, (y & 15) << 8 | (z & 15) << 4 | x & 15
    for group in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
        column = columns.get((x.item(group[0]) >> 4, z.item(group[0]) >> 4))
        if column is not None:
            pages = column.table[sections[group]]
            mixed = column.pages[np.maximum(pages, 0), cells[group]] if len(column.pages) else 0
            values[group] = np.where(pages < 0, ~pages, mixed)
    return values


class CollisionBoxes:
    """The states' solid boxes, as arrays that many points are tested against."""

    def __init__(self, states: Sequence[BlockState]) -> None:
        self.liquid = np.array([bool(state.type.liquid) for state in states])
        solid = [visible_boxes(state) for state in states]
        self._solid = np.array([bool(boxes) for boxes in solid])
        self._boxes = np.zeros((len(states), max(map(len, solid)) or 1, 6))
        for number, boxes in enumerate(solid):
            if boxes:
                self._boxes[number, : len(boxes)] = boxes

    def contain(self, blocks: Array, points: Array) -> Array:
        """Whether each point is inside a box of the block that it is in."""
        hits: Array = self._solid[blocks]
        if hits.any():
            boxes, local = self._boxes[blocks[hits]], (points[hits] % 1)[:, None]
            inside: Array = (boxes[..., :3] <= local) & (local < boxes[..., 3:])
            hits[hits.copy()] = np.any(np.all(inside, axis=2), axis=1)
        return hits
