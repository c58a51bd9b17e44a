"""The default terrain: seas, rivers, plains, forests, deserts and mountains, with caves below."""

import math

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import HEIGHT, PADDED, SIZE
from ecsworld.voxel.packing import pack
from ecsworld.voxel.terrain.base import TREE_REACH, BlockIds, Spawn
from ecsworld.voxel.terrain.default_spawn import find_spawn
from ecsworld.voxel.terrain.land import SEA, Land, ground_cover, is_cave_mouth, is_frozen, land_at, steepness
from ecsworld.voxel.terrain.noise import Noise, random_at, seeded_noise
from ecsworld.voxel.terrain.palette import Added, Block, generate_column, palette
from ecsworld.voxel.terrain.rocks import FIELDS_SHAPE, add_seams, lay_rocks
from ecsworld.voxel.terrain.underground import GRID, POINTS, carve_caves, scatter_ores
from ecsworld.voxel.terrain.vegetation import plant_trees, small_plant
from ecsworld.voxel.terrain.wild_plants import has_berries, plant_seabed

CAVE_ROOF = 5
MINERALS, SEA_LIFE, BERRIES = 1, 2, 4
"""Flags for what version 2 adds to a chunk. One kernel makes both versions, so that it is compiled once."""
BEDROCK_SALT = 80
_NO_LIMITS = np.multiply.outer((0, HEIGHT), np.ones((SIZE + 2 * TREE_REACH,) * 2, np.int64))


