"""A site that has been laid out, and the building of its part of a chunk."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED, ChunkColumn
from ecsworld.voxel.layout import AIR, HEIGHT, SIZE, Key, chunks_touching
from ecsworld.voxel.terrain.sites.block_ids import built_in_ids

_SOILS = ("grass", "snowy_grass", "snow", "sand", "gravel")


class Rectangle(NamedTuple):
    """A rectangle of blocks. Its edges are included."""

    west: int
    north: int
    east: int
    south: int

    def grown(self, margin: int) -> "Rectangle":
        return Rectangle(self.west - margin, self.north - margin, self.east + margin, self.south + margin)

    def meets(self, other: "Rectangle") -> bool:
        return self[0] <= other[2] and other[0] <= self[2] and self[1] <= other[3] and other[1] <= self[3]

    def chunks(self, margin: int = 0) -> Iterator[Key]:
        return chunks_touching((self.west, 0, self.north), (self.east, 0, self.south), margin)

    def slices(self, x: int, z: int) -> tuple[slice, slice]:
        """Its part of an array that is indexed [z, x], and starts at that block."""
        rows = slice(max(self.north - z, 0), max(self.south + 1 - z, 0))
        return rows, slice(max(self.west - x, 0), max(self.east + 1 - x, 0))


class SitePart(NamedTuple):
    corner: Cell
    ids: Array
    """Indexed [y, z, x], with UNEDITED where the land stays."""
    buried: bool = False

    @property
    def area(self) -> Rectangle:
        (x, _, z), (_, depth, width) = self.corner, self.ids.shape
        return Rectangle(x, z, x + width - 1, z + depth - 1)


class Paving(NamedTuple):
    """Paths, which take the place of the top block of the ground."""

    area: Rectangle
    paved: Array
    """Indexed [z, x]."""
    lowest: int
    highest: int
    """The ground lies between these."""


class Site(NamedTuple):
    kind: str
    position: Cell
    """Where to stand to see it: on the ground by its entrance or its well."""
    parts: list[SitePart]
    """Each is built over those before it."""
    clearings: list[Rectangle]
    """No tree stands in these."""
    paving: Paving | None = None


class SiteChunk:
    """What a site does to one chunk."""

    def __init__(self, key: Key) -> None:
        self._x, self._z = key[0] * SIZE, key[1] * SIZE
        self.parts: list[SitePart] = []
        self.clearings: list[Rectangle] = []
        self.paving: Paving | None = None

    def tree_limits(self, limits: Array | None, reach: int) -> Array | None:
        """Those of Terrain.column, narrowed to keep trees out of the clearings."""
        if not self.clearings:
            return limits
        narrowed = np.zeros((2, SIZE + 2 * reach, SIZE + 2 * reach), np.int64)
        if limits is None:
            narrowed[1] = HEIGHT
        else:
            narrowed[...] = limits
        highest = narrowed[1]
        for area in self.clearings:
            highest[area.slices(self._x - reach, self._z - reach)] = -1
        return narrowed

    def built(self, land: ChunkColumn) -> ChunkColumn:
        if not self.parts and self.paving is None:
            return land
        cells = land.dense()
        if self.paving is not None:
            self._pave(cells, self.paving)
        for part in self.parts:
            (x, y, z), ids = part.corner, part.ids
            ids = ids[:, max(self._z - z, 0) : self._z + SIZE - z, max(self._x - x, 0) : self._x + SIZE - x]
            x, z, (height, depth, width) = max(x - self._x, 0), max(z - self._z, 0), ids.shape
            np.copyto(cells[y : y + height, z : z + depth, x : x + width], ids, where=ids != UNEDITED)
        return ChunkColumn.from_dense(cells)

    def _pave(self, cells: Array, paving: Paving) -> None:
        chunk = Rectangle(self._x, self._z, self._x + SIZE - 1, self._z + SIZE - 1)
        z, x = paving.paved[chunk.slices(*paving.area[:2])].nonzero()
        z, x = z + max(paving.area.north - self._z, 0), x + max(paving.area.west - self._x, 0)
        stacks, blocks = cells[paving.lowest : paving.highest + 2, z, x], built_in_ids()
        y, place = (_is_soil().take(stacks[:-1]) & blocks.is_plant_or_air.take(stacks[1:])).nonzero()
        y, z, x = y + paving.lowest, z[place], x[place]
        cells[y, z, x], cells[y + 1, z, x] = blocks.id("dirt_path"), AIR


def chunks_of(site: Site, tree_reach: int) -> dict[Key, SiteChunk]:
    chunks: dict[Key, SiteChunk] = {}

    def at(key: Key) -> SiteChunk:
        return chunks.get(key) or chunks.setdefault(key, SiteChunk(key))

    for part in site.parts:
        for key in part.area.chunks():
            at(key).parts.append(part)
    for area in site.clearings:
        for key in area.chunks(tree_reach):
            at(key).clearings.append(area)
    if (paving := site.paving) is not None:
        for x, z in paving.area.chunks():
            chunk = Rectangle(x * SIZE, z * SIZE, x * SIZE + SIZE - 1, z * SIZE + SIZE - 1)
            if paving.paved[chunk.slices(*paving.area[:2])].any():
                at((x, z)).paving = paving
    return chunks


@functools.cache
def _is_soil() -> Array:
    blocks = built_in_ids()
    return np.isin(np.arange(len(blocks.states)), [blocks.id(name) for name in _SOILS])
