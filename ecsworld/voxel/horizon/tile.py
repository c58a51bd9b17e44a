"""A tile's place in the quadtree, and the land that it holds."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array

CELLS = 64
"""Along each side of a tile."""
SAMPLES = CELLS + 3
"""One for each cell, one before and two after: slopes at a tile's edges must agree with its neighbours'."""
TOP_LEVEL = 8
BLOCKY_LEVELS = 2
"""Levels below this are drawn as columns, and the rest as slopes."""
TREE_LEVELS = 3
"""Levels below this have each tree as boxes, and the rest have a canopy."""
FAR_FADE_START = 0.6
"""Where far land begins to fade into the sky, as a fraction of the horizon."""
BOX_FIELDS = 7
"""The low x, y and z, the high x, y and z, which are exclusive, and the block's id."""

# The shaders read these too. painting.py describes a tile's picture, and meshing.py its quads.
PATCH_CELLS = CELLS // 4
"""Along each side of the parts that a tile of slopes is culled and drawn in."""
ATLAS_COLUMNS = 15
SHORE, DEPTH_RANGE = 0.375, 32.0
"""The stored depth of water at 0 blocks, and the blocks that a whole step of 1 would add."""
MAX_SLOPE = 4.0
HEIGHT_STEPS = 128
WATER_DROP = 0.125
"""How far water lies below the top of its block."""
QUAD_MARGIN = 32
KIND_SHIFT, SLOT_SHIFT = 3, 5
GROUND_QUAD, PLAIN_QUAD, LEAF_QUAD, GLOWING_QUAD = range(4)
WATER_GROUP, QUAD_GROUPS = 6, 7
"""The quads of each quarter of a tile are in groups: one for each face, and then the water."""
ALL_QUARTERS = 0b1111
"""A bit for each, in the order of a tile's children."""


class TileKey(NamedTuple):
    level: int
    x: int
    z: int

    @property
    def cell(self) -> int:
        """Blocks along a cell."""
        return 1 << self.level

    @property
    def size(self) -> int:
        return CELLS << self.level

    @property
    def corner(self) -> tuple[int, int]:
        return self.x * self.size, self.z * self.size

    @property
    def first_sample(self) -> tuple[int, int]:
        """The x and z of sample [0, 0]. A column is sampled in its middle, and a slope at its corners."""
        offset = (self.cell // 2 if self.level < BLOCKY_LEVELS else 0) - self.cell
        return self.x * self.size + offset, self.z * self.size + offset

    @property
    def parent(self) -> "TileKey":
        return TileKey(self.level + 1, self.x >> 1, self.z >> 1)

    def children(self) -> list["TileKey"]:
        return [TileKey(self.level - 1, 2 * self.x + dx, 2 * self.z + dz) for dz in (0, 1) for dx in (0, 1)]

    def coordinates(self) -> tuple[Array, Array]:
        """The x and z of the block at each sample, indexed [z, x]."""
        steps = np.arange(SAMPLES, dtype=np.int64) * self.cell
        x, z = np.meshgrid(steps + self.first_sample[0], steps + self.first_sample[1])
        return x, z


def tiles_touching(west: int, north: int, east: int, south: int) -> Iterator[TileKey]:
    """At every level, those with a cell or a sample among these blocks, which are inclusive."""
    for level in range(TOP_LEVEL + 1):
        cell, size = 1 << level, CELLS << level
        for z in range((north - 2 * cell) // size, (south + 2 * cell) // size + 1):
            for x in range((west - 2 * cell) // size, (east + 2 * cell) // size + 1):
                yield TileKey(level, x, z)


class TileSurface(NamedTuple):
    """The land of one tile. All but boxes are indexed [z, x] by sample."""

    heights: Array
    """float32: the y of the ground's upper face. 0 where there is no ground."""
    blocks: Array
    """uint16: the id of the ground's top block, or air where there is no ground."""
    liquid_heights: Array
    """float32: the y of the top of the highest block of water or ice, where there is one."""
    liquids: Array
    """uint16: the id of that block, or air."""
    canopy: Array
    """uint16: the id of the leaves over a sample, or air. Only from TREE_LEVELS up."""
    boxes: Array
    """int32 (n, BOX_FIELDS): what stands above the ground. x and z count from the tile's corner, and a box may reach
    up to a chunk past the tile's edges.
    """

    @staticmethod
    def empty() -> "TileSurface":
        heights, liquid_heights = np.zeros((2, SAMPLES, SAMPLES), np.float32)
        blocks, liquids, canopy = np.zeros((3, SAMPLES, SAMPLES), np.uint16)
        return TileSurface(heights, blocks, liquid_heights, liquids, canopy, np.zeros((0, BOX_FIELDS), np.int32))


class TileMesh(NamedTuple):
    picture: Array
    quads: Array
    starts: Array
    """Of each group of quads, quarter by quarter."""
    low: float
    high: float
    """The y of the lowest and the highest thing in the tile."""
    has_holes: bool
