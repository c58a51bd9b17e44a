"""The flat and void terrains."""

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import AIR, HEIGHT, SIZE
from ecsworld.voxel.terrain.base import BlockIds, Spawn

SURFACE = 64


class FlatTerrain:
    def __init__(self, seed: int, block_ids: BlockIds) -> None:
        self.below = block_ids("bedrock")
        cells = np.full((HEIGHT, SIZE, SIZE), AIR, np.uint16)
        cells[: SURFACE - 4] = block_ids("stone")
        cells[SURFACE - 4 : SURFACE - 1] = block_ids("dirt")
        cells[SURFACE - 1] = block_ids("grass")
        self._column = ChunkColumn.from_dense(cells)

    def column(self, x: int, z: int, tree_limits: Array | None = None) -> ChunkColumn:
        return self._column

    def spawn(self) -> Spawn:
        return Spawn((0.5, SURFACE, 0.5))


class VoidTerrain:
    def __init__(self, seed: int, block_ids: BlockIds) -> None:
        self.below = AIR
        self._column = ChunkColumn.uniform(AIR)

    def column(self, x: int, z: int, tree_limits: Array | None = None) -> ChunkColumn:
        return self._column

    def spawn(self) -> Spawn:
        return Spawn((0.5, SURFACE, 0.5), flying=True)
