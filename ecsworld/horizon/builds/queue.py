"""Chunks that wait to be summarised, grouped by their tile of level 0."""

import math
from collections.abc import Container, Iterable

import numpy as np

from ecsworld.maths import Vec3
from ecsworld.voxel.horizon.builds.built_tiles import CHUNKS
from ecsworld.voxel.horizon.tile import CELLS
from ecsworld.voxel.layout import Key

_RESORT_DISTANCE = 8
"""Tiles that the camera may move before the order is worked out again."""


class ChunkQueue:
    def __init__(self) -> None:
        self._chunks: dict[Key, set[Key]] = {}
        self._order: list[Key] = []
        """The nearest tile is last."""
        self._sorted_at = 0.0, 0.0

    def __len__(self) -> int:
        return len(self._chunks)

    def extend(self, chunks: Iterable[Key]) -> None:
        for key in chunks:
            self._chunks.setdefault((key[0] // CHUNKS, key[1] // CHUNKS), set()).add(key)

    def pop_nearest(self, eye: Vec3, busy: Container[Key]) -> tuple[Key, list[Key]] | None:
        """A tile that is not busy, and its chunks."""
        place = eye.x / CELLS - 0.5, eye.z / CELLS - 0.5
        if len(self._order) != len(self._chunks) or math.dist(place, self._sorted_at) > _RESORT_DISTANCE:
            tiles = list(self._chunks)
            x, z = np.array(tiles).reshape(-1, 2).T
            order = np.lexsort((x, z, -np.hypot(x - place[0], z - place[1])))
            self._order, self._sorted_at = [tiles[index] for index in order.tolist()], place
        for index in reversed(range(len(self._order))):
            if self._order[index] not in busy:
                tile = self._order.pop(index)
                return tile, sorted(self._chunks.pop(tile))
        return None
