"""What is left standing of a scene's solid boxes, once the later tables have dug into them."""

import math
from collections.abc import Generator, Hashable, Iterator
from typing import TypeAlias

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.layout import SIZE, Key
from ecsworld.voxel.overlay.stamps import BoxStamp
from ecsworld.voxel.terrain.landscape import Landscape

_Box: TypeAlias = tuple[tuple[float, ...], tuple[float, ...]]
"""The low and the high corner."""


class SceneWalls:
    """For one version of a landscape. It generates no chunks."""

    def __init__(self, landscape: Landscape) -> None:
        self._landscape = landscape
        self._in_chunk: dict[Key, list[_Box]] = {}
        self._tops: dict[Hashable, float] = {}

    def near(self, x: float, z: float, reach: float) -> Generator[None, None, Array]:
        """(n, 2, 3): the low and the high corner of each piece."""
        found: list[_Box] = []
        for key in self._landscape.overlay.stamps.at:
            if math.hypot((key[0] + 0.5) * SIZE - x, (key[1] + 0.5) * SIZE - z) <= reach + SIZE:
                if key not in self._in_chunk:
                    self._in_chunk[key] = self._pieces(key)
                    yield
                found += self._in_chunk[key]
        return np.array(found, float).reshape(-1, 2, 3)

    def _pieces(self, key: Key) -> list[_Box]:
        pieces: list[_Box] = []
        west, north = key[0] * SIZE, key[1] * SIZE
        for stamp in self._landscape.overlay.at(key):
            (x0, y0, z0), (x1, y1, z1) = stamp.low, stamp.high
            x0, x1, z0, z1 = max(x0, west), min(x1 + 1, west + SIZE), max(z0, north), min(z1 + 1, north + SIZE)
            if x0 >= x1 or z0 >= z1:
                continue
            if isinstance(stamp, BoxStamp) and (top := self._top_of(stamp)):
                pieces.append(((x0, y0, z0), (x1, y1 + top, z1)))
            else:
                hole = (x0, y0, z0), (x1, y1 + 1, z1)
                pieces = [part for piece in pieces for part in _without(piece, hole)]
        return pieces

    def _top_of(self, stamp: BoxStamp) -> float:
        """How high its block is, or 0 if that is not solid. A mix goes by most of its blocks."""
        if stamp.source not in self._tops:
            ids, counts = np.unique(stamp.ids, return_counts=True)
            tops = [max((box[4] for box in self._landscape.states[it].collision), default=0) for it in ids.tolist()]
            self._tops[stamp.source] = min(float(np.median(np.repeat(tops, counts))), 1)
        return self._tops[stamp.source]


def _without(box: _Box, hole: _Box) -> Iterator[_Box]:
    low, high = list(box[0]), list(box[1])
    if any(hole[0][axis] >= high[axis] or hole[1][axis] <= low[axis] for axis in range(3)):
        yield box
        return
    for axis, (start, end) in enumerate(zip(*hole, strict=True)):
        if low[axis] < start:
            yield tuple(low), (*high[:axis], start, *high[axis + 1 :])
            low[axis] = start
        if end < high[axis]:
            yield (*low[:axis], end, *low[axis + 1 :]), tuple(high)
            high[axis] = end
