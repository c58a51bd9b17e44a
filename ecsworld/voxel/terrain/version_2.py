"""Version 2 of the default terrain. It adds to the chunks of version 1, so it has the same ground, water and spawn."""

from ecsworld.maths import Array
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.terrain.base import BlockIds
from ecsworld.voxel.terrain.default import DefaultTerrain


class DefaultTerrain2(DefaultTerrain):
    def __init__(self, seed: int, block_ids: BlockIds) -> None:
        super().__init__(seed, block_ids)

    def column(self, x: int, z: int, tree_limits: Array | None = None) -> ChunkColumn:
        return super().column(x, z, tree_limits)