class DefaultTerrain:
    def __init__(self, seed: int, block_ids: BlockIds) -> None:
        self.below = block_ids("bedrock")
        self.noise = seeded_noise(seed)
        self.palette = palette(block_ids)
        # The land is shifted to put the spawn at the origin, so that a scene's small coordinates are dry ground.
        self.origin = find_spawn(self.noise, self._column_at, self.palette)

    def column(self, x: int, z: int, tree_limits: Array | None = None) -> ChunkColumn:
        return self._column_at(self.origin[0] + x * SIZE, self.origin[2] + z * SIZE, tree_limits, self._additions(x, z))

    def spawn(self) -> Spawn:
        return Spawn((0.5, self.origin[1], 0.5))

    def _additions(self, x: int, z: int) -> int:
        return 0

    def _column_at(self, x0: int, z0: int, tree_limits: Array | None = None, additions: int = 0) -> ChunkColumn:
        limits = _NO_LIMITS if tree_limits is None else np.ascontiguousarray(tree_limits, np.int64)
        lands = np.empty((PADDED, PADDED, len(Land._fields)))
        ceilings = np.empty((SIZE, SIZE), np.int64)
        lattice = np.empty((3, HEIGHT // GRID + 1, POINTS, POINTS))
        scratch = lands, ceilings, lattice, np.empty(FIELDS_SHAPE)
        return generate_column(_generate, self.noise, x0, z0, additions, limits, *scratch, self.palette)


@kernel
def _generate(
    noise: Noise,
    x0: int,
    z0: int,
    additions: int,
    tree_limits: Array,
    lands: Array,
    ceilings: Array,
    lattice: Array,
    fields: Array,
    ids: Array,
    flat: Array,
    table: Array,
    pages: Array,
) -> int:
    for i in range(len(flat)):
        flat[i] = Block.AIR
    cells = flat.reshape(HEIGHT, SIZE, SIZE)
    for z in range(PADDED):
        for x in range(PADDED):
            land = land_at(noise, x0 + x - 1, z0 + z - 1)
            lands[z, x, 0], lands[z, x, 1], lands[z, x, 2], lands[z, x, 3] = land
    for z in range(SIZE):
        for x in range(SIZE):
            ceilings[z, x] = _fill_ground(noise, x0, z0, lands, x, z, cells)
    carve_caves(noise, x0, z0, ceilings, lattice, cells)
    scatter_ores(noise.seed, x0, z0, cells)
    if additions & MINERALS:
        _keep_under_surface(lands, cells, ceilings)
        add_seams(noise.seed, x0, z0, ceilings, cells)
        lay_rocks(noise, x0, z0, ceilings, lattice, fields, cells)
    plant_trees(noise, x0, z0, tree_limits, cells)
    for z in range(SIZE):
        for x in range(SIZE):
            land = _stored_land(lands, x, z)
            top = math.floor(land.height)
            if cells[top + 1, z, x] == Block.AIR:
                cells[top + 1, z, x] = small_plant(noise, x0 + x, z0 + z, land, cells[top, z, x])
                on_grass = cells[top, z, x] == Block.GRASS
                if additions & BERRIES and on_grass and has_berries(noise.seed, x0 + x, z0 + z, land):
                    cells[top + 1, z, x] = Added.BERRY_BUSH
            elif additions & SEA_LIFE and cells[top + 1, z, x] == Block.WATER:
                plant_seabed(noise, x0, z0, x, z, land, cells)
    return pack(flat, ids, table, pages)


@routine
def _stored_land(lands: Array, x: int, z: int) -> Land:
    return Land(lands[z + 1, x + 1, 0], lands[z + 1, x + 1, 1], lands[z + 1, x + 1, 2], lands[z + 1, x + 1, 3])


@routine
def _fill_ground(noise: Noise, x0: int, z0: int, lands: Array, x: int, z: int, cells: Array) -> int:
    """Stacks rock, soil and water at one x and z. Returns the highest block that a cave may carve."""
    land = _stored_land(lands, x, z)
    west, east = lands[z + 1, x, 0], lands[z + 1, x + 2, 0]
    north, south = lands[z, x + 1, 0], lands[z + 2, x + 1, 0]
    cover = ground_cover(noise, x0 + x, z0 + z, land, steepness(west, east, north, south))
    top = math.floor(land.height)
    for y in range(top):
        cells[y, z, x] = Block.STONE
    for y in range(1 + int(random_at(noise.seed, BEDROCK_SALT, x0 + x, 0, z0 + z) * 2.0)):
        cells[y, z, x] = Block.BEDROCK

    soil, depth = cover, 2
    if cover == Block.GRASS or cover == Block.SNOWY_GRASS:
        soil, depth = Block.DIRT, 3 if land.rugged < 0.2 else 1
    elif cover == Block.SAND or cover == Block.SANDSTONE:
        for y in range(top - 6, top):
            cells[y, z, x] = Block.SANDSTONE
    for y in range(top - depth, top):
        cells[y, z, x] = soil
    cells[top, z, x] = cover
    for y in range(top + 1, SEA + 1):
        cells[y, z, x] = Block.ICE if y == SEA and is_frozen(land) else Block.WATER

    if is_cave_mouth(noise, x0 + x, z0 + z, land):
        return top
    return _under_roof(lands, x, z)


@routine
def _under_roof(lands: Array, x: int, z: int) -> int:
    """Staying under the neighbours too keeps caves from opening into the side of a lake, and rocks out of cliffs."""
    across, along = min(lands[z + 1, x, 0], lands[z + 1, x + 2, 0]), min(lands[z, x + 1, 0], lands[z + 2, x + 1, 0])
    lowest: float = min(across, along, lands[z + 1, x + 1, 0])
    return math.floor(lowest) - CAVE_ROOF


@routine
def _keep_under_surface(lands: Array, cells: Array, ceilings: Array) -> None:
    """Lowers the ceilings at caves' mouths, to below any floor that is open to the sky."""
    for z in range(SIZE):
        for x in range(SIZE):
            y = math.floor(lands[z + 1, x + 1, 0])
            while cells[y, z, x] == Block.AIR or cells[y, z, x] >= Block.MUSHROOM.value:
                y -= 1
            ceilings[z, x] = min(_under_roof(lands, x, z), y - 1)
