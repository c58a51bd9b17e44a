"""The memory of the graph and of the searches on it."""

import numpy as np

from ecsworld.collision.block_grid import ChangedRegions
from ecsworld.collision.bodies import Bodies
from ecsworld.core.time import Time
from ecsworld.jit import untouched
from ecsworld.maths import Array
from ecsworld.navigation.kernels.layout import (
    GRAPH_COUNTS,
    LINKS,
    MARK,
    NODE,
    SEARCH,
    SEARCH_COUNTS,
    TILE,
    TILE_STATE,
    Graph,
    Searches,
)
from ecsworld.physics.spatial_hash import ENTRY_FIELDS, SpatialHash, empty_grid

FIRST_CAPACITY = 1 << 18
"""Nodes."""
_NODES_PER_TILE = 32
_SOON = 3600
"""Steps. A graph that fills up again within this many is too small, and not just full of places long left."""


class GraphStore:
    """When it is full it starts again, and `generation` goes up: every node's number then means nothing."""

    def __init__(self, bodies: Bodies, time: Time) -> None:
        self._bodies, self._time = bodies, time
        self.counts = np.zeros(1, GRAPH_COUNTS)[0]
        self.generation, self.capacity, self._cleared_at = 0, FIRST_CAPACITY, time.step
        self.changed_blocks = ChangedRegions()
        bodies.space.blocks.readers.append(self.changed_blocks)
        self._found_props: Array = np.zeros(0, np.int64)
        self._allocate()

    def arrays(self) -> Graph:
        bodies = self._bodies
        if len(self._found_props) < len(bodies.space.table.live):
            self._found_props = np.zeros(len(bodies.space.table.live), np.int64)
        return Graph(self.counts, self.nodes, *self._arrays, self._found_props, bodies.crowd(), bodies.columns())

    def new_searches(self, count: int) -> Searches:
        large = [untouched((count, self.capacity), kind) for kind in (MARK, np.float32, np.int32, np.int32)]
        small = np.zeros(count, SEARCH), np.zeros((count, 3)), np.zeros((count, 4))
        return Searches(np.zeros(1, SEARCH_COUNTS)[0], *small, *large)

    def recover(self) -> bool:
        """Call it after a kernel that may have missed something. Returns whether one did."""
        missed = self._bodies.space.fill_misses()
        if not self.counts["is_full"]:
            return missed
        step = self._time.step
        self.capacity *= 2 if step - self._cleared_at < _SOON else 1
        self.generation, self._cleared_at = self.generation + 1, step
        self._allocate()
        return True

    def close(self) -> None:
        self._bodies.space.blocks.remove_reader(self.changed_blocks)

    def _allocate(self) -> None:
        nodes, tiles = self.capacity, self.capacity // _NODES_PER_TILE
        self.counts["nodes"] = self.counts["tiles"] = self.counts["is_full"] = 0
        self.nodes = untouched(nodes, NODE)
        self._arrays = (
            untouched((nodes, LINKS), np.int32),
            untouched(tiles, TILE_STATE),
            untouched(4 * tiles, np.int32),
            untouched((tiles, TILE**3), np.uint8),
            untouched((tiles, TILE**3), np.int32),
            SpatialHash(*empty_grid(), untouched((tiles, ENTRY_FIELDS), np.int64), untouched((tiles, 6), np.float64)),
            untouched(tiles, np.int64),
        )
