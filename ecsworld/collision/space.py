"""Blocks and props together, for the kernels that move bodies and find paths."""

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.collision.block_grid import BlockGrid
from ecsworld.collision.kernels.layout import MAX_IGNORED, MAX_MISSES, MISSED_CHUNK, PROBE, Space
from ecsworld.collision.shape_table import ShapeTable
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.physics.bvh import STACK_SIZE
from ecsworld.props.table import PrimitiveTable
from ecsworld.voxel.storage.store import VoxelStore


class CollisionSpace:
    """Call update, then a kernel with `arrays()`, and again for as long as fill_misses finds any."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.table, self._transforms = world.resource(PrimitiveTable), world.resource(Transforms)
        self.blocks = BlockGrid()
        self.props = ShapeTable(world)
        self._probe = np.zeros(1, PROBE)[0]
        self._near: Array = np.zeros(0, np.int64)
        self._misses = np.zeros((MAX_MISSES, 3), np.int64)
        self._working = np.zeros(MAX_IGNORED, np.int64), self._misses, np.identity(4), np.zeros(STACK_SIZE, np.int64)

    def update(self) -> None:
        # The part with the blocks may be added or removed at any time.
        if (store := self._world.try_resource(VoxelStore)) is not self.blocks.store:
            self.blocks.follow(store, self._world.try_resource(BlockIds))
        self.blocks.update()
        self.props.update()
        if len(self._near) < len(self.table.live):
            self._near = np.zeros(len(self.table.live), np.int64)

    def version(self) -> tuple[int, int]:
        """Of the blocks, and of the props. While these stay the same, so does the answer to any query."""
        self.update()
        return self.blocks.changes, self.table.version

    def arrays(self) -> Space:
        blocks, table = self.blocks, self.table
        return Space(
            blocks.chunks, blocks.blocks, blocks.boxes, blocks.store is not None, table.grid, table.bases,
            table.origins, table.offsets, table.local_boxes, table.transform_rows, table.stamps,
            self._transforms.parents, self.props.shapes, self._probe, self._near, *self._working,
        )  # fmt: skip

    def fill_misses(self) -> bool:
        """Fills in the chunks and shapes that kernels have lacked. Returns whether there were any."""
        count, self._probe["misses"] = self._probe["misses"], 0
        for kind, a, b in set(map(tuple, self._misses[:count].tolist())) if count else ():
            if kind == MISSED_CHUNK:
                self.blocks.fill((a, b))
            else:
                self.props.fill(a)
        return bool(count)

    def close(self) -> None:
        self.blocks.follow(None, None)
        self.props.close()
