"""Rolling hills from four octaves of noise: grass over dirt, and water in the hollows."""

import itertools
import math

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import HEIGHT, SIZE
from ecsworld.voxel.packing import pack
from ecsworld.voxel.terrain.base import BlockIds, Spawn
from ecsworld.voxel.terrain.noise import Noise, seeded_noise, simplex
from ecsworld.voxel.terrain.palette import Block, generate_column, palette

WATER_LEVEL = 64


class ClassicTerrain:
    def __init__(self, seed: int, block_ids: BlockIds) -> None:
        self.below = block_ids("bedrock")
        self.noise = seeded_noise(seed)
        self.palette = palette(block_ids)

    def column(self, x: int, z: int, tree_limits: Array | None = None) -> ChunkColumn:
        return generate_column(_generate, self.noise, x * SIZE, z * SIZE, self.palette)

    def spawn(self) -> Spawn:
        """The highest ground of the first chunk eastwards that has any well above the water."""
        for chunk in itertools.count():
            grass = self.column(chunk, 0).dense() == self.palette[Block.GRASS]
            y, z, x = (axis.tolist() for axis in grass.nonzero())
            if y and y[-1] > WATER_LEVEL + 4:
                break
        return Spawn((chunk * SIZE + x[-1] + 0.5, y[-1] + 1, z[-1] + 0.5))


@routine
def classic_top(noise: Noise, x: int, z: int) -> int:
    """The y of the ground's top block."""
    total, frequency, amplitude = 0.0, 0.03, 1.0
    for _ in range(4):
        total += amplitude * simplex(noise, x * frequency, z * frequency)
        frequency *= 2
        amplitude /= 2
    return math.floor(64 + 16 * total)


@kernel
def _generate(noise: Noise, x0: int, z0: int, ids: Array, cells: Array, table: Array, pages: Array) -> int:
    for place in range(SIZE * SIZE):
        top = classic_top(noise, x0 + place % SIZE, z0 + place // SIZE)
        for y in range(HEIGHT):
            if y > top:
                block = Block.WATER if y <= WATER_LEVEL else Block.AIR
            else:
                block = Block.GRASS if y == top >= WATER_LEVEL else Block.DIRT
            cells[y * SIZE * SIZE + place] = block
    return pack(cells, ids, table, pages)
